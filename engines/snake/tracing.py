"""Finding words in a grid."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from engines.snake.grid import Cells, Direction, Lattice, Path, Puzzle, each, lattice_of

# A path that may not touch itself is NP-hard to find. Only a long word of one or two letters in
# a grid of the same comes near this many steps.
_STEP_LIMIT = 200_000
# A second path is sought for every word of a list, so each search gets far fewer.
_STEPS_A_LETTER = 10


class TooTangledError(Exception):
    """The search neither found the word nor ruled it out."""


class Letters:
    """Where each letter stands."""

    def __init__(self, lattice: Lattice, letters: Iterable[str]) -> None:
        self.lattice = lattice
        self.cells: dict[str, Cells] = defaultdict(int)
        for cell, letter in enumerate(letters):
            self.cells[letter] |= 1 << cell
        # A straight word keeps to one direction, so each direction is a lattice of its own.
        shape, ways = (lattice.width, lattice.height, lattice.rules), lattice.directions
        straight = lattice.rules.straight
        self._courses = [lattice_of(*shape, (way,)) for way in ways if straight] or [lattice]

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Letters":
        return cls(puzzle.lattice, "".join(puzzle.rows))

    def trace(self, word: str) -> Path | None:
        if not word or any(self.cells[c].bit_count() < n for c, n in Counter(word).items()):
            return None
        choices = self._leading_on(self.lattice, word)
        return self._thread(choices, _STEP_LIMIT) if choices else None

    def path_beyond(self, word: str, cells: Cells) -> Path | None:
        """A path of the word that does not keep within `cells`."""
        for course in self._courses:
            choices, near = self._leading_on(course, word), -1
            for i, choice in enumerate(choices):
                choices[i] = choice = choice & near
                if beyond := choice & ~cells:
                    narrowed = [*choices[:i], beyond, *choices[i + 1 :]]
                    for earlier in reversed(range(i)):
                        narrowed[earlier] &= course.before(narrowed[earlier + 1])
                    if path := self._thread(narrowed, _STEPS_A_LETTER * len(word)):
                        return path
                choices[i] = choice & cells
                near = course.after(choices[i])
        return None

    def strike(self, word: str, cells: Cells) -> Cells:
        """Empties some of `cells`, so that no path of the word touches the rest, and returns them.

        It may empty a cell needlessly, since it also counts paths that use a cell twice.
        """
        struck = 0
        for course in self._courses:
            choices, near = self._leading_on(course, word), -1
            last = max((i for i, choice in enumerate(choices) if choice & cells), default=-1)
            for letter, choice in zip(word[: last + 1], choices, strict=False):
                reached = choice & near & self.cells[letter]
                if hit := reached & cells:
                    self.cells[letter] ^= hit
                    struck |= hit
                near = course.after(reached ^ hit)
        return struck

    def hidden(self, words: Sequence[str]) -> dict[str, Path]:
        """Those of the sorted `words` that can be traced."""
        return {word: path for word in self.suspects(words) if (path := self.trace(word))}

    def suspects(self, words: Sequence[str]) -> Iterator[str]:
        """Those of the sorted `words` that could be traced if any step and cell might repeat."""
        # Words with one prefix stand together, so the list serves as a trie.
        branches = [(0, 0, len(words), (1 << self.lattice.size) - 1)]
        while branches:
            depth, start, stop, near = branches.pop()
            while start < stop:
                word = words[start]
                if len(word) == depth:
                    yield word
                    start += 1
                    continue
                end = bisect_left(words, word[: depth + 1] + "\U0010ffff", start, stop)
                if reached := near & self.cells[word[depth]]:
                    branches.append((depth + 1, start, end, self.lattice.after(reached)))
                start = end

    def _leading_on(self, course: Lattice, word: str) -> list[Cells]:
        """For each letter, its cells from which the rest could follow. Empty if one has none."""
        choices = [self.cells[word[-1]]]
        for letter in word[-2::-1]:
            choices.append(self.cells[letter] & course.before(choices[-1]))
            if not choices[-1]:
                return []
        return choices[::-1]

    def _thread(self, choices: list[Cells], limit: int) -> Path | None:
        """A path whose nth cell is one of the nth set."""
        lattice, steps = self.lattice, 0

        def extend(path: Path, last: Direction | None) -> Path | None:
            nonlocal steps
            if len(path) == len(choices):
                return path
            if (steps := steps + 1) > limit:
                raise TooTangledError
            for direction, cell in lattice.steps[path[-1]]:
                if (
                    choices[len(path)] >> cell & 1
                    and cell not in path
                    and lattice.rules.may_follow(last, direction)
                    and (whole := extend((*path, cell), direction))
                ):
                    return whole
            return None

        return next(filter(None, (extend((start,), None) for start in each(choices[0]))), None)
