"""The sources that every language has: frequencies, base forms, rude words and the calendar."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from math import log10
from statistics import median

import wordfreq
from babel import Locale
from babel.languages import get_official_languages
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from wordlists.build.compounds import with_hyphens
from wordlists.language import Language

_OTHER_LANGUAGES = ("en", "fr", "sv", "pl", "it")
_KNOWN_BUT_NOWHERE_OFFICIAL = frozenset({"la", "eo", "yi", "sa", "br", "grc", "rom", "nds", "yue"})
# Codes for testing, for unknown regions, for organisations and for the world.
_NOT_PLACES = frozenset({"XA", "XB", "ZZ", "UN", "EU", "EZ", "QO", "001"})


@cache
def frequencies(code: str, size: str = "best") -> dict[str, float]:
    return dict(wordfreq.get_frequency_dict(code, size))


def zipf(frequency: float) -> float:
    """The Zipf scale: 3 is once in a million words, 6 once in a thousand, and 0 never seen."""
    return log10(frequency) + 9 if frequency else 0


def commonness(code: str, word: str, size: str = "best") -> float:
    # wordfreq's keys are case-folded: größe is under grösse.
    return zipf(frequencies(code, size).get(word.casefold(), 0))


def is_international(code: str, word: str, margin: float = 0.5) -> bool:
    """Whether other languages use the word about as much, as they do names and brands."""
    abroad = median(commonness(other, word, "small") for other in _OTHER_LANGUAGES)
    return commonness(code, word) - abroad < margin


def is_english(code: str, word: str) -> bool:
    return commonness("en", word, "small") > commonness(code, word) + 0.2


@cache
def lemma_of(code: str) -> Mapping[str, str]:
    """simplemma's forms, each with its base form. It holds names and some misspellings too."""
    table: Mapping[str, str] = DefaultDictionaryFactory().get_dictionary(code)
    return table


def calendar_words(language: Language) -> set[str]:
    """Days, months, languages and countries: valid words, but never answers or the bot's moves."""
    return spelt(language, calendar_names(language.code))


def calendar_hyphenated(language: Language) -> set[str]:
    return {with_hyphens(language, name) for name in calendar_names(language.code)} - {""}


def calendar_names(code: str) -> Iterator[str]:
    """As CLDR writes them, with their capitals and spaces."""
    locale = Locale(code)
    yield from locale.days["stand-alone"]["wide"].values()
    yield from locale.months["stand-alone"]["wide"].values()
    places = sorted(locale.territories.keys() - _NOT_PLACES)
    # A bracket gives a second name, as in "Myanmar (Burma)".
    yield from (locale.territories[place].partition(" (")[0] for place in places)
    # CLDR also names hundreds of small languages, which read as typos or as people's names.
    spoken = _KNOWN_BUT_NOWHERE_OFFICIAL.union(
        tag.partition("_")[0]
        for place in places
        for tag in get_official_languages(place, regional=True, de_facto=True)
    )
    yield from (locale.languages[tag] for tag in sorted(spoken) if tag in locale.languages)


def spelt(language: Language, words: Iterable[str]) -> set[str]:
    """Those that are one word of the alphabet, normalised."""
    return set(filter(language.spells, map(language.normalise, words)))


def in_use(code: str, words: Iterable[str]) -> set[str]:
    """Those common enough to be part of a compound. A rarer part is more often a typo."""
    return {word for word in words if commonness(code, word) >= 2}
