"""Chooses the parts of which `wordlists.compounds` lets players make new words.

The listed compounds show how each word joins: "Arbeits-" and "Sonnen-", but never "Arbeiten-".
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field

from wordlists.compounds import EXCEPTIONS, FIRSTS, LASTS, SHORTEST_PART, Parts

# A short run of letters turns up in other words by chance, so it needs more compounds.
_COMPOUNDS_NEEDED = {3: 8, 4: 3}
_COMPOUNDS_NEEDED_IF_LONGER = 2
_SHORTEST_SURE = 5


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
    always_last: Set[str] = frozenset()
    never_first: Set[str] = frozenset()
    never_last: Set[str] = frozenset()
    """Nouns that are also suffixes, or that end surnames."""
    not_compounds: Set[str] = frozenset()
    """Names and misspellings, some of which happen to split."""
    common: float = 2.7
    """The Zipf value from which a noun is a part, even if no listed compound has it."""
    nouns_come_first: bool = True
    """If not, `always_first` are the only first parts."""


def compound_lists(
    material: Material, listed: Set[str], dropped: Set[str], commonness: Callable[[str], float]
) -> dict[str, set[str]]:
    """The words of each file that `wordlists.compounds` reads."""
    firsts, lasts = _choose(material, listed, commonness)
    exceptions = set(filter(Parts(firsts, lasts).spell, material.not_compounds | dropped))
    return {FIRSTS: firsts, LASTS: lasts, EXCEPTIONS: exceptions}


def _choose(
    material: Material, listed: Iterable[str], commonness: Callable[[str], float]
) -> tuple[set[str], set[str]]:
    """The first parts, with their linking letters, and the last parts."""
    nouns = {noun for noun in material.nouns if len(noun) >= SHORTEST_PART}
    heads = nouns - material.never_last
    joined = {noun + joint for noun in nouns for joint in material.joints}
    starts = nouns.union(joined, material.modifiers, material.plurals) - material.never_first
    if not material.nouns_come_first:
        starts = set(material.always_first)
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
    firsts = _often_seen(as_first).union(filter(joins_bare, sure & starts), material.always_first)
    lasts = _often_seen(as_last).union(sure, material.always_last)
    lasts.update(
        many
        for many, one in material.plurals.items()
        if one in common and one in heads and len(many) >= _SHORTEST_SURE
    )
    return firsts - material.never_first, lasts - material.never_last


def _often_seen(counts: Counter[str]) -> set[str]:
    return {
        part
        for part, count in counts.items()
        if count >= _COMPOUNDS_NEEDED.get(len(part), _COMPOUNDS_NEEDED_IF_LONGER)
    }
