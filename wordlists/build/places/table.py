"""Orders a language's names into the files that `wordlists.places` searches."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from wordlists.build.output import write_text
from wordlists.language import Language
from wordlists.place_names import is_spelling_of, name_key, plain, shortened, sort_key
from wordlists.places import Place, place_line

CURATED = Path(__file__).with_name("curated")


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    place: Place
    likelihood: float
    """Of several places with one name, the likeliest is meant."""


def curated_lines(name: str) -> list[str]:
    lines = (CURATED / name).read_text("utf-8").splitlines()
    return [line.strip() for line in lines if line.strip() and not line.startswith("#")]


def write_places(
    folder: Path, language: Language, kind: str, entries: Iterable[Entry], well_known: list[Place]
) -> None:
    def order(entry: Entry) -> str:
        return sort_key(name_key(language, entry.name))

    ordered = sorted(entries, key=lambda entry: (order(entry), -entry.likelihood))
    kept = [e for key, alike in groupby(ordered, order) if key for e in _distinct(language, alike)]
    stem = f"{language.code}.{kind}"
    write_text(folder / f"{stem}.tsv.gz", "".join(place_line(e.name, e.place) for e in kept))
    said = "".join(place_line(place.name, place) for place in well_known)
    write_text(folder / f"{stem}.well-known.tsv", said)
    places = len({entry.place.id for entry in kept})
    print(f"{language.code}: {places} {kind}, {len(kept)} names, {len(well_known)} well known")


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
