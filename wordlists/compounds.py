"""Compounds that no list holds, such as "Lastenrad", known by their parts.

The builder chooses the parts: see `wordlists/build/compounds.py`.
"""

from collections.abc import Container
from dataclasses import dataclass

from wordlists.lexicon import lexicon

FIRSTS = "compound-firsts"
LASTS = "compound-lasts"
EXCEPTIONS = "compound-exceptions"
SHORTEST_PART = 3
_LENGTHS = range(7, 41)
# With short parts, three in a row would spell too many typos.
_SHORTEST_OF_THREE = 4


@dataclass(frozen=True)
class Parts:
    firsts: Container[str]
    """With their linking letters."""
    lasts: Container[str]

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
    firsts, lasts, exceptions = map(lexicon(code).word_set, (FIRSTS, LASTS, EXCEPTIONS))
    return Parts(firsts, lasts).spell(word) and word not in exceptions
