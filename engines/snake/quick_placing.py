"""Finding room for one word of a bulky list, without weighing every path that it could take."""

from collections.abc import Iterator
from itertools import islice

from engines.snake.chance import below, by_weight
from engines.snake.lattice import Cells, Lattice, Path, each, nth
from engines.snake.layout import Layout
from engines.snake.placing import Placer
from engines.snake.rules import MAX_WORD_LENGTH, Direction

_FIRST_CELLS = 40
_STEPS_A_LETTER = 3


class QuickPlacer(Placer):
    """A word shares the cells that it happens to meet, so `sharing` is only a yes or a no."""

    from_the_top = False
    """Words go side by side from the top down, which wastes the least room."""

    def place(self, layout: Layout, word: str, sharing: int = MAX_WORD_LENGTH) -> bool:
        find = self._straight if self.lattice.rules.straight else self._winding
        if path := find(layout, word, bool(sharing)):
            layout.add(word, path)
        return bool(path)

    def _straight(self, layout: Layout, word: str, share: bool) -> Path:
        ways = by_weight(self.rng, self.weights, self.weights.__getitem__)
        if self.from_the_top:
            # A word that stands upright would cut many rows short.
            ways.sort(key=lambda way: way[1] != 0)
        for way in ways:
            line = self.lattices[(way,)]
            starts, crossing = _starts(line, layout, word)
            if not starts:
                continue
            if share and not self.from_the_top:
                starts = crossing or starts
            start = nth(starts, 0 if self.from_the_top else below(self.rng, starts.bit_count()))
            if len(path := (start, *islice(line.ray(start, way), len(word) - 1))) == len(word):
                return path
        return ()

    def _winding(self, layout: Layout, word: str, share: bool) -> Path:
        for start in self._first_cells(layout.empty):
            path: list[int] = []
            choices: list[list[tuple[Direction | None, int]]] = [[(None, start)]]
            for _ in range(_STEPS_A_LETTER * len(word)):
                while path and not choices[-1]:
                    choices.pop()
                    path.pop()
                if not choices[-1]:
                    break
                last, cell = choices[-1].pop()
                path.append(cell)
                if len(path) == len(word):
                    return tuple(path)
                choices.append([*self._next_steps(layout, path, last, word[len(path)], share)])
        return ()

    def _first_cells(self, empty: Cells) -> Iterator[int]:
        # The topmost empty cells are gaps that earlier words left, so the search starts below them.
        if self.from_the_top:
            roomy = empty & ~self.lattice.after(~empty & ((1 << self.size) - 1))
            yield from each(roomy)
            yield from islice(each(empty & ~roomy), _FIRST_CELLS)
        elif empty:
            count = empty.bit_count()
            yield from (nth(empty, below(self.rng, count)) for _ in range(_FIRST_CELLS))

    def _next_steps(
        self, layout: Layout, path: list[int], last: Direction | None, letter: str, share: bool
    ) -> list[tuple[Direction, int]]:
        """The best one comes last."""
        letters, may_follow, random = layout.letters, self.lattice.rules.may_follow, self.rng.random
        ranked = []
        for way, cell in self.lattice.steps[path[-1]]:
            open_to_it = letters[cell] in ("", letter) and cell not in path
            if open_to_it and way in self.weights and may_follow(last, way):
                luck = random()
                rank = (
                    -cell // self.lattice.width + 3 * luck
                    if self.from_the_top
                    else self.weights[way] * luck
                )
                ranked.append((bool(letters[cell]) == share, rank, way, cell))
        return [(way, cell) for _, _, way, cell in sorted(ranked)]


def _starts(line: Lattice, layout: Layout, word: str) -> tuple[Cells, Cells]:
    """The cells from which the word fits along the line, and those where it crosses another."""
    near, near_crossing = -1, 0
    for letter in reversed(word):
        shared = layout.cells[letter]
        if not (fits := near & (shared | layout.empty)):
            return 0, 0
        crossing = fits & (shared | near_crossing)
        near, near_crossing = line.before(fits), line.before(crossing)
    return fits, crossing
