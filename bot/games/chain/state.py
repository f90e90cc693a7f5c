"""A game of word chain, as it is stored."""

from collections import Counter
from dataclasses import dataclass

from bot.store.chats import Policy
from engines.chain.circle import Circle
from engines.chain.demands import Demands
from engines.chain.opponents import Opponent
from engines.chain.rules import Rules

NAME = "chain"
BOT = 0
"""The bot's seat. No Telegram user or chat has this id."""
HINT_PRICE = 3


@dataclass(frozen=True)
class Move:
    word: str
    player: int
    learned: bool = False
    trusted: bool = False
    """Accepted on the player's say-so alone, which earns no global points."""


@dataclass(frozen=True)
class Question:
    """A word outside the dictionary that waits for an answer by button."""

    number: int
    player: int
    word: str
    meant: str = ""
    """For a likely typo, the common word."""
    seconds_left: float = 0
    """For a vote, what was on the turn's clock."""


@dataclass(frozen=True)
class Chain:
    code: str
    rules: Rules
    policy: Policy
    opponent: Opponent | None
    """None while the bot does not play."""
    lives: int = 0
    lobby: tuple[int, ...] | None = None
    """Those who have joined a timed game that has not begun."""
    circle: Circle | None = None
    """The turn order of a timed game that has."""
    moves: tuple[Move, ...] = ()
    demands: Demands = Demands()  # noqa: RUF009 (frozen, so safe to share)
    raced: Demands | None = None
    """What the last player answered: others may still be typing words for it."""
    moved_at: float = 0
    stuck: bool = False
    """The apprentice waits to be taught its own next word."""
    called: int = 0
    """The player whom `chaos` has picked in a team game."""
    record: int = 0
    """The chat's best team chain before this one."""
    hints: tuple[int, ...] = ()
    """A player for each hint taken."""
    hinted: tuple[str, ...] = ()
    """The words hinted at for this link, so that nobody pays twice for one."""
    questions: int = 0
    doubt: Question | None = None
    vote: Question | None = None
    voted: bool = False
    """Whether this turn has had its vote. A second would let a player stop the clock for ever."""

    @property
    def words(self) -> list[str]:
        return [move.word for move in self.moves]

    @property
    def players(self) -> list[int]:
        """The people in the game."""
        seated = (*self.circle.seats, *self.circle.out) if self.circle else ()
        everyone = (*seated, *(move.player for move in self.moves))
        return [player for player in dict.fromkeys(everyone) if player != BOT]

    @property
    def last_word(self) -> str:
        return self.moves[-1].word if self.moves else ""

    @property
    def last_player(self) -> int:
        """The person who moved last."""
        return next((move.player for move in reversed(self.moves) if move.player != BOT), BOT)

    def scores(self, *, trusted: bool = True) -> Counter[int]:
        scores: Counter[int] = Counter()
        for move in self.moves:
            if trusted or not move.trusted:
                scores[move.player] += self.rules.points(move.word)
        return scores - Counter(self.hints * HINT_PRICE)
