"""A grid: the rules by which words run through it, its cells and steps, and a finished puzzle.

A cell is a number, counted row by row from 0. A set of cells is an integer with one bit a cell,
so that a step from every cell at once is a few shifts.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise, product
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
        self._forward = _Shifts(self._moves(*self.directions))
        self._backward = _Shifts(self._moves(*((-x, -y) for x, y in self.directions)))

    @cached_property
    def steps(self) -> list[tuple[tuple[Direction, int], ...]]:
        """For each cell, the directions that lead on and the cell that each one reaches."""
        reached = [
            [
                None if y is None or x is None else (way, y * self.width + x)
                for y, x in product(
                    self._onward(way[1], self.height), self._onward(way[0], self.width)
                )
            ]
            for way in self.directions
        ]
        by_cell = zip([None] * self.size, *reached, strict=True)
        return [tuple(filter(None, steps)) for steps in by_cell]

    def before(self, cells: Cells) -> Cells:
        """The cells from which one step reaches any of these."""
        return self._backward.apply(cells)

    def after(self, cells: Cells) -> Cells:
        return self._forward.apply(cells)

    def directions_along(self, path: Path) -> list[Direction]:
        return [next(way for way, to in self.steps[a] if to == b) for a, b in pairwise(path)]

    def ray(self, start: int, direction: Direction) -> Iterator[int]:
        """The cells straight ahead, up to the edge or until they come round again."""
        row, column = divmod(start, self.width)
        while True:
            column, row = (
                column + direction[0] * self.rules.hop,
                row + direction[1] * self.rules.hop,
            )
            inside = 0 <= column < self.width and 0 <= row < self.height
            cell = row % self.height * self.width + column % self.width
            if cell == start or not (inside or self.rules.wrap):
                return
            yield cell

    def _onward(self, sign: int, length: int) -> list[int | None]:
        """Where a step leads from each place of a row or column; None if off the grid."""
        places = (at + sign * self.rules.hop for at in range(length))
        return [to % length if self.rules.wrap or 0 <= to < length else None for to in places]

    def _moves(self, *directions: Direction) -> Iterator[tuple[Cells, int]]:
        """Sets of cells within a row, each with how far one of the steps moves their bits."""
        for across, down in directions:
            columns: dict[int, Cells] = defaultdict(int)
            for column, x in enumerate(self._onward(across, self.width)):
                if x is not None:
                    columns[x - column] |= 1 << column
            for row, y in enumerate(self._onward(down, self.height)):
                if y is not None:
                    for by, cells in columns.items():
                        yield cells << row * self.width, (y - row) * self.width + by

    def _distinct(self, ways: tuple[Direction, ...]) -> tuple[Direction, ...]:
        """On a narrow grid that wraps, two directions can be one step, or no step at all."""
        if not self.rules.wrap:
            return ways
        hop = self.rules.hop
        moves: dict[tuple[int, int], Direction] = {}
        for across, down in ways:
            moves.setdefault((across * hop % self.width, down * hop % self.height), (across, down))
        return tuple(direction for move, direction in moves.items() if any(move))


class _Shifts:
    """Links between cells, grouped by how far they move a bit."""

    def __init__(self, moves: Iterable[tuple[Cells, int]]) -> None:
        masks: dict[int, Cells] = defaultdict(int)
        for cells, by in moves:
            masks[by] |= cells
        self._up = [(mask, by) for by, mask in masks.items() if by > 0]
        self._down = [(mask, -by) for by, mask in masks.items() if by < 0]

    def apply(self, cells: Cells) -> Cells:
        moved = 0
        for mask, by in self._up:
            moved |= (cells & mask) << by
        for mask, by in self._down:
            moved |= (cells & mask) >> by
        return moved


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
