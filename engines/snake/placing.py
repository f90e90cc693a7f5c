"""Finding room for one word: a path that takes few empty cells and shares the rest.

Every draw rests on `Random.random`, the one method that Python keeps stable for a seed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise, takewhile
from math import fsum
from random import Random
from typing import TypeVar

from engines.snake import grid
from engines.snake.grid import Cells, Direction, Lattice, Leaning, Path, Rules

T = TypeVar("T")

# Dead ends to bear before granting a word one more empty cell, or before leaving a first cell.
_PATIENCE = 24
_WALKING_STEPS = 4
# A crowded grid forces steps, so a leaning is kept up by choosing among several paths.
_MOST_OFFERS = 8


def below(rng: Random, limit: int) -> int:
    return int(rng.random() * limit)


def pick(rng: Random, items: Sequence[T]) -> T:
    return items[below(rng, len(items))]


def shuffled(rng: Random, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _: rng.random())


def by_weight(rng: Random, items: Iterable[T], weight: Callable[[T], float]) -> list[T]:
    """All the items, each next one drawn in proportion to its weight."""
    return sorted(items, key=lambda item: -(rng.random() ** (1 / weight(item))))


class Layout:
    """A grid in the making: words come and go, and the other cells stay empty."""

    def __init__(self, size: int, paths: Mapping[str, Path] | None = None) -> None:
        self.paths: dict[str, Path] = {}
        self.letters = [""] * size
        self.cells: dict[str, Cells] = defaultdict(int)
        self.empty: Cells = (1 << size) - 1
        self.letter_count = 0
        """Of all the words, so that a shared cell counts more than once."""
        self._users: list[list[str]] = [[] for _ in range(size)]
        for word, path in (paths or {}).items():
            self.add(word, path)

    def add(self, word: str, path: Path) -> None:
        self.paths[word] = path
        self.letter_count += len(word)
        for letter, cell in zip(word, path, strict=True):
            if not self._users[cell]:
                self._flip(cell, letter)
                self.letters[cell] = letter
            self._users[cell].append(word)

    def remove(self, word: str) -> Path:
        path = self.paths.pop(word)
        self.letter_count -= len(word)
        for letter, cell in zip(word, path, strict=True):
            self._users[cell].remove(word)
            if not self._users[cell]:
                self._flip(cell, letter)
                self.letters[cell] = ""
        return path

    def words_at(self, cells: Iterable[int]) -> list[str]:
        return list(dict.fromkeys(word for cell in cells for word in self._users[cell]))

    def _flip(self, cell: int, letter: str) -> None:
        self.cells[letter] ^= 1 << cell
        self.empty ^= 1 << cell


class Placer:
    def __init__(
        self, width: int, height: int, rules: Rules, leaning: Leaning, max_tries: int, rng: Random
    ) -> None:
        self.size = width * height
        self.rng = rng
        self.leaning = leaning
        self.max_tries = max_tries
        self.steps = 0
        """Work done so far, in units of about one bitboard step."""
        self.weights = {way: leaning.weight(way) for way in rules.directions if leaning.weight(way)}
        # A straight word keeps to one direction, so each direction is a lattice of its own.
        courses = [(way,) for way in self.weights] if rules.straight else [tuple(self.weights)]
        self.lattices = {
            course: grid.lattice_of(width, height, rules, course) for course in courses
        }
        self.lattice = grid.lattice_of(width, height, rules)
        """With every step that a solver may take."""

    def place(self, layout: Layout, word: str, sharing: int = grid.MAX_WORD_LENGTH) -> bool:
        """Add the word if there is room, on `sharing` occupied cells or as near that as can be."""
        path = self._find(layout, word, sharing)
        if path and not self.leaning.is_neutral:
            offers = _MOST_OFFERS * (self.size - layout.empty.bit_count()) // self.size
            others = (self._find(layout, word, sharing) for _ in range(offers))
            path = max([path, *takewhile(bool, others)], key=self._appeal)
        if path:
            layout.add(word, path)
        return bool(path)

    def _appeal(self, path: Path) -> float:
        ways = self.lattice.directions_along(path)
        carried_on = sum(a == b for a, b in pairwise(ways))
        favour = fsum(map(self.leaning.weight, ways)) / max(self.leaning.weights)
        return favour + carried_on * self.leaning.same_direction / 100

    def _find(self, layout: Layout, word: str, sharing: int) -> Path:
        """Empty if there is no room."""
        courses = by_weight(self.rng, self.lattices, lambda course: self.weights[course[0]])
        self.steps += _WALKING_STEPS * len(courses)
        searches = [_Search(self, self.lattices[course], layout, word) for course in courses]
        if not (searches := [search for search in searches if search.has_room()]):
            return ()
        most = min(len(word), layout.empty.bit_count())
        tries = self.max_tries
        for allowance in range(min(max(len(word) - sharing, 0), most), most + 1):
            for search in searches:
                granted = tries if allowance == most else min(tries // 2, _PATIENCE) or tries
                if path := search.run(allowance, granted):
                    return path
                tries -= search.dead_ends
        return ()


class _Search:
    """One word on one lattice. Bitboards show where it could lie; a walk finds a real path."""

    def __init__(self, placer: Placer, lattice: Lattice, layout: Layout, word: str) -> None:
        self.dead_ends = 0
        self._placer, self._lattice, self._empty = placer, lattice, layout.empty
        self._shared = [layout.cells[letter] for letter in word]
        self._fits: list[list[Cells]] = []
        """[n][i]: where letter i can stand if the word from there on may take n empty cells."""
        self._leads_on = [0] * len(word)
        """[i]: the cells a step before letter i + 1, for the highest n worked out so far."""
        self._give_up_at = 0

    def has_room(self) -> bool:
        """A quick test that spares most hopeless words the whole table."""
        self._placer.steps += len(self._shared)
        near = -1
        for shared in reversed(self._shared):
            if not (cells := near & (shared | self._empty)):
                return False
            near = self._lattice.before(cells)
        return True

    def run(self, allowance: int, tries: int) -> Path | None:
        self.dead_ends = 0
        while len(self._fits) <= allowance:
            self._allow_one_more()
        starts = self._fits[allowance][0]
        while starts and self.dead_ends < tries:
            start = grid.nth(starts, below(self._placer.rng, starts.bit_count()))
            self._give_up_at = min(tries, self.dead_ends + _PATIENCE)
            if path := self._walk((start,), None, allowance):
                return path
            starts ^= 1 << start
        return None

    def _allow_one_more(self) -> None:
        self._placer.steps += len(self._shared)
        fits, near, leads_on = [0] * len(self._shared), -1, self._leads_on
        known = self._fits[-1] if self._fits else fits.copy()
        for i in reversed(range(len(fits))):
            fits[i] = (self._shared[i] & near) | (self._empty & leads_on[i])
            leads_on[i] = near
            # One more empty cell changes little, and what has not changed has its answer already.
            near = leads_on[i - 1] if fits[i] == known[i] else self._lattice.before(fits[i])
        self._fits.append(fits)

    def _walk(self, path: Path, last: Direction | None, allowance: int) -> Path | None:
        if len(path) == len(self._shared):
            return path
        self._placer.steps += _WALKING_STEPS
        allowance -= self._empty >> path[-1] & 1
        fits, rules = self._fits[allowance][len(path)], self._lattice.rules
        steps = {}
        for direction, cell in self._lattice.steps[path[-1]]:
            if fits >> cell & 1 and cell not in path and rules.may_follow(last, direction):
                steps[direction] = cell
        self.dead_ends += not steps
        for direction in steps if len(steps) < 2 else self._in_order_of_favour(steps, last):
            if whole := self._walk((*path, steps[direction]), direction, allowance):
                return whole
            if self.dead_ends >= self._give_up_at:
                break
        return None

    def _in_order_of_favour(
        self, open_ways: Iterable[Direction], last: Direction | None
    ) -> list[Direction]:
        placer = self._placer
        ways = by_weight(placer.rng, open_ways, placer.weights.__getitem__)
        if last in ways and below(placer.rng, 100) < placer.leaning.same_direction:
            ways.sort(key=lambda direction: direction != last)
        return ways
