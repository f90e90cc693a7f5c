"""Chooses a language's cities and countries, corrects them, and writes its gazetteers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from math import inf, log10
from pathlib import Path
from typing import NamedTuple

import wordfreq
from babel import Locale

from wordlists.build.geonames import WORLD, Town, read_countries, read_towns
from wordlists.build.naming import ALIAS, Naming, in_english
from wordlists.build.packages import BUILD, BuildError
from wordlists.language import Language
from wordlists.lexicon import lexicon
from wordlists.places import Place, common_key, is_spelling_of, name_key, plain, shortened
from wordlists.storage import Table, read_lines, write_lines

# A town of the language's own countries counts as this many times its size.
_HOME_WEIGHT = 10
# So Newcastle is the one upon Tyne, although another city has just that name.
_WELL_KNOWN_WEIGHT = 10
# So Calcutta is in India, although it is an untagged name there and a village's own in Ohio.
_LEAST_WELL_KNOWN_WEIGHT = 0.03
_MERGING = ("AT", "BE", "CH", "DE", "NL")
# The head of a chain list is everyday language.
_EVERYDAY_WORDS = 8000
# CLDR's codes for Africa, Oceania, Asia and Europe.
_CONTINENTS = ("002", "009", "142", "150")
# Most of Faker's other locales invent their towns.
_FAKER_LOCALES = {"NL": "nl_NL", "BE": "nl_BE"}
# Less than that of the smallest town under its own name, and more than most untagged names have.
_FAKER_LIKELIHOOD = 400
# CLDR's codes for unions, test locales and the unknown.
_NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}


class Entry(NamedTuple):
    name: str
    place: Place
    likelihood: float
    """Of several places with one name, the likeliest is meant."""


def build_places(naming: Naming) -> None:
    country_names, states = _countries(naming)
    city_names, well_known = _cities(naming, [entry.name for entry in country_names])
    zones = {town.id: town.time_zone for town in read_towns()}
    _write(naming.language, "cities", city_names, well_known, zones)
    _write(naming.language, "countries", country_names, states, {})


def _cities(naming: Naming, countries: Iterable[str]) -> tuple[list[Entry], list[Place]]:
    """Every name of a city, and the well-known cities. `countries` are names of countries."""
    language, towns = naming.language, read_towns()
    folder = BUILD / language.code
    by_id = {town.id: town for town in towns}
    said = _curated_names(folder / "cities-well-known.txt", by_id)
    aliases = _curated_names(folder / "cities-aliases.txt", by_id)
    shown = {town.id: name for town, name in said}
    said_ids = set(shown)
    curated = said_ids | {town.id for town, _ in aliases}
    dropped = {plain(name_key(language, n)) for n in read_lines(folder / "cities-drop.txt")}
    blocked = lexicon(language.code).blocked
    common = lexicon(language.code).chain
    everyday = set(common[:_EVERYDAY_WORDS])
    entries = []
    for town in towns:
        if town.id not in curated and not _is_wanted(naming, town):
            continue
        for name, likelihood in _weighed_names(naming, town, well_known=town.id in said_ids):
            key = name_key(language, name)
            if key in blocked or plain(key) in dropped:
                continue
            own_name = shown.setdefault(town.id, name)
            doubtful = key in everyday or len(key) < 4
            if not doubtful or (name == own_name and _is_notable(naming, town)):
                entries.append(Entry(name, _place(town, own_name), likelihood))
    unwanted = dropped | blocked | set(common[: _EVERYDAY_WORDS // 2])
    entries += [
        entry
        for entry in _address_towns(language, naming.home)
        if name_key(language, entry.name) not in unwanted
    ]
    lands = {common_key(name_key(language, name)) for name in (*countries, *_continents(naming))}
    famous = said_ids | {town.id for town in towns if town.is_capital or town.population > 10**6}
    entries = [entry for entry in entries if not _means_a_land(language, entry, lands, famous)]
    chosen = [
        Entry(name, _place(town, shown.setdefault(town.id, name)), inf)
        for town, name in said + aliases
    ]
    return chosen + entries, [entry.place for entry in chosen[: len(said)]]


def _continents(naming: Naming) -> list[str]:
    """In English too, since the sources give some English names for every language."""
    names = (Locale(code).territories for code in (naming.language.code, "en"))
    continents = [name[region] for name in names for region in _CONTINENTS]
    return [*continents, "America", naming.settings["america"]]


def _means_a_land(language: Language, entry: Entry, lands: set[str], famous: set[str]) -> bool:
    """Whoever types Italy does not mean the town in Texas. Panama may well be Panama City."""
    key, own = (common_key(name_key(language, name)) for name in (entry.name, entry.place.name))
    return key in lands and not (entry.place.id in famous and key in own)


def _weighed_names(naming: Naming, town: Town, well_known: bool) -> Iterator[tuple[str, float]]:
    home = town.country in naming.home
    # The more languages have a name for a town, the better known it is.
    size = max(town.population, 100) * (len(town.alternates) + 5) * (_HOME_WEIGHT if home else 1)
    for name, weight in naming.names(town):
        if well_known:
            weight = max(weight * _WELL_KNOWN_WEIGHT, _LEAST_WELL_KNOWN_WEIGHT)
        yield name, size * weight
        # Merged towns, such as Knokke-Heist, go by their first part too.
        first, *rest = name.split("-")
        merged = first in town.alternates or (
            town.country in _MERGING and not naming.is_word(first)
        )
        if home and len(rest) == 1 and len(first) > 5 and merged:
            yield first, size * weight * ALIAS


def _is_wanted(naming: Naming, town: Town) -> bool:
    """The further away a town is, the larger it must be, unless many languages name it."""
    if town.country in naming.home:
        return True
    if town.country in naming.neighbours:
        return town.population >= 2000 or len(town.alternates) >= 12
    if town.country in WORLD["familiar"].split() and not town.is_capital:
        return town.population >= 7000 or len(town.alternates) >= 15
    return town.population >= 20_000 or town.is_capital or len(town.alternates) >= 20


def _is_notable(naming: Naming, town: Town) -> bool:
    """Whether a player who types an everyday word, or three letters, may well mean this town."""
    if town.country in naming.home:
        if town.country == "US":
            return town.population >= 10_000 or len(town.alternates) >= 20
        return town.population >= 1500 or len(town.alternates) >= 12
    return town.population >= 200_000 or town.is_capital or len(town.alternates) >= 35


def _place(town: Town, name: str) -> Place:
    return Place(town.id, name, "" if town.is_disputed else town.country, town.population)


def _curated_names(file: Path, by_id: dict[str, Town]) -> list[tuple[Town, str]]:
    pairs = []
    for line in read_lines(file):
        town_id, _, name = line.partition(" ")
        if town_id not in by_id or not name:
            raise BuildError(f"{file}: {line!r} is not a town's GeoNames id, a space and a name.")
        pairs.append((by_id[town_id], name))
    return pairs


def _address_towns(language: Language, countries: set[str]) -> Iterator[Entry]:
    """Faker's, since GeoNames lacks many Dutch and Belgian towns. None has a population."""
    for country in sorted(countries & _FAKER_LOCALES.keys()):
        addresses = import_module(f"faker.providers.address.{_FAKER_LOCALES[country]}")
        for name in addresses.Provider.cities:
            if len(name_key(language, name)) > 3:
                town_id = f"{country}-{in_english(name)}"
                yield Entry(name, Place(town_id, name, country, 0), _FAKER_LIKELIHOOD)


def _countries(naming: Naming) -> tuple[list[Entry], list[Place]]:
    """Every name of a country or a territory, and the sovereign states."""
    language, code = naming.language, naming.language.code
    names = {
        territory: [_written_out(naming, name)]
        for territory, name in sorted(Locale(code).territories.items())
        if territory.isalpha() and territory not in _NOT_COUNTRIES
    }
    for line in read_lines(BUILD / code / "countries.txt"):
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
        for spelling in (name, name.replace(f" {naming.settings['and']} ", " & "))
    ]

    def fame(place: Place) -> float:
        written = min(
            wordfreq.zipf_frequency(word, code) for word in re.findall(r"\w+", place.name)
        )
        size = log10(place.population)
        # The cap is for a name that is also a common word, such as Того.
        return float(min(written, size - 2.5) + size / 2)

    states = [places[state] for state in WORLD["states"].split()]
    blocked = lexicon(code).blocked
    said = [state for state in states if name_key(language, state.name) not in blocked]
    return entries, sorted(said, key=fame, reverse=True)


def _flag_code(territory: str) -> str:
    """GB for GB-SCT. A disputed territory that has no code is written as a word, and has none."""
    code = territory.partition("-")[0]
    return code if len(code) == 2 and code not in WORLD["disputed_territories"] else ""


def _written_out(naming: Naming, name: str) -> str:
    written_out = {"&": naming.settings["and"], **naming.settings.get("written_out", {})}
    for short, whole in written_out.items():
        name = name.replace(short, whole)
    return name[0].upper() + name[1:]


def _write(
    language: Language,
    kind: str,
    entries: Iterable[Entry],
    well_known: list[Place],
    zones: Mapping[str, str],
) -> None:
    """In the form that `Gazetteer` describes."""
    alike = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: -entry.likelihood):
        alike[common_key(name_key(language, entry.name))].append(entry)
    rows = [
        (key, f"{rank:02}\t{name}\t{'' if name == place.name else place.name}\t{_facts(place)}")
        for key in alike.keys() - {""}
        for rank, (name, place, _) in enumerate(_distinct(language, alike[key]))
    ]
    Table.write(language.folder, kind, rows)
    said = (f"{one.name}\t{_facts(one)}\t{zones.get(one.id, '')}".strip() for one in well_known)
    write_lines(language.folder / f"{kind}-well-known.tsv", said)
    print(f"{language.code}: {len(rows)} names of {kind}, {len(well_known)} well known")


def _facts(place: Place) -> str:
    return f"{place.country}\t{place.id}\t{place.population}"


def _distinct(language: Language, alike: Iterable[Entry]) -> list[Entry]:
    """The entries, likeliest first, without those that would hide a likelier one."""
    kept: list[Entry] = []
    for entry in alike:
        if not any(_hides(language, entry, likelier) for likelier in kept):
            kept.append(entry)
    return kept


def _hides(language: Language, entry: Entry, likelier: Entry) -> bool:
    key = name_key(language, entry.name)
    if shortened(key) == shortened(name_key(language, likelier.name)):
        return True
    if not is_spelling_of(language, key, likelier.name):
        return False
    # Whoever types Roma in Hungarian means Róma, and not the town in Queensland.
    far_smaller = entry.place.population * 25 < likelier.place.population
    is_alias = entry.name != entry.place.name
    return is_alias or (key == plain(key) and far_smaller)
