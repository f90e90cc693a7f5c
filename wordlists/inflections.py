"""Millions of inflected forms in a few megabytes: each stem names the set of endings it takes.

The text has one set of endings a line, an empty line, and then a line for each stem, in order:
the stem, a space, and the number of its set.
"""

from bisect import bisect_left
from collections.abc import Mapping, Set

from wordlists.cache import Bytes


def inflections_text(endings_of: Mapping[str, Set[str]]) -> str:
    sets: dict[str, int] = {}
    rows = [
        f"{stem} {sets.setdefault(_listed(endings_of[stem]), len(sets))}"
        for stem in sorted(endings_of)
    ]
    return "".join(f"{line}\n" for line in (*sets, "", *rows))


def _listed(endings: Set[str]) -> str:
    return f",{','.join(sorted(endings))},"


class Inflections:
    def __init__(self, text: Bytes) -> None:
        gap = text.find(b"\n\n", 0)
        self._text = text
        self._stems = range(gap + 2, len(text))
        self._sets = text[:gap].split(b"\n")
        self._endings = {ending for one in self._sets for ending in one.decode().split(",")}

    def __contains__(self, word: str) -> bool:
        return any(
            _listed({word[at:]}).encode() in self._set_of(word[:at])
            for at in range(len(word) + 1)
            if word[at:] in self._endings
        )

    def _set_of(self, stem: str) -> bytes:
        key = f"{stem} ".encode()
        row = self._row(self._stems.start + bisect_left(self._stems, key, key=self._row))
        return self._sets[int(row[len(key) :])] if row.startswith(key) else b""

    def _row(self, at: int) -> bytes:
        """The line that this byte is in."""
        return self._text[self._text.rfind(b"\n", 0, at) + 1 : self._text.find(b"\n", at)]
