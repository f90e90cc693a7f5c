"""Tells compounds from slips, and chooses the parts of which players may make new words.

The listed compounds show how each word joins: "Arbeits-" and "Sonnen-", but never "Arbeiten-".
"""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field

from wordlists.build.lists import Corrections
from wordlists.compounds import EXCEPTIONS, FIRSTS, LASTS, SHORTEST_PART, Parts
from wordlists.language import Language

# A short run of letters turns up in other words by chance, so it needs more compounds.
_COMPOUNDS_NEEDED = {3: 8, 4: 3}
_COMPOUNDS_NEEDED_IF_LONGER = 2
_SHORTEST_SURE = 5
# Longer words seldom have a neighbour, and looking for one takes most of a build's time.
_LONGEST_CHECKED = 14


@dataclass(frozen=True)
class Material:
    """What a language builds compounds of, in normalised words."""

    nouns: Set[str]
    modifiers: Set[str]
    """Adjectives and verb stems, which may only come first."""
    joints: tuple[str, ...] = ()
    """Linking letters."""
    plurals: Mapping[str, str] = field(default_factory=dict)
    """Each with its singular."""
    always_first: Set[str] = frozenset()
    """First parts that need no listed compound."""
    not_compounds: Set[str] = frozenset()
    """Names and misspellings, some of which happen to split."""
    common: float = 2.7
    """The Zipf value from which a noun is a part, even if no listed compound has it."""
    nouns_come_first: bool = True
    """If not, `always_first` are the only first parts."""


def compound_lists(
    material: Material,
    listed: Set[str],
    corrections: Corrections,
    commonness: Callable[[str], float],
) -> dict[str, set[str]]:
    """The words of each file that `wordlists.compounds` reads."""
    firsts, lasts = _choose(material, listed, corrections, commonness)
    exceptions = set(filter(Parts(firsts, lasts).spell, material.not_compounds | corrections.drop))
    return {FIRSTS: firsts, LASTS: lasts, EXCEPTIONS: exceptions}


def _choose(
    material: Material,
    listed: Iterable[str],
    corrections: Corrections,
    commonness: Callable[[str], float],
) -> tuple[set[str], set[str]]:
    """The first parts, with their linking letters, and the last parts."""
    nouns = {noun for noun in material.nouns if len(noun) >= SHORTEST_PART}
    always_first = {*material.always_first, *corrections.always_first}
    heads = nouns - corrections.never_last
    joined = {noun + joint for noun in nouns for joint in material.joints}
    starts = nouns.union(joined, material.modifiers, material.plurals) - corrections.never_first
    if not material.nouns_come_first:
        starts = always_first
    pairs = [
        (word[:at], word[at:])
        for word in listed
        for at in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
        if word[at:] in heads and word[:at] in starts
    ]
    as_first, as_last = Counter(first for first, _ in pairs), Counter(last for _, last in pairs)
    common = {noun for noun in nouns if commonness(noun) >= material.common}

    def joins_bare(noun: str) -> bool:
        return all(as_first[noun + joint] <= as_first[noun] for joint in material.joints)

    seen = as_first.keys() | as_last.keys()
    sure = {noun for noun in common if len(noun) >= _SHORTEST_SURE}
    sure |= {noun for noun in common & seen if len(noun) > SHORTEST_PART}
    firsts = _often_seen(as_first).union(filter(joins_bare, sure & starts), always_first)
    lasts = _often_seen(as_last).union(sure, corrections.always_last)
    lasts.update(
        many
        for many, one in material.plurals.items()
        if one in common and one in heads and len(many) >= _SHORTEST_SURE
    )
    return firsts - corrections.never_first, lasts - corrections.never_last


def _often_seen(counts: Counter[str]) -> set[str]:
    return {
        part
        for part, count in counts.items()
        if count >= _COMPOUNDS_NEEDED.get(len(part), _COMPOUNDS_NEEDED_IF_LONGER)
    }


@dataclass(frozen=True)
class Compounds:
    """The words that are two known parts, with or without a joining sound between them."""

    firsts: Container[str]
    lasts: Container[str]
    joints: tuple[str, ...] = ("",)

    def __contains__(self, word: str) -> bool:
        return any(self.splits(word))

    def splits(self, word: str) -> Iterator[tuple[str, str]]:
        for at in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
            start, last = word[:at], word[at:]
            if last in self.lasts:
                firsts = {start.removesuffix(joint) for joint in self.joints}
                for first in sorted(firsts):
                    if len(first) >= SHORTEST_PART and first in self.firsts:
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


def with_hyphens(language: Language, spelling: str) -> str:
    """A word with hyphens, normalised, or "" if it is anything else."""
    parts = [language.normalise(part) for part in spelling.split("-")]
    is_plain = len(parts) > 1 and all(map(language.spells, parts)) and not set(spelling) & set(" .")
    return "-".join(parts) if is_plain else ""
