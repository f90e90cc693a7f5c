"""A long list of words, in any order, that makes strings only of those that are read."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import overload

_CHUNK_WORDS = 128
_NUMBER = array("I").itemsize


def sequence_bytes(words: Sequence[str]) -> bytes:
    """The number of words, where each begins and the last ends, and then a word a line."""
    lines = [f"{word}\n".encode() for word in words]
    starts = accumulate(map(len, lines), initial=_NUMBER * (len(lines) + 2))
    return array("I", [len(lines), *starts]).tobytes() + b"".join(lines)


class WordSequence(Sequence[str]):
    def __init__(self, table: memoryview) -> None:
        """`table` is what `sequence_bytes` gave."""
        count = table[:_NUMBER].cast("I")[0]
        self._starts = table[_NUMBER : _NUMBER * (count + 2)].cast("I")
        self._places = range(count)
        self._table = table

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[str]:
        starts = self._places[::_CHUNK_WORDS]
        return chain.from_iterable(self[start : start + _CHUNK_WORDS] for start in starts)

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        places = self._places[at]
        if isinstance(places, int):
            return self._between(places, places + 1)[0]
        if places and places.step == 1:
            return self._between(places.start, places.stop)
        return [self[place] for place in places]

    def _between(self, first: int, end: int) -> list[str]:
        return str(self._table[self._starts[first] : self._starts[end] - 1], "utf-8").split("\n")
