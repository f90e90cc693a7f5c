"""Word chain in the chat, and the words that it learns. The files, in the order to read them:

state       a game as it is stored, and how a word or /undo changes it
judging     whether a word gets in, and whether plain text in a group was meant as one
view        what players see, as plain data: the turn and the standings
wording     the phrases
vocabulary  what a chat has taught the bot: votes, adding to it and playing from it
boards      the messages, drawn from a view
turns       what follows a word or a time-out, up to the end of the game
moves       what a player does: a word, an answer, a vote, /hint and /undo
game        the game as the host sees it: options, start, lobby and settings
teaching    /teach
wordbook    /word, /forget and /learned
sharing     the owners' say in the words that every chat has
"""

from bot.chat.routes import Routes
from bot.games.chain import game, moves, sharing, teaching, wordbook
from bot.games.chain.game import WordChain

__all__ = ["WordChain", "routes"]

routes = Routes()
for _feature in (game, moves, teaching, wordbook, sharing):
    routes.include(_feature.routes)
