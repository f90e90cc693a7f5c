"""Word chain in the chat, and the commands around the words that it learns."""

from bot.chat.routes import Routes
from bot.games.chain import (
    forgetting,
    game,
    lobby,
    owners,
    review,
    settings,
    teaching,
    undoing,
    wordbook,
)
from bot.games.chain.game import WordChain

__all__ = ["WordChain", "routes"]

routes = Routes()
for _feature in (game, undoing, teaching, forgetting, wordbook, lobby, owners, review, settings):
    routes.include(_feature.routes)
