"""Picks, among all the names of a town, those that the speakers of one language use."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from wordlists.build.places.geonames import Town
from wordlists.build.places.usage import Usage
from wordlists.languages import LANGUAGES
from wordlists.place_names import name_key

HOME = {
    "en": {"US", "GB", "IE", "CA", "AU", "NZ"},
    "ru": {"RU", "UA", "BY", "KZ"},
    "de": {"DE", "AT", "CH", "LI", "LU"},
    "nl": {"NL", "BE", "SR"},
    "hu": {"HU"},
}
# Countries whose small towns often have a name of their own in the language.
NEIGHBOURS = {
    "en": set(),
    "ru": {"AM", "AZ", "EE", "GE", "KG", "LT", "LV", "MD", "TJ", "TM", "UZ"},
    "de": {"CZ", "PL"},
    "nl": set(),
    "hu": {"AT", "HR", "RO", "RS", "SI", "SK", "UA"},
}

# How surely a name means this town, where another town has the same name.
OWN, ALIAS, UNTAGGED = 1.0, 0.2, 0.00001

_BRACKETS = re.compile(r"\s*[(,/].*|-shi$")
_QUALIFIER = re.compile(
    r"(?i)[ -](am|an|auf|bei|im|in|ob|unter|vor|aan|bij|op|upon|on|under|sur|en|de la|на|ан|ам)"
    r"[ -].*"
)
_HUNGARIAN = re.compile("[áéíóöőúüű]|gy|ly|ny|cs|sz|zs|Gy|Ny|Cs|Sz|Zs|falva|hely")
_CYRILLIC = re.compile(r"[А-ЯЁ][а-яё][А-ЯЁа-яё .’'-]*")
_NOT_RUSSIAN = re.compile(r"[сцз]ьк|ъ(?![еёюя])|[жшч]ы|ць$|^ы|[аоэы]у[^аеиоуыэюя]*$|[ий]й[ея]")
_IN_LATIN = str.maketrans(
    "абвгдеёзийклмнопрстуфыэ", "abvgdeeziyklmnoprstufye", "ъь"
) | str.maketrans(
    {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "yu", "я": "ya"}
)


def names(usage: Usage, town: Town) -> Iterator[tuple[str, float]]:
    """The town's names, each with its weight. The first is the one to show."""
    language = usage.language
    chosen = list(_russian(usage, town) if language.code == "ru" else _latin(usage, town))
    if zone_city := usage.zone_city(town):
        chosen.insert(language.code in town.tagged, (zone_city, True))
    weight = OWN
    for name, tagged in dict.fromkeys(chosen):
        bare = _BRACKETS.sub("", name).strip()
        if len(name_key(language, bare)) < 2:
            continue
        yield bare, weight if tagged or weight == OWN else UNTAGGED
        weight = ALIAS
        if tagged:
            # "Frankfurt (Oder)" is typed whole too, and "Newcastle upon Tyne" without its river.
            if name != bare and "," not in name:
                yield name, ALIAS
            short = _QUALIFIER.sub("", bare)
            if short != bare and len(short) > 3:
                yield short, ALIAS


def _latin(usage: Usage, town: Town) -> Iterator[tuple[str, bool]]:
    code = usage.language.code
    tagged = [town.tagged.get(tag) for tag in (code, *town.local_languages, "en")]
    untagged = [name for name in town.alternates if _is_used(usage, town, name)]
    # GeoNames lists most names a second time without their accents.
    untagged.sort(key=lambda name: (name.isascii(), -usage.frequency(name)))
    if tagged[0]:
        # A tag often adds a word that nobody says, as in "Napier City".
        yield town.name if tagged[0].startswith(f"{town.name} ") else tagged[0], True
    elif code == "hu" and town.country in NEIGHBOURS[code]:
        yield from ((name, True) for name in untagged if usage.in_dictionary(name))
    yield town.name, True
    yield from ((name, True) for name in tagged if name)
    yield from ((name, False) for name in untagged)


def _is_used(usage: Usage, town: Town, name: str) -> bool:
    """Whether an untagged name is one of the language's, going by how often it is written."""
    code = usage.language.code
    if len(name) < 3 or not name[0].isupper() or name.isupper() or name == town.name:
        return False
    near = _is_near(code, town)
    if code == "hu" and near and usage.language.spells(name.lower()) and _HUNGARIAN.search(name):
        return usage.in_dictionary(name) or not usage.is_word(name)
    frequency = usage.frequency(name)
    if frequency < 1.2:
        return False
    words = re.findall(r"\w+", name)
    if len(words) > 1:
        return frequency >= 2.5 and len(words) <= 5 and _is_used_phrase(usage, town, name, words)
    if usage.is_word(name) and not (usage.in_dictionary(name) or name in town.tagged.values()):
        return False
    if town.name.startswith(f"{name}-"):
        return True
    if _likeness(name, town.name) >= 0.6 and name not in usage.tagged_names:
        least = 1.2 if near else 1.5
    else:
        # Another language's name, or an old one, needs more evidence.
        least = 1.8 if near else 2.4
    return frequency >= least and (near or town.population >= 100_000 or _is_famous(town))


def _is_used_phrase(usage: Usage, town: Town, name: str, words: list[str]) -> bool:
    """Almost any syllable has a frequency, so a name of several words needs more than that."""
    key, own_key = name_key(usage.language, name), name_key(usage.language, town.name)
    near = _is_near(usage.language.code, town)
    if own_key.startswith(key) or (near and key.startswith(own_key)):
        return True
    if all(map(usage.is_word, words)) or min(map(len, words)) < 2:
        return False
    if near:
        return town.population >= 50_000 or _likeness(name, town.name) >= 0.8
    capitals = name == name.title()
    return capitals and _is_famous(town) and _likeness(name, town.name) >= 0.7


def _russian(usage: Usage, town: Town) -> Iterator[tuple[str, bool]]:
    language = usage.language

    def is_foreign(name: str) -> bool:
        return bool(_NOT_RUSSIAN.search(name.lower()))

    def score(name: str) -> float:
        written = min(usage.frequency(name), 2.5) / 8 + 0.2 * usage.in_dictionary(name)
        return _likeness(name, town.name) + written - 0.3 * is_foreign(name) + 0.01 * ("ё" in name)

    cyrillic = sorted(filter(_CYRILLIC.fullmatch, town.alternates), key=score, reverse=True)
    if name_key(language, tagged := town.tagged.get("ru", "")):
        # A few tagged names have a Latin letter in place of the Cyrillic one that it looks like.
        cyrillic.insert(0, tagged.translate(str.maketrans(dict(language.look_alikes))))
    for rank, name in enumerate(cyrillic):
        if rank == 0 or usage.in_dictionary(name):
            yield name, rank == 0
        elif not usage.is_word(name) and not name.rpartition(" ")[2].islower():
            doubtful = is_foreign(name) or name in town.tagged.values()
            if town.country == "RU":
                # The first name is surely the Russian one, so a similar one is another language's.
                likely = _likeness(name, cyrillic[0]) < 0.6 or name.startswith(cyrillic[0] + " ")
            else:
                likely = _is_near("ru", town) or (rank == 1 and not tagged)
            small = town.population < 100_000 and not doubtful
            if (small and likely) or usage.frequency(name) >= (2.3 if doubtful else 1.3):
                yield name, False


def _is_near(code: str, town: Town) -> bool:
    return town.country in HOME[code] or town.country in NEIGHBOURS[code]


def _is_famous(town: Town) -> bool:
    return len(town.alternates) >= 25


def _likeness(one: str, other: str) -> float:
    """From 0 to 1, in whichever script each is written."""
    english = LANGUAGES["en"]
    one, other = (name_key(english, name.lower().translate(_IN_LATIN)) for name in (one, other))
    return SequenceMatcher(None, one, other).ratio()
