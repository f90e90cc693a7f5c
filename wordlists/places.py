"""The cities and the countries that a language has names for, loaded when first used."""

import gzip
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from wordlists.cache import Bytes, cached
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import DATA
from wordlists.packed import PackedWords, packing_order
from wordlists.place_names import is_spelling_of, name_key, sort_key

PLACES = DATA / "places"
KINDS = ("cities", "countries")
# No name is this long, so a longer text is refused unread.
_LONGEST_TYPED = 200


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    """The same under every name and in every language: a GeoNames id, or a country's code."""
    name: str
    country: str
    """An ISO 3166 code, or "" for a disputed place."""
    population: int
    """0 if it is unknown."""

    @property
    def flag(self) -> str:
        return "".join(chr(ord("🇦") + ord(letter) - ord("A")) for letter in self.country)


class Gazetteer:
    def __init__(self, language: Language, kind: str, folder: Path = PLACES) -> None:
        if kind not in KINDS:
            raise ValueError(f"No places of kind {kind!r}: choose from {', '.join(KINDS)}.")
        self.language = language
        self.kind = kind
        self._names_file = folder / f"{language.code}.{kind}.tsv.gz"
        self._well_known_file = folder / f"{language.code}.{kind}.well-known.tsv"
        self._zones_file = folder / f"{language.code}.{kind}.zones.tsv"

    def time_zone(self, typed: str) -> str | None:
        """The IANA zone of a well-known city, by any of its names."""
        may_have_one = sort_key(self.key(typed[:_LONGEST_TYPED])) in self._names_with_zones
        place = self.find(typed) if may_have_one else None
        return self._zones.get(place.id) if place else None

    @cached_property
    def _names_with_zones(self) -> PackedWords:
        """By `sort_key`. Every run of a command's words is tried as a zone, and `find` is slow."""

        def listed() -> str:
            lines = (line for line in self._lines(0) if _place(line).id in self._zones)
            return packing_order(map(self._order, lines))

        name = f"{self.language.code}-{self.kind}-with-zones"
        sources = [self._names_file, self._well_known_file]
        return PackedWords.cached(self.language.alphabet, name, sources, listed)

    @cached_property
    def _zones(self) -> dict[str, str]:
        lines = self._zones_file.read_text("utf-8").splitlines() if self.kind == "cities" else []
        return dict(line.split("\t") for line in lines)

    def key(self, typed: str) -> str:
        """The name as letters of the alphabet alone, or "" if it has others, or digits."""
        return name_key(self.language, typed)

    def find(self, typed: str) -> Place | None:
        """The place that a speaker most likely means."""
        line = self._match(typed)
        return _place(line) if line else None

    def spelt(self, typed: str) -> str | None:
        """The name that was typed, in its proper spelling. It may be an alias of the place."""
        line = self._match(typed)
        return _name(line) if line else None

    @cached_property
    def well_known(self) -> Sequence[Place]:
        """What the bot may say, best known first."""
        return tuple(map(_place, self._well_known_file.read_text("utf-8").splitlines()))

    @cached_property
    def _table(self) -> Bytes:
        """A line for each name, in the order of `sort_key` and then the likeliest place first.

        The lines are searched where they lie, since parsing them all would take far longer.
        """
        name, path = f"{self.language.code}-{self.kind}", self._names_file
        return cached(name, [path], lambda: gzip.decompress(path.read_bytes()))

    def _match(self, typed: str) -> str | None:
        key = self.key(typed) if len(typed) <= _LONGEST_TYPED else ""
        if not key:
            return None
        wanted = sort_key(key)
        start = bisect_left(
            range(len(self._table)), wanted, key=lambda at: self._order(next(self._lines(at)))
        )
        alike = takewhile(lambda line: self._order(line) == wanted, self._lines(start))
        fitting = [line for line in alike if is_spelling_of(self.language, key, _name(line))]
        return min(fitting, key=lambda line: self.key(_name(line)) != key, default=None)

    def _order(self, line: str) -> str:
        return sort_key(self.key(_name(line)))

    def _lines(self, offset: int) -> Iterator[str]:
        """The line that holds this byte, and those after it."""
        start = self._table.rfind(b"\n", 0, offset) + 1
        while (end := self._table.find(b"\n", start)) >= 0:
            yield self._table[start:end].decode()
            start = end + 1


def place_line(name: str, place: Place) -> str:
    """A line of a data file. The place's own name is left out unless `name` is an alias."""
    own_name = "" if name == place.name else place.name
    return f"{name}\t{own_name}\t{place.country}\t{place.id}\t{place.population}\n"


def _name(line: str) -> str:
    return line.partition("\t")[0]


def _place(line: str) -> Place:
    name, own_name, country, place_id, population = line.split("\t")
    return Place(place_id, own_name or name, country, int(population))


@cache
def gazetteer(code: str, kind: str) -> Gazetteer:
    return Gazetteer(LANGUAGES[code], kind)
