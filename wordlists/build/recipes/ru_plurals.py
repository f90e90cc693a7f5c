"""Russian nouns that people name in the plural, such as "носки" and "пельмени".

The two numbers are compared in the instrumental, since a nominative plural is often spelt as a
genitive singular.
"""

from collections.abc import Set
from typing import NamedTuple

from wordlists.build.sources import frequency
from wordlists.build.sources.opencorpora import readings, tagged_forms, usage
from wordlists.build.sources.russian_wiktionary import paradigms

_RAREST_PLURAL = 1.5
# Where the singular is as much used as "рукой" or "страной", the plural is an ordinary one.
_COMMONEST_INSTRUMENTAL = 3.4
# A headword that is this many times as common as its singular, as "качели" is, stands by itself.
PLURAL_ONLY = 10
_ABSTRACT = ("ие", "ия", "ость", "ство")
_OTHER_WORDS = frozenset({"Geox", "INTJ", "CONJ", "PRCL", "ADVB", "PREP", "past"})


class _Noun(NamedTuple):
    with_one: float
    """The use of the instrumental singular."""
    used: float
    singular: str
    with_many: float
    plurals: Set[str]


def everyday(nouns: Set[str]) -> dict[str, str]:
    """Each such plural, with its singular. Where two nouns share a plural, the commoner has it."""
    described = sorted(map(_describe, filter(_may_be_in_use, nouns)))
    owners = {plural: noun for noun in described for plural in noun.plurals}
    return {
        plural: noun.singular
        for plural, noun in owners.items()
        if _is_everyday(plural, noun)
        if plural not in nouns or _use({plural}) < PLURAL_ONLY * noun.used
    }


def _is_everyday(plural: str, noun: _Noun) -> bool:
    used = _use({plural})
    if (
        frequency.zipf(used) < _RAREST_PLURAL
        or frequency.zipf(noun.with_one) > _COMMONEST_INSTRUMENTAL
    ):
        return False
    if noun.singular.endswith(_ABSTRACT) or any(tags & _OTHER_WORDS for tags in readings(plural)):
        return False
    return noun.with_many > 2 * noun.with_one or (
        noun.with_many >= noun.with_one and used > 2 * noun.used
    )


def _may_be_in_use(noun: str) -> bool:
    plurals = (stem + ending for stem in (noun, noun[:-1]) for ending in "ыи")
    return not usage().keys().isdisjoint((noun, *plurals))


def _describe(noun: str) -> _Noun:
    if readings(noun):
        forms = [(form, tags) for form, tags in tagged_forms(noun) if {"NOUN", "inan"} <= tags]
        plurals, with_many, with_one = (
            {form for form, tags in forms if wanted <= tags}
            for wanted in ({"plur", "nomn"}, {"plur", "ablt"}, {"sing", "ablt"})
        )
    else:
        listed = paradigms().get(noun, set())
        with_many = {form for form in listed if form.endswith(("ами", "ями"))}
        with_one = {form for form in listed if form.endswith(("ом", "ем", "ой", "ей"))}
        plurals = {form for form in listed - with_many if form.endswith(("ы", "и"))}
    # A noun with no singular, such as "ножницы", is its own plural.
    plurals = set() if noun in plurals else plurals
    return _Noun(_use(with_one), _use({noun}), noun, _use(with_many), plurals)


def _use(words: Set[str]) -> float:
    return sum(usage().get(word, 0) for word in sorted(words))
