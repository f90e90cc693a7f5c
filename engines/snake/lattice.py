"""The cells of a grid and the steps between them.

A cell is a number, counted row by row from 0. A set of cells is an integer with one bit a cell,
so that a step from every cell at once is a few shifts.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from engines.snake.rules import Direction, Rules

Cells = int
Path = tuple[int, ...]

_FEW = 24
"""Up to here, striking cells out one by one is quicker than halving."""


class Lattice:
    def __init__(self, width: int, height: int, rules: Rules, ways: tuple[Direction, ...]) -> None:
        self.width, self.height, self.rules = width, height, rules
        self.size = width * height
        self.directions = self._distinct(ways)
        self.steps = [tuple(self._steps_from(cell)) for cell in range(self.size)]
        """For each cell, the directions that lead on and the cell that each one reaches."""
        self._backward = _Shifts((to, cell) for cell, to in self._links())
        self._forward = _Shifts(self._links())

    def before(self, cells: Cells) -> Cells:
        """The cells from which one step reaches any of these."""
        return self._backward.apply(cells)

    def after(self, cells: Cells) -> Cells:
        return self._forward.apply(cells)

    def directions_along(self, path: Path) -> list[Direction]:
        return [next(way for way, to in self.steps[a] if to == b) for a, b in pairwise(path)]

    def _links(self) -> Iterator[tuple[int, int]]:
        return ((cell, to) for cell, steps in enumerate(self.steps) for _, to in steps)

    def _steps_from(self, cell: int) -> Iterator[tuple[Direction, int]]:
        row, column = divmod(cell, self.width)
        for direction in self.directions:
            x, y = column + direction[0] * self.rules.hop, row + direction[1] * self.rules.hop
            if self.rules.wrap or (0 <= x < self.width and 0 <= y < self.height):
                yield direction, y % self.height * self.width + x % self.width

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

    def __init__(self, links: Iterable[tuple[int, int]]) -> None:
        masks: dict[int, Cells] = defaultdict(int)
        for cell, to in links:
            masks[to - cell] |= 1 << cell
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


def each(cells: Cells) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def nth(cells: Cells, n: int) -> int:
    """The cell of the set that has n others before it."""
    if n < _FEW:
        for _ in range(n):
            cells &= cells - 1
        return (cells & -cells).bit_length() - 1
    low, high = 0, cells.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        if (cells & ((1 << middle) - 1)).bit_count() > n:
            high = middle
        else:
            low = middle
    return low
