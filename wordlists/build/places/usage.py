"""What shows that a language uses a name: its frequencies, its spelling dictionary and CLDR."""

import re
from math import log10

from babel import Locale
from pymorphy3 import MorphAnalyzer
from wordfreq import get_frequency_dict

from wordlists.build.packages import Packages
from wordlists.build.places.geonames import Town
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.place_names import name_key

_DICTIONARIES = {
    "de": ("hunspell-de-de", "de_DE"),
    "nl": ("hunspell-nl", "nl"),
    "hu": ("hunspell-hu", "hu_HU"),
}
_DICTIONARY_FREQUENCY = 2.6
_WORD = re.compile(r"\w+")


class Usage:
    def __init__(self, language: Language, packages: Packages, towns: list[Town]) -> None:
        self.language = language
        self.tagged_names = {name for town in towns for name in town.tagged.values()}
        """The names that some language has for some town."""
        self._frequencies: dict[str, float] = get_frequency_dict(language.code)
        self._zones = Locale(language.code).time_zones
        self._russian = MorphAnalyzer() if language.code == "ru" else None
        self._dictionary: set[str] = set()
        if language.code in _DICTIONARIES:
            package, name = _DICTIONARIES[language.code]
            content = packages.file(package, f"usr/share/hunspell/{name}.dic").read_bytes()
            self._dictionary = set(re.findall(r"(?m)^[\w-]+", content.decode(errors="replace")))

    def frequency(self, name: str) -> float:
        """The Zipf frequency of the name's rarest word. A dictionary's name is fairly common."""
        words = _WORD.findall(name.casefold())
        share = min((self._frequencies.get(word, 0) for word in words), default=0)
        least = _DICTIONARY_FREQUENCY if self.in_dictionary(name) else 0
        return max(log10(share) + 9 if share else 0, least)

    def in_dictionary(self, name: str) -> bool:
        """Whether the name is a headword with its capital or, in Russian, a place's name."""
        if self._russian and self._russian.word_is_known(name):
            return any({"Geox", "nomn"} in tag for tag in self._russian.tag(name))
        return name in self._dictionary

    def is_word(self, name: str) -> bool:
        return self.language.normalise(name) in lexicon(self.language.code).accepted

    def zone_city(self, town: Town) -> str | None:
        """CLDR's name for a town after which a time zone is named."""
        city = town.time_zone.rpartition("/")[2]
        if town.population < 100_000:
            return None
        english = LANGUAGES["en"]
        if name_key(english, city) != name_key(english, town.name):
            return None
        name: str | None = self._zones.get(town.time_zone, {}).get("city")
        return name
