"""One module or package a game: it reads options and moves, calls its engine, and draws boards."""

from bot.chat.game import AnyListedGame
from bot.games.chain import WordChain
from bot.games.letters.game import Letters
from bot.games.mastermind import Mastermind
from bot.games.night import GameNight
from bot.games.quiz.game import Quiz
from bot.games.snake.game import Snake
from bot.games.wordle import Wordle

GAMES: tuple[AnyListedGame, ...] = (
    WordChain(),
    Wordle(),
    Mastermind(),
    Snake(),
    Letters(),
    Quiz(),
    GameNight(),
)
