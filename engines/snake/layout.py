"""A grid in the making: words come and go, and the other cells stay empty."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from engines.snake.lattice import Cells, Path


class Layout:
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
