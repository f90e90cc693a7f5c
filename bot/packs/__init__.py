"""A chat's own lists of words: /pack and /packs."""

from bot.chat.routes import Routes
from bot.packs import files, help, making, managing, sharing

routes = Routes()
for part in (managing, making, sharing, files, help):
    routes.include(part.routes)
