"""A language's countries: the names in CLDR, and the curated everyday ones."""

import re
from math import log10

from babel import Locale
from wordfreq import zipf_frequency

from wordlists.build.places.disputed import DISPUTED_TERRITORIES
from wordlists.build.places.geonames import read_countries
from wordlists.build.places.table import Entry, curated_lines
from wordlists.language import Language
from wordlists.lexicon import lexicon
from wordlists.place_names import name_key
from wordlists.places import Place

# CLDR's codes for unions, test locales and the unknown.
_NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
_AND = {"en": "and", "ru": "и", "de": "und", "nl": "en", "hu": "és"}


def countries(language: Language) -> tuple[list[Entry], list[Place]]:
    """Every name of a country or a territory, and the sovereign states."""
    code = language.code
    names = {
        territory: [_written_out(name, code)]
        for territory, name in sorted(Locale(code).territories.items())
        if territory.isalpha() and territory not in _NOT_COUNTRIES
    }
    for line in curated_lines(f"{code}.countries.txt"):
        territory, _, listed = line.partition(" ")
        known = names.setdefault(territory, [])
        for name in listed.split("; "):
            if name.startswith("*"):
                known.insert(0, name[1:])
            else:
                known.append(name)
    populations = {territory: row["population"] for territory, row in read_countries().items()}
    places = {
        territory: Place(territory, known[0], _flag_code(territory), populations.get(territory, 0))
        for territory, known in names.items()
    }
    entries = [
        Entry(spelling, place, 1 / rank)
        for territory, place in places.items()
        for rank, name in enumerate(names[territory], 1)
        for spelling in (name, name.replace(f" {_AND[code]} ", " & "))
    ]

    def fame(place: Place) -> float:
        written = min(zipf_frequency(word, code) for word in re.findall(r"\w+", place.name))
        size = log10(place.population)
        # The cap is for a name that is also a common word, such as Того.
        return float(min(written, size - 2.5) + size / 2)

    states = [places[state] for line in curated_lines("states.txt") for state in line.split()]
    blocked = lexicon(code).blocked
    said = [state for state in states if name_key(language, state.name) not in blocked]
    return entries, sorted(said, key=fame, reverse=True)


def _written_out(name: str, code: str) -> str:
    name = name.replace("&", _AND[code]).replace("о-ва", "острова").replace("о-в", "остров")
    return name[0].upper() + name[1:]


def _flag_code(territory: str) -> str:
    """GB for GB-SCT. A disputed territory that has no code is written as a word, and has none."""
    code = territory.partition("-")[0]
    return code if len(code) == 2 and code not in DISPUTED_TERRITORIES else ""
