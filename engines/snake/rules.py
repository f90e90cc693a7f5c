"""How a word may run through the grid, and which ways the puzzle's maker favours."""

from dataclasses import dataclass

Direction = tuple[int, int]
"""Columns to the right, rows down."""

RIGHT, LEFT, DOWN, UP = ORTHOGONALS = ((1, 0), (-1, 0), (0, 1), (0, -1))
DIAGONALS = ((1, 1), (-1, 1), (1, -1), (-1, -1))

MAX_SIDE = 100
MAX_WORD_LENGTH = 100


@dataclass(frozen=True)
class Rules:
    """What a solver must know. Under any rules, no word uses a cell twice."""

    hop: int = 1
    """The next letter lies this many cells away."""
    wrap: bool = True
    diagonal: bool = False
    must_turn: bool = False
    straight: bool = False

    @property
    def directions(self) -> tuple[Direction, ...]:
        return ORTHOGONALS + DIAGONALS if self.diagonal else ORTHOGONALS

    def may_follow(self, last: Direction | None, direction: Direction) -> bool:
        if last is None:
            return True
        return not (self.must_turn if direction == last else self.straight)


@dataclass(frozen=True)
class Leaning:
    """Which of the legal steps the generator favours. A solver need not know."""

    weights: tuple[int, int, int, int] = (1, 1, 1, 1)
    """Right, left, down, up. A direction of weight 0 is never taken."""
    same_direction: int = 0
    """In percent, how often a word carries straight on where it can."""

    @property
    def is_neutral(self) -> bool:
        return len(set(self.weights) - {0}) == 1 and not self.same_direction

    def weight(self, direction: Direction) -> float:
        """A diagonal weighs the mean of its two parts, or nothing if either is barred."""
        across, down = direction
        parts = [self.weights[ORTHOGONALS.index(d)] for d in ((across, 0), (0, down)) if any(d)]
        return sum(parts) / len(parts) if all(parts) else 0
