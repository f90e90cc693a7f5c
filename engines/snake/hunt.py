"""The game: players claim a grid's hidden words, and earn a little for others that lie there."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace
from enum import Enum, auto

from engines.snake.puzzle import Puzzle
from engines.snake.tracing import Letters

SHORTEST_BONUS = 4
BONUS_POINTS = 2
BONUSES_A_PLAYER = 3
HINT_PRICE = 2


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
    hints: tuple[str, ...] = ()
    """A word for each hint given, each of which shows one more of its letters."""

    @property
    def missing(self) -> list[str]:
        found = {find.word for find in self.finds}
        return [word for word in self.puzzle.paths if word not in found]

    @property
    def scores(self) -> Counter[int]:
        scores = Counter[int]()
        for claim in self.finds + self.bonuses:
            scores[claim.player] += claim.points
        return scores

    def known_letters(self, word: str) -> int:
        return 1 + self.hints.count(word)

    def worth(self, word: str) -> int:
        return max(1, len(word) + self.extra_points - HINT_PRICE * self.hints.count(word))

    def bonuses_left(self, player: int) -> int:
        return BONUSES_A_PLAYER - sum(bonus.player == player for bonus in self.bonuses)

    def lies_in_grid(self, word: str) -> bool:
        return Letters.of(self.puzzle).trace(word) is not None

    def fault(self, word: str, player: int, dictionary: Container[str]) -> Fault | None:
        """`word` is in capitals, and `dictionary` in lower case."""
        if any(claim.word == word for claim in self.finds + self.bonuses):
            return Fault.TAKEN
        if word in self.puzzle.paths:
            return None
        if len(word) < SHORTEST_BONUS:
            return Fault.TOO_SHORT
        if not self.lies_in_grid(word):
            return Fault.NOT_IN_GRID
        if word.lower() not in dictionary:
            return Fault.NOT_A_WORD
        return None if self.bonuses_left(player) else Fault.NO_BONUS_LEFT

    def claimed(self, word: str, player: int) -> "Hunt":
        """For a word without a fault."""
        if word in self.puzzle.paths:
            return replace(self, finds=(*self.finds, Claim(word, player, self.worth(word))))
        return replace(self, bonuses=(*self.bonuses, Claim(word, player, BONUS_POINTS)))

    def hinted(self) -> "Hunt | None":
        """One more letter of the least known word; None if only last letters are left to give."""
        open_words = [word for word in self.missing if self.known_letters(word) < len(word) - 1]
        if not open_words:
            return None
        return replace(self, hints=(*self.hints, min(open_words, key=self.known_letters)))
