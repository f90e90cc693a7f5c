"""A chat's own lists of words: /packs and its screens, /pack, and giving a pack to others."""

from bot.chat.routes import Routes
from bot.games.snake import printing
from bot.packs import editing, importing, screens, sharing

routes = Routes()
for part in (screens, editing, importing, sharing, printing):
    routes.include(part.routes)
