"""A chat's own lists of words: /pack and /packs."""

from bot.chat.routes import Routes

routes = Routes()
