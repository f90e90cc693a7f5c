"""The rules of Letters: words from the letters of a long word, and what they score."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import combinations

SHORTEST = 4
LONG_LENGTHS = range(7, 9)
FEWEST_GOALS, MOST_GOALS = 12, 24
PRIZE, EXTRA, HINT_PRICE = 10, 1, 3
RANK_SHARES = (0.0, 0.2, 0.4, 0.7)
"""The part of the goals' points that each rank takes. The one above these takes every goal."""
WINNING_RANK = 2


def can_make(word: str, letters: str) -> bool:
    return Counter(word) <= Counter(letters)


def in_order(letters: str) -> str:
    """What all anagrams of a word have in common."""
    return "".join(sorted(letters))


class Anagrams:
    """Finds the words within some letters by looking up each choice of them: 163 at most."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words: dict[str, list[str]] = {}
        for word in words:
            self._words.setdefault(in_order(word), []).append(word)

    def within(self, letters: str) -> set[str]:
        lengths = range(SHORTEST, len(letters) + 1)
        choices = {"".join(some) for n in lengths for some in combinations(sorted(letters), n)}
        return {word for choice in choices for word in self._words.get(choice, ())}


@dataclass(frozen=True)
class Deal:
    long_word: str
    letters: str
    """In the order in which they are shown."""
    goals: tuple[str, ...]
    """By length, and then by the alphabet. The long word is one of them."""
    finders: dict[str, int] = field(default_factory=dict)
    """Who found each word, in the order of finding."""
    hints: tuple[int, ...] = ()
    """Who bought each."""

    @property
    def missing(self) -> list[str]:
        return [word for word in self.goals if word not in self.finders]

    def points(self, word: str) -> int:
        """Any word of all the letters takes the prize, since nobody can tell which was meant."""
        if len(word) == len(self.letters):
            return PRIZE
        return len(word) - 2 if word in self.goals else EXTRA

    @property
    def scores(self) -> Counter[int]:
        scores = Counter[int]()
        for word, player in self.finders.items():
            scores[player] += self.points(word)
        scores.subtract(self.hints * HINT_PRICE)
        return Counter({player: max(points, 0) for player, points in scores.items()})

    @property
    def thresholds(self) -> list[int]:
        """The points at which each of `RANK_SHARES` is reached."""
        most = sum(map(self.points, self.goals))
        return [round(share * most) for share in RANK_SHARES]

    @property
    def rank(self) -> int:
        """Of all players together, from 0."""
        if not self.missing:
            return len(RANK_SHARES)
        return sum(self.scores.total() >= points for points in self.thresholds[1:])

    def uncovered(self, goal: str) -> str:
        """Each hint shows one more letter of every goal, but never its last two."""
        return goal[: min(len(self.hints), len(goal) - 2)]

    def found(self, word: str, player: int) -> "Deal":
        return replace(self, finders={**self.finders, word: player})

    def hinted(self, player: int) -> "Deal | None":
        """None if a hint would show nothing new."""
        after = replace(self, hints=(*self.hints, player))
        helps = any(after.uncovered(goal) != self.uncovered(goal) for goal in self.missing)
        return after if helps else None
