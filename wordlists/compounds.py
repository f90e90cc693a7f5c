"""Compounds that no list holds, such as "Lastenrad", known by their parts.

The builder chooses the parts: see `wordlists/build/compound_parts.py`.
"""

import gzip
from collections.abc import Set
from dataclasses import dataclass
from functools import cache

from wordlists.languages import LANGUAGES
from wordlists.lexicon import DATA
from wordlists.packed import PackedWords

FIRSTS = "compound-firsts.txt.gz"
LASTS = "compound-lasts.txt.gz"
EXCEPTIONS = "compound-exceptions.txt.gz"
SHORTEST_PART = 3
_LENGTHS = range(7, 41)
# With short parts, three in a row would spell too many typos.
_SHORTEST_OF_THREE = 4


@dataclass(frozen=True)
class Parts:
    firsts: Set[str] | PackedWords
    """With their linking letters."""
    lasts: Set[str] | PackedWords

    def spell(self, word: str) -> bool:
        """Whether a word is one or two first parts followed by a last part."""
        if len(word) not in _LENGTHS:
            return False
        for at in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
            start, last = word[:at], word[at:]
            if last not in self.lasts or start.endswith(last):
                continue
            if start in self.firsts or (len(last) >= _SHORTEST_OF_THREE and self._is_two(start)):
                return True
        return False

    def _is_two(self, start: str) -> bool:
        cuts = range(_SHORTEST_OF_THREE, len(start) - _SHORTEST_OF_THREE + 1)
        return any(start[:at] in self.firsts and start[at:] in self.firsts for at in cuts)


def is_compound(code: str, word: str) -> bool:
    """Whether a normalised word is made of common parts, and is no known name or misspelling.

    It may still be blocked, or be a slip for a commoner word, which the caller has to ask.
    """
    parts = Parts(_words(code, FIRSTS), _words(code, LASTS))
    return parts.spell(word) and word not in _words(code, EXCEPTIONS)


@cache
def _words(code: str, name: str) -> PackedWords:
    """A language that does not join words freely has no such file."""
    path = DATA / code / name
    text = gzip.decompress(path.read_bytes()).decode() if path.exists() else ""
    return PackedWords(LANGUAGES[code].alphabet, text)
