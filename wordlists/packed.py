"""A large set of words in little memory: one sorted table for each length, a byte to a letter."""

from bisect import bisect_left
from codecs import charmap_decode
from collections.abc import Callable, Iterable, Iterator
from io import BufferedIOBase, BytesIO
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import Self

from wordlists.cache import Part, cached_parts

_CHUNK_BYTES = 1 << 16
_CHUNK_WORDS = 1 << 12
# Letters are numbered from here, clear of the newline and of a to z.
_FIRST_CODE = 0x0B
_NO_WORDS = Part(b"", 0, 0)


class PackedWords:
    def __init__(self, alphabet: str, text: str | BufferedIOBase) -> None:
        """`text` has one word a line, sorted by length and then by code point.

        A UTF-8 file is read only as far as the longest word asked for, and closed at its end.
        Most of a list is long inflections, which a game of five letters never needs.
        """
        self.alphabet = alphabet
        self._codec = _Codec(alphabet)
        self._unread = self._read(BytesIO(text.encode()) if isinstance(text, str) else text)
        self._tables: dict[int, Part] = {}
        self._read_to = 0

    @classmethod
    def cached(
        cls,
        alphabet: str,
        name: str,
        sources: Iterable[Path],
        text: Callable[[], str | BufferedIOBase],
    ) -> Self:
        """The words of `text`, mapped from the cache."""

        def tables() -> dict[str, bytes]:
            return {str(n): part.whole[:] for n, part in cls(alphabet, text())._whole().items()}

        words = cls(alphabet, "")
        words._tables = {int(n): part for n, part in cached_parts(name, sources, tables).items()}
        return words

    def __contains__(self, word: str) -> bool:
        n = len(word)
        table, start, end = self._table(n)
        if start == end or word.strip(self.alphabet):
            return False
        key = self._codec.encode(word)
        at = start + n * bisect_left(range(start, end, n), key, key=lambda i: table[i : i + n])
        return at < end and table[at : at + n] == key

    def __iter__(self) -> Iterator[str]:
        for length in self._whole():
            yield from self.of_length(length)

    def __len__(self) -> int:
        return sum(len(part.view()) // length for length, part in self._whole().items())

    def of_length(self, length: int) -> Iterator[str]:
        if table := self._table(length).view():
            step = length * _CHUNK_WORDS
            for start in range(0, len(table), step):
                words = self._codec.decode(table[start : start + step])
                yield from (words[at : at + length] for at in range(0, len(words), length))

    def table(self, length: int) -> str:
        """The words of one length, sorted and run together. Each call makes a new string."""
        return self._codec.decode(self._table(length).view())

    def _table(self, length: int) -> Part:
        while self._read_to < length and (table := next(self._unread, None)):
            self._read_to, self._tables[table[0]] = table
        return self._tables.get(length, _NO_WORDS)

    def _whole(self) -> dict[int, Part]:
        self._tables.update(self._unread)
        return self._tables

    def _read(self, file: BufferedIOBase) -> Iterator[tuple[int, Part]]:
        with file:
            chunks = iter(lambda: file.read(_CHUNK_BYTES) + file.readline(), b"")
            lines = (self._codec.from_utf8(chunk.removesuffix(b"\n") + b"\n") for chunk in chunks)
            runs = chain.from_iterable(map(_runs_of_one_length, lines))
            for length, pieces in groupby(runs, key=itemgetter(0)):
                table = b"".join(words for _, words in pieces)
                yield length, Part(table, 0, len(table))


def packing_order(words: Iterable[str]) -> str:
    """Any words, as the text that `PackedWords` takes."""
    return "\n".join(sorted(sorted(set(words)), key=len))


class _Codec:
    """One byte for each letter of an alphabet, in the order of their code points."""

    def __init__(self, alphabet: str) -> None:
        letters = sorted(alphabet)
        self._letters = "\0" * _FIRST_CODE + "".join(letters)
        self._codes = {ord(letter): code for code, letter in enumerate(letters, _FIRST_CODE)}
        # In UTF-8 a letter's last byte nearly always identifies it, and translating bytes is
        # several times faster than decoding them. Czech á and š are a pair that it confuses.
        by_last_byte: dict[int, int] = {}
        self._confusable = []
        for code, letter in enumerate(letters, _FIRST_CODE):
            if by_last_byte.setdefault(letter.encode()[-1], code) != code:
                self._confusable.append((letter.encode(), bytes([code])))
        self._translation = bytes(by_last_byte.get(byte, byte) for byte in range(256))
        self._first_bytes = bytes(range(0xC0, 0xE0))

    def from_utf8(self, text: bytes) -> bytes:
        """For letters of one or two bytes, which covers the Latin, Greek and Cyrillic scripts."""
        for letter, code in self._confusable:
            text = text.replace(letter, code)
        return text.translate(self._translation, self._first_bytes)

    def encode(self, word: str) -> bytes:
        return word.translate(self._codes).encode()

    def decode(self, codes: memoryview) -> str:
        return charmap_decode(codes, "strict", self._letters)[0]


def _runs_of_one_length(lines: bytes) -> Iterator[tuple[int, bytes]]:
    start = 0
    while start < len(lines):
        length = lines.index(b"\n", start) - start
        # Later lines are longer, so the run ends at the first of these that is no line end.
        line_ends = lines[start + length :: length + 1]
        end = start + (len(line_ends) - len(line_ends.lstrip(b"\n"))) * (length + 1)
        yield length, lines[start:end].translate(None, b"\n")
        start = end
