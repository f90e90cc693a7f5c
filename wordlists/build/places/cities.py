"""Chooses a language's cities, and applies its curated files to them."""

from collections.abc import Iterable, Iterator
from math import inf

from babel import Locale

from wordlists.build.packages import BuildError
from wordlists.build.places.addresses import address_towns
from wordlists.build.places.disputed import is_disputed
from wordlists.build.places.geonames import Town
from wordlists.build.places.naming import ALIAS, HOME, NEIGHBOURS, names
from wordlists.build.places.table import Entry, curated_lines
from wordlists.build.places.usage import Usage
from wordlists.language import Language
from wordlists.lexicon import lexicon
from wordlists.place_names import name_key, plain, sort_key
from wordlists.places import Place

# A town of the language's own countries counts as this many times its size.
_HOME_WEIGHT = 10
# So Newcastle is the one upon Tyne, although another city has just that name.
_WELL_KNOWN_WEIGHT = 10
# So Calcutta is in India, although it is an untagged name there and a village's own in Ohio.
_LEAST_WELL_KNOWN_WEIGHT = 0.03
_MERGING = ("AT", "BE", "CH", "DE", "NL")
# The head of a chain list is everyday language.
_EVERYDAY_WORDS = 8000
# Countries whose smaller towns players of every language know from travel and films.
_FAMILIAR = "AT BE BG CH CY CZ DE DK EE ES FI FR GB GR HR HU IE IS IT LV ME NL NO PL PT SE SI SK US"
# CLDR's codes for Africa, Oceania, Asia and Europe. Its name for the fifth is "Americas".
_CONTINENTS = ("002", "009", "142", "150")
_AMERICA = ["America", "Amerika", "Америка"]


def cities(
    usage: Usage, towns: list[Town], countries: Iterable[str]
) -> tuple[list[Entry], list[Place]]:
    """Every name of a city, and the well-known cities. `countries` are names of countries."""
    language = usage.language
    by_id = {town.id: town for town in towns}
    said = _curated_names(f"{language.code}.well-known.txt", by_id)
    aliases = _curated_names(f"{language.code}.aliases.txt", by_id)
    shown = {town.id: name for town, name in said}
    said_ids = set(shown)
    curated = said_ids | {town.id for town, _ in aliases}
    dropped = {plain(name_key(language, n)) for n in curated_lines(f"{language.code}.drop.txt")}
    blocked = lexicon(language.code).blocked
    common = lexicon(language.code).chain
    everyday = set(common[:_EVERYDAY_WORDS])
    entries = []
    for town in towns:
        if town.id not in curated and not _is_wanted(language, town):
            continue
        for name, likelihood in _weighed_names(usage, town, well_known=town.id in said_ids):
            key = name_key(language, name)
            if key in blocked or plain(key) in dropped:
                continue
            own_name = shown.setdefault(town.id, name)
            doubtful = key in everyday or len(key) < 4
            if not doubtful or (name == own_name and _is_notable(language, town)):
                entries.append(Entry(name, _place(town, own_name), likelihood))
    unwanted = dropped | blocked | set(common[: _EVERYDAY_WORDS // 2])
    entries += [
        entry
        for entry in address_towns(language, HOME[language.code])
        if name_key(language, entry.name) not in unwanted
    ]
    lands = {sort_key(name_key(language, name)) for name in (*countries, *_continents(language))}
    famous = said_ids | {town.id for town in towns if town.is_capital or town.population > 10**6}
    entries = [entry for entry in entries if not _means_a_land(language, entry, lands, famous)]
    chosen = [
        Entry(name, _place(town, shown.setdefault(town.id, name)), inf)
        for town, name in said + aliases
    ]
    return chosen + entries, [entry.place for entry in chosen[: len(said)]]


def _continents(language: Language) -> list[str]:
    """In English too, since the sources give some English names for every language."""
    names = (Locale(code).territories for code in (language.code, "en"))
    return [name[region] for name in names for region in _CONTINENTS] + _AMERICA


def _means_a_land(language: Language, entry: Entry, lands: set[str], famous: set[str]) -> bool:
    """Whoever types Italy does not mean the town in Texas. Panama may well be Panama City."""
    key, own = (sort_key(name_key(language, name)) for name in (entry.name, entry.place.name))
    return key in lands and not (entry.place.id in famous and key in own)


def _weighed_names(usage: Usage, town: Town, well_known: bool) -> Iterator[tuple[str, float]]:
    home = town.country in HOME[usage.language.code]
    # The more languages have a name for a town, the better known it is.
    size = max(town.population, 100) * (len(town.alternates) + 5) * (_HOME_WEIGHT if home else 1)
    for name, weight in names(usage, town):
        if well_known:
            weight = max(weight * _WELL_KNOWN_WEIGHT, _LEAST_WELL_KNOWN_WEIGHT)
        yield name, size * weight
        # Merged towns, such as Knokke-Heist, go by their first part too.
        first, *rest = name.split("-")
        merged = first in town.alternates or (town.country in _MERGING and not usage.is_word(first))
        if home and len(rest) == 1 and len(first) > 5 and merged:
            yield first, size * weight * ALIAS


def _is_wanted(language: Language, town: Town) -> bool:
    """The further away a town is, the larger it must be, unless many languages name it."""
    if town.country in HOME[language.code]:
        return True
    if town.country in NEIGHBOURS[language.code]:
        return town.population >= 2000 or len(town.alternates) >= 12
    if town.country in _FAMILIAR.split() and not town.is_capital:
        return town.population >= 7000 or len(town.alternates) >= 15
    return town.population >= 20_000 or town.is_capital or len(town.alternates) >= 20


def _is_notable(language: Language, town: Town) -> bool:
    """Whether a player who types an everyday word, or three letters, may well mean this town."""
    if town.country in HOME[language.code]:
        if town.country == "US":
            return town.population >= 10_000 or len(town.alternates) >= 20
        return town.population >= 1500 or len(town.alternates) >= 12
    return town.population >= 200_000 or town.is_capital or len(town.alternates) >= 35


def _place(town: Town, name: str) -> Place:
    return Place(town.id, name, "" if is_disputed(town) else town.country, town.population)


def _curated_names(file: str, by_id: dict[str, Town]) -> list[tuple[Town, str]]:
    pairs = []
    for line in curated_lines(file):
        town_id, _, name = line.partition(" ")
        if town_id not in by_id or not name:
            raise BuildError(f"{file}: {line!r} is not a town's GeoNames id, a space and a name.")
        pairs.append((by_id[town_id], name))
    return pairs
