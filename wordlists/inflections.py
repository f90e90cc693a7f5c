"""Millions of inflected forms in a few megabytes: each stem names the set of endings it takes.

The text has one set of endings a line, an empty line, and then a line for each stem, in order:
the stem, a space, and the number of its set.
"""

import gzip
from bisect import bisect_left
from collections.abc import Mapping, Set
from pathlib import Path
from typing import Self

from wordlists.cache import Part, cached_parts
from wordlists.sequence import WordSequence, sequence_bytes


def inflections_text(endings_of: Mapping[str, Set[str]]) -> str:
    sets: dict[str, int] = {}
    rows = [
        f"{stem} {sets.setdefault(_listed(endings_of[stem]), len(sets))}"
        for stem in sorted(endings_of)
    ]
    return "".join(f"{line}\n" for line in (*sets, "", *rows))


def _listed(endings: Set[str]) -> str:
    return f",{','.join(sorted(endings))},"


def _tables(text: bytes) -> dict[str, bytes]:
    head, _, stems = text.partition(b"\n\n")
    sets = head.decode().split("\n")
    endings = sorted({ending for one in sets for ending in one.split(",")})
    # The line break before the first stem keeps `_row` inside this table.
    return {
        "sets": sequence_bytes(sets),
        "endings": sequence_bytes(endings),
        "stems": b"\n" + stems,
    }


class Inflections:
    def __init__(self, text: bytes) -> None:
        self._open({key: Part(table, 0, len(table)) for key, table in _tables(text).items()})

    @classmethod
    def cached(cls, name: str, path: Path) -> Self:
        """Those of a gzip file, mapped from the cache."""
        forms = cls(b"")
        forms._open(cached_parts(name, [path], lambda: _tables(gzip.decompress(path.read_bytes()))))
        return forms

    def __contains__(self, word: str) -> bool:
        return any(
            _listed({word[at:]}) in self._set_of(word[:at])
            for at in range(len(word) + 1)
            if word[at:] in self._endings
        )

    def _open(self, parts: Mapping[str, Part]) -> None:
        self._sets = WordSequence(parts["sets"].view())
        self._endings = frozenset(WordSequence(parts["endings"].view()))
        self._text, start, end = parts["stems"]
        self._stems = range(start + 1, end)

    def _set_of(self, stem: str) -> str:
        key = f"{stem} ".encode()
        at = self._stems.start + bisect_left(self._stems, key, key=self._row)
        row = self._row(at) if at in self._stems else b""
        return self._sets[int(row[len(key) :])] if row.startswith(key) else ""

    def _row(self, at: int) -> bytes:
        """The line that this byte is in."""
        return self._text[self._text.rfind(b"\n", 0, at) + 1 : self._text.find(b"\n", at)]
