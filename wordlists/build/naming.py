"""Picks, among all the names of a town, those that the speakers of one language use."""

import re
import tomllib
from collections.abc import Iterator
from difflib import SequenceMatcher

from babel import Locale

from wordlists.build import sources
from wordlists.build.geonames import Town, read_towns
from wordlists.build.packages import BUILD, packages
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.places import name_key

# How surely a name means this town, where another town has the same name.
OWN, ALIAS, UNTAGGED = 1.0, 0.2, 0.00001
_DICTIONARY_FREQUENCY = 2.6
_BRACKETS = re.compile(r"\s*[(,/].*|-shi$")
_QUALIFIER = re.compile(
    r"(?i)[ -](am|an|auf|bei|im|in|ob|unter|vor|aan|bij|op|upon|on|under|sur|en|de la|на|ан|ам)"
    r"[ -].*"
)


class Naming:
    """How a language in Latin letters names towns. Its `places.py` may refine this."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.settings = tomllib.loads((BUILD / language.code / "places.toml").read_text("utf-8"))
        self.home = set(self.settings["home"].split())
        self.neighbours = set(self.settings.get("neighbours", "").split())
        self._tagged_names = {name for town in read_towns() for name in town.tagged.values()}
        self._zones = Locale(language.code).time_zones
        self._dictionary: set[str] = set()
        if "dictionary" in self.settings:
            content = packages.file(*self.settings["dictionary"]).read_bytes()
            self._dictionary = set(re.findall(r"(?m)^[\w-]+", content.decode(errors="replace")))

    def names(self, town: Town) -> Iterator[tuple[str, float]]:
        """The town's names, each with its weight. The first is the one to show."""
        chosen = list(self.spellings(town))
        if zone_city := self._zone_city(town):
            chosen.insert(self.language.code in town.tagged, (zone_city, True))
        weight = OWN
        for name, is_sure in dict.fromkeys(chosen):
            bare = _BRACKETS.sub("", name).strip()
            if len(name_key(self.language, bare)) < 2:
                continue
            yield bare, weight if is_sure or weight == OWN else UNTAGGED
            weight = ALIAS
            # "Frankfurt (Oder)" is typed whole too, and "Newcastle upon Tyne" without its river.
            if is_sure and name != bare and "," not in name:
                yield name, ALIAS
            if is_sure and 3 < len(short := _QUALIFIER.sub("", bare)) < len(bare):
                yield short, ALIAS

    def spellings(self, town: Town) -> Iterator[tuple[str, bool]]:
        """Each with whether it is surely a name in this language."""
        tagged = [town.tagged.get(tag) for tag in (self.language.code, *town.local_languages, "en")]
        if tagged[0]:
            # A tag often adds a word that nobody says, as in "Napier City".
            yield town.name if tagged[0].startswith(f"{town.name} ") else tagged[0], True
        yield from ((name, True) for name in (town.name, *tagged) if name)
        yield from ((name, False) for name in self.untagged(town))

    def untagged(self, town: Town) -> list[str]:
        names = (name for name in town.alternates if len(name) >= 3 and name != town.name)
        proper = (name for name in names if name[0].isupper() and not name.isupper())
        used = (name for name in proper if self.is_used(town, name))
        # GeoNames lists most names a second time without their accents.
        return sorted(used, key=lambda name: (name.isascii(), -self.frequency(name)))

    def is_used(self, town: Town, name: str) -> bool:
        """Whether an untagged name is one of the language's, going by how often it is written."""
        near, frequency, words = self.is_near(town), self.frequency(name), re.findall(r"\w+", name)
        if frequency < 1.2:
            return False
        if len(words) > 1:
            return frequency >= 2.5 and len(words) <= 5 and self._is_used_phrase(town, name, words)
        if self.is_word(name) and not (self.in_dictionary(name) or name in town.tagged.values()):
            return False
        if town.name.startswith(f"{name}-"):
            return True
        if self.likeness(name, town.name) >= 0.6 and name not in self._tagged_names:
            least = 1.2 if near else 1.5
        else:
            # Another language's name, or an old one, needs more evidence.
            least = 1.8 if near else 2.4
        return frequency >= least and (near or town.population >= 100_000 or _is_famous(town))

    def _is_used_phrase(self, town: Town, name: str, words: list[str]) -> bool:
        """Almost any syllable has a frequency, so a name of several words needs more than that."""
        key, own_key = name_key(self.language, name), name_key(self.language, town.name)
        if own_key.startswith(key) or (self.is_near(town) and key.startswith(own_key)):
            return True
        if all(map(self.is_word, words)) or min(map(len, words)) < 2:
            return False
        if self.is_near(town):
            return town.population >= 50_000 or self.likeness(name, town.name) >= 0.8
        return name == name.title() and _is_famous(town) and self.likeness(name, town.name) >= 0.7

    def frequency(self, name: str) -> float:
        """The Zipf frequency of the name's rarest word. A dictionary's name is fairly common."""
        words = re.findall(r"\w+", name.casefold())
        rarest = min((sources.commonness(self.language.code, word) for word in words), default=0)
        return max(rarest, _DICTIONARY_FREQUENCY if self.in_dictionary(name) else 0)

    def in_dictionary(self, name: str) -> bool:
        return name in self._dictionary

    def is_word(self, name: str) -> bool:
        return self.language.normalise(name) in lexicon(self.language.code).accepted

    def is_near(self, town: Town) -> bool:
        return town.country in self.home or town.country in self.neighbours

    def likeness(self, one: str, other: str) -> float:
        """From 0 to 1."""
        return SequenceMatcher(None, in_english(one), in_english(other)).ratio()

    def _zone_city(self, town: Town) -> str | None:
        """CLDR's name for a town after which a time zone is named."""
        city = town.time_zone.rpartition("/")[2]
        if town.population < 100_000 or in_english(city) != in_english(town.name):
            return None
        name: str | None = self._zones.get(town.time_zone, {}).get("city")
        return name


def in_english(name: str) -> str:
    return name_key(LANGUAGES["en"], name)


def _is_famous(town: Town) -> bool:
    return len(town.alternates) >= 25
