"""Days, months, languages, countries and continents, from Unicode's CLDR by way of Babel.

They are valid words, but never answers and never the bot's moves.
"""

from collections.abc import Iterator

from babel import Locale
from babel.languages import get_official_languages

from wordlists.build.recipe import Credit
from wordlists.language import Language

CREDIT = Credit(
    "Unicode CLDR, by way of Babel, for days, months, languages and countries",
    "Copyright Unicode, Inc.",
    "Unicode License v3 <https://www.unicode.org/license.txt>",
)
_KNOWN_BUT_NOWHERE_OFFICIAL = frozenset({"la", "eo", "yi", "sa", "br", "grc", "rom", "nds", "yue"})
# Codes for testing, for unknown regions, for organisations and for the world.
_NOT_PLACES = frozenset({"XA", "XB", "ZZ", "UN", "EU", "EZ", "QO", "001"})


def words(language: Language) -> set[str]:
    """The names that are one word, normalised."""
    return set(filter(language.spells, map(language.normalise, names(language.code))))


def hyphenated(language: Language) -> set[str]:
    """The names with a hyphen, such as "nieuw-zeeland", normalised."""
    split = ([language.normalise(p) for p in name.split("-")] for name in names(language.code))
    return {
        "-".join(parts)
        for name, parts in zip(names(language.code), split, strict=True)
        if len(parts) > 1 and " " not in name and all(map(language.spells, parts))
    }


def names(code: str) -> Iterator[str]:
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
