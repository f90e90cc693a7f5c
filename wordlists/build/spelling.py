"""Tells compounds, slips of the finger and borrowed words apart, by their letters alone."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass

from wordlists.language import Language

_SHORTEST_PART = 3
# Longer words seldom have a neighbour, and looking for one takes most of a build's time.
_LONGEST_CHECKED = 14


@dataclass(frozen=True)
class Compounds:
    """The words that are two known parts, with or without a joining sound between them."""

    firsts: Container[str]
    lasts: Container[str]
    joints: tuple[str, ...] = ("",)

    def __contains__(self, word: str) -> bool:
        return any(self.splits(word))

    def splits(self, word: str) -> Iterator[tuple[str, str]]:
        for at in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            start, last = word[:at], word[at:]
            if last in self.lasts:
                firsts = {start.removesuffix(joint) for joint in self.joints}
                for first in sorted(firsts):
                    if len(first) >= _SHORTEST_PART and first in self.firsts:
                        yield first, last


@dataclass(frozen=True)
class Slips:
    """The words that are one slip away from a known word that is commoner by a margin."""

    language: Language
    known: Container[str]
    commonness: Callable[[str], float]
    margin: float

    def __contains__(self, word: str) -> bool:
        if len(word) > _LONGEST_CHECKED:
            return False
        least = self.commonness(word) + self.margin
        return any(
            near in self.known and self.commonness(near) >= least for near in self._near(word)
        )

    def _near(self, word: str) -> Iterator[str]:
        # A different last letter makes an inflection more often than a slip.
        for at in range(len(word) - 1):
            head, tail = word[:at], word[at:]
            yield head + tail[1:]
            yield head + tail[1] + tail[0] + tail[2:]
            for letter in self.language.alphabet:
                yield head + letter + tail
                if letter != tail[0]:
                    yield head + letter + tail[1:]
        yield word + word[-1]


def has_vowel(word: str) -> bool:
    """A word without one is an abbreviation."""
    return bool(re.search("(?i)[aeiouyäöü]", word))


def hyphenated(language: Language, spelling: str) -> str:
    """A word with hyphens, normalised, or "" if it is anything else."""
    parts = [language.normalise(part) for part in spelling.split("-")]
    is_plain = len(parts) > 1 and all(map(language.spells, parts)) and not set(spelling) & set(" .")
    return "-".join(parts) if is_plain else ""
