"""A large set of words in little memory: one sorted string for each word length."""

from bisect import bisect_left
from collections.abc import Iterator


class PackedWords:
    def __init__(self, alphabet: str, text: str) -> None:
        """`text` has one word a line, sorted by length and then by code point."""
        self.alphabet = alphabet
        self._tables: dict[int, str] = {}
        start = 0
        while start < len(text):
            length = text.index("\n", start) - start
            count = _run_of_lines(text, start, length)
            end = start + count * (length + 1)
            self._tables[length] = text[start:end].replace("\n", "")
            start = end

    def __contains__(self, word: str) -> bool:
        n = len(word)
        if not (table := self._tables.get(n)):
            return False
        at = n * bisect_left(range(len(table) // n), word, key=lambda i: table[i * n : i * n + n])
        return table[at : at + n] == word

    def __iter__(self) -> Iterator[str]:
        for length in self._tables:
            yield from self.of_length(length)

    def __len__(self) -> int:
        return sum(len(table) // length for length, table in self._tables.items())

    def of_length(self, length: int) -> Iterator[str]:
        table = self.table(length)
        return (table[at : at + length] for at in range(0, len(table), length))

    def table(self, length: int) -> str:
        """The words of one length, sorted and run together."""
        return self._tables.get(length, "")


def _run_of_lines(text: str, start: int, length: int) -> int:
    """How many lines of `length` follow `start`, given that later lines are longer."""
    line_ends = text[start + length :: length + 1]
    return len(line_ends) - len(line_ends.lstrip("\n"))
