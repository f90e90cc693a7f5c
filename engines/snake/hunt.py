"""The game: players claim a grid's hidden words, and earn a little for others that lie there."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto

from engines.snake.grid import Puzzle
from engines.snake.tracing import Letters

SHORTEST_BONUS = 4
BONUS_POINTS = 2
BONUSES_A_PLAYER = 3
HINT_PRICE = 3


class Fault(Enum):
    TAKEN = auto()
    TOO_SHORT = auto()
    NOT_IN_GRID = auto()
    NOT_A_WORD = auto()
    NO_BONUS_LEFT = auto()


@dataclass(frozen=True)
class Claim:
    word: str
    player: int
    points: int


@dataclass(frozen=True)
class Hunt:
    puzzle: Puzzle
    extra_points: int = 0
    finds: tuple[Claim, ...] = ()
    bonuses: tuple[Claim, ...] = ()
    hints: tuple[Claim, ...] = ()
    """Each shows one more letter of its word, and its points are what the asker paid."""
    clues: tuple[Claim, ...] = ()
    """Like `hints`, for the words whose note was bought."""

    @property
    def missing(self) -> list[str]:
        found = {find.word for find in self.finds}
        return [word for word in self.puzzle.paths if word not in found]

    @property
    def scores(self) -> Counter[int]:
        """Nobody falls below nought, however many hints they take."""
        totals = Counter[int]()
        for claim in self.finds + self.bonuses + self.hints + self.clues:
            totals[claim.player] += claim.points
        return Counter({player: max(0, total) for player, total in totals.items()})

    def known_letters(self, word: str) -> int:
        return 1 + sum(hint.word == word for hint in self.hints)

    def has_clue(self, word: str) -> bool:
        return any(clue.word == word for clue in self.clues)

    def bonuses_left(self, player: int) -> int:
        return BONUSES_A_PLAYER - sum(bonus.player == player for bonus in self.bonuses)

    def lies_in_grid(self, word: str) -> bool:
        return Letters.of(self.puzzle).trace(word) is not None

    def fault(self, word: str, player: int, *, in_dictionary: bool) -> Fault | None:
        if any(claim.word == word for claim in self.finds + self.bonuses):
            return Fault.TAKEN
        if word in self.puzzle.paths:
            return None
        if len(word) < SHORTEST_BONUS:
            return Fault.TOO_SHORT
        if not self.lies_in_grid(word):
            return Fault.NOT_IN_GRID
        if not in_dictionary:
            return Fault.NOT_A_WORD
        return None if self.bonuses_left(player) else Fault.NO_BONUS_LEFT

    def claimed(self, word: str, player: int) -> "Hunt":
        """For a word without a fault."""
        if word in self.puzzle.paths:
            find = Claim(word, player, len(word) + self.extra_points)
            return replace(self, finds=(*self.finds, find))
        return replace(self, bonuses=(*self.bonuses, Claim(word, player, BONUS_POINTS)))

    def clued(self, word: str, player: int) -> "Hunt":
        return replace(self, clues=(*self.clues, Claim(word, player, -HINT_PRICE)))

    def hinted(self, player: int) -> "Hunt | None":
        """One more letter of the least known word; None if only last letters are left to give."""
        open_words = [word for word in self.missing if self.known_letters(word) < len(word) - 1]
        if not open_words:
            return None
        hint = Claim(min(open_words, key=self.known_letters), player, -HINT_PRICE)
        return replace(self, hints=(*self.hints, hint))
