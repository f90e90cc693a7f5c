"""The cities and the countries that a language has names for, and how people spell them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.storage import Table, read_lines

KINDS = ("cities", "countries")
# No name is this long, so a longer text is refused unread.
_LONGEST_TYPED = 200
# Letters of foreign names that neither Unicode nor `Language.normalise` takes apart.
_FOREIGN = str.maketrans({"đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ə": "a", "ǝ": "a"})
_PLAIN = str.maketrans({"ß": "ss", "э": "е", "ı": "i"}) | dict.fromkeys(range(0x300, 0x370))
_UMLAUTS_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SHORT_FORMS = {"saint": "st", "sankt": "st", "sint": "st", "fort": "ft", "mount": "mt"}
_SHORTENED = re.compile("saint|sankt|sint|^fort|^mount")
_E_AFTER_VOWEL = re.compile("(?<=[aou])e+")
# Unicode counts these apostrophes as letters.
_APOSTROPHES = "ʹʺʻʼʽʾʿ"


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
    """Reads three files of the language's folder, whose fields are parted by tabs.

    KIND.marisa has a row for each name: its `common_key`, a rank that puts the likeliest place
    first, the name, the place's own name if that is another, its country, id and population.
    KIND-well-known.tsv has a place's name, country, id, population and time zone.
    KIND-aliases.tsv has a further name, and a name that the gazetteer knows the place by.
    """

    def __init__(self, language: Language, kind: str) -> None:
        if kind not in KINDS:
            raise ValueError(f"No places of kind {kind!r}: choose from {', '.join(KINDS)}.")
        self.language = language
        self.kind = kind
        self._names = Table(language.folder, kind)

    def key(self, typed: str) -> str:
        """The name as letters of the alphabet alone, or "" if it has others, or digits."""
        return name_key(self.language, typed)

    def find(self, typed: str) -> Place | None:
        """The place that a speaker most likely means."""
        return match[1] if (match := self._match(typed)) else None

    def spelt(self, typed: str) -> str | None:
        """The name that was typed, in its proper spelling. It may be an alias of the place."""
        return match[0] if (match := self._match(typed)) else None

    def time_zone(self, typed: str) -> str | None:
        """The IANA zone of a well-known city, by any of its names."""
        place = self.find(typed)
        return (self._zones.get(place.id) or None) if place else None

    @cached_property
    def well_known(self) -> Sequence[Place]:
        """What the bot may say, best known first."""
        rows = self._rows("well-known")
        return tuple(Place(row[2], row[0], row[1], int(row[3])) for row in rows)

    @cached_property
    def _zones(self) -> dict[str, str]:
        return {row[2]: "".join(row[4:]) for row in self._rows("well-known")}

    @cached_property
    def _aliases(self) -> dict[str, list[str]]:
        return {common_key(self.key(row[0])): row for row in self._rows("aliases")}

    def _rows(self, name: str) -> list[list[str]]:
        lines = read_lines(self.language.folder / f"{self.kind}-{name}.tsv")
        return [line.split("\t") for line in lines]

    def _match(self, typed: str) -> tuple[str, Place] | None:
        key = self.key(typed) if len(typed) <= _LONGEST_TYPED else ""
        alias = self._aliases.get(common_key(key))
        if alias and is_spelling_of(self.language, key, alias[0]):
            meant = self._listed(self.key(alias[1]))
            return (alias[0], meant[1]) if meant else None
        return self._listed(key)

    def _listed(self, key: str) -> tuple[str, Place] | None:
        rows = (row.split("\t") for row in self._names.values(common_key(key)))
        fitting = [
            (name, Place(place_id, own_name or name, country, int(population)))
            for _rank, name, own_name, country, place_id, population in rows
            if is_spelling_of(self.language, key, name)
        ]
        return min(fitting, key=lambda match: self.key(match[0]) != key, default=None)


@cache
def gazetteer(code: str, kind: str) -> Gazetteer:
    return Gazetteer(LANGUAGES[code], kind)


def name_key(language: Language, typed: str) -> str:
    """The letters of a name. It is empty if the name has a digit or a letter of another script."""
    text = language.normalise(typed.replace(" ", "").replace("-", "")).translate(_FOREIGN)
    if language.spells(text):
        return text
    key = "".join(sign for sign in text if sign.isalnum() and sign not in _APOSTROPHES)
    return key if language.spells(key) else ""


def plain(key: str) -> str:
    """A key as it is typed without the language's own accents."""
    return unicodedata.normalize("NFD", key).translate(_PLAIN)


def common_key(key: str) -> str:
    """What all spellings of a name have in common, and what a gazetteer files it under."""
    return _E_AFTER_VOWEL.sub("", shortened(plain(key)))


def is_spelling_of(language: Language, key: str, name: str) -> bool:
    """Whether a typed key is this name, with its accents, without them, or with ü as ue."""
    spellings = (name, language.lower(name).translate(_UMLAUTS_WRITTEN_OUT))
    return shortened(plain(key)) in (shortened(plain(name_key(language, s))) for s in spellings)


def shortened(letters: str) -> str:
    """A key with Saint as St, Fort as Ft and Mount as Mt."""
    return _SHORTENED.sub(lambda match: _SHORT_FORMS[match[0]], letters)
