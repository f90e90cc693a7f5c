"""A grid: the rules by which words run through it, its cells and steps, and a finished puzzle.

A cell is a number, counted row by row from 0. A set of cells is an integer with one bit a cell,
so that a step from every cell at once is a few shifts.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Any, Self

Direction = tuple[int, int]
"""Columns to the right, rows down."""

Cells = int
Path = tuple[int, ...]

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


class Lattice:
    """The cells of a grid, and the steps between them that go in one of `ways`."""

    def __init__(self, width: int, height: int, rules: Rules, ways: tuple[Direction, ...]) -> None:
        self.width, self.height, self.rules = width, height, rules
        self.size = width * height
        self.directions = self._distinct(ways)
        self.steps = [tuple(self._steps_from(cell)) for cell in range(self.size)]
        """For each cell, the directions that lead on and the cell that each one reaches."""
        starts: dict[int, Cells] = defaultdict(int)
        for cell, steps in enumerate(self.steps):
            for _, to in steps:
                starts[to - cell] |= 1 << cell
        # Each holds the cells from which a step moves a bit equally far, and how far that is.
        self._up = [(cells, by) for by, cells in starts.items() if by > 0]
        self._down = [(cells, -by) for by, cells in starts.items() if by < 0]

    def before(self, cells: Cells) -> Cells:
        """The cells from which one step reaches any of these."""
        moved = 0
        for starts, by in self._up:
            moved |= (cells >> by) & starts
        for starts, by in self._down:
            moved |= (cells << by) & starts
        return moved

    def after(self, cells: Cells) -> Cells:
        moved = 0
        for starts, by in self._up:
            moved |= (cells & starts) << by
        for starts, by in self._down:
            moved |= (cells & starts) >> by
        return moved

    def directions_along(self, path: Iterable[int]) -> list[Direction]:
        return [next(way for way, to in self.steps[a] if to == b) for a, b in pairwise(path)]

    def _steps_from(self, cell: int) -> Iterator[tuple[Direction, int]]:
        row, column = divmod(cell, self.width)
        for way in self.directions:
            x, y = column + way[0] * self.rules.hop, row + way[1] * self.rules.hop
            if self.rules.wrap or (0 <= x < self.width and 0 <= y < self.height):
                yield way, y % self.height * self.width + x % self.width

    def _distinct(self, ways: tuple[Direction, ...]) -> tuple[Direction, ...]:
        """On a narrow grid that wraps, two directions can be one step, or no step at all."""
        if not self.rules.wrap:
            return ways
        hop = self.rules.hop
        moves: dict[tuple[int, int], Direction] = {}
        for across, down in ways:
            moves.setdefault((across * hop % self.width, down * hop % self.height), (across, down))
        return tuple(direction for move, direction in moves.items() if any(move))


_cached = lru_cache(maxsize=16)(Lattice)


def lattice_of(
    width: int, height: int, rules: Rules, ways: tuple[Direction, ...] | None = None
) -> Lattice:
    """`ways` narrows the directions that the rules allow."""
    return _cached(width, height, rules, rules.directions if ways is None else ways)


def cells_of(path: Iterable[int]) -> Cells:
    return sum(1 << cell for cell in set(path))


def each(cells: Cells) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def nth(cells: Cells, n: int) -> int:
    """The cell of the set that has n others before it."""
    low, high = 0, cells.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        if (cells & ((1 << middle) - 1)).bit_count() > n:
            high = middle
        else:
            low = middle
    return low


@dataclass(frozen=True)
class Puzzle:
    rows: tuple[str, ...]
    rules: Rules
    paths: Mapping[str, Path] = field(default_factory=dict)
    """The hidden words, in the order of their list."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def lattice(self) -> Lattice:
        return lattice_of(self.width, self.height, self.rules)

    @property
    def filler_count(self) -> int:
        return self.width * self.height - len(set().union(*self.paths.values()))

    def position(self, cell: int) -> tuple[int, int]:
        """Column and row, from 0."""
        return cell % self.width, cell // self.width

    def to_data(self) -> dict[str, Any]:
        return {
            "width": self.width,
            "height": self.height,
            "grid": list(self.rows),
            "rules": asdict(self.rules),
            "words": [
                {"word": word, "path": [[cell // self.width, cell % self.width] for cell in path]}
                for word, path in self.paths.items()
            ],
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        width = len(data["grid"][0])
        paths = {
            entry["word"]: tuple(row * width + column for row, column in entry["path"])
            for entry in data["words"]
        }
        return cls(tuple(data["grid"]), Rules(**data["rules"]), paths)
