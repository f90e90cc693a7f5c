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
OWN, ALIAS, UNTAGGED = 1.0, 0.2, 0.03

_BRACKETS = re.compile(r"\s*[(,/].*|-shi$")
_QUALIFIER = re.compile(
    r"(?i)[ -](am|an|auf|bei|im|in|ob|unter|vor|aan|bij|op|upon|on|under|sur|en|de la|на|ан|ам)"
    r"[ -].*"
)
_HUNGARIAN = re.compile(r"[őű]|gy|zs|[áéöü].*(sz|cs|ny)|(sz|cs|ny).*[áéóöü]|vár|falva|háza|hely")
_NOT_RUSSIAN = re.compile(r"[сцз]ьк|ъ(?![еёюя])|[жшч]ы|ць$|^ы|[аоэы]у[^аеиоуыэюя]*$|[ий]й[ея]")
_IN_LATIN = str.maketrans("абвгдезийклмнопрстуфыэ", "abvgdeziyklmnoprstufye", "ъь") | str.maketrans(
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
        yield from ((name, True) for name in untagged if _HUNGARIAN.search(name.lower()))
    yield town.name, True
    yield from ((name, True) for name in tagged if name)
    yield from ((name, False) for name in untagged)


def _is_used(usage: Usage, town: Town, name: str) -> bool:
    """Whether an untagged name is one of the language's, going by how often it is written."""
    code = usage.language.code
    if len(name) < 4 or not name[0].isupper() or name.isupper() or name == town.name:
        return False
    near = town.country in HOME[code] or town.country in NEIGHBOURS[code]
    frequency = usage.frequency(name)
    may_be_hungarian = code == "hu" and near and usage.language.spells(name.lower())
    if may_be_hungarian and (frequency > 0 or _HUNGARIAN.search(name.lower())):
        return not usage.is_word(name)
    if frequency < 1.2:
        return False
    words = re.findall(r"\w+", name)
    if all(map(usage.is_word, words)) and name not in town.tagged.values():
        # This keeps "Quebec City", and leaves out nicknames such as "Big Apple".
        return len(words) > 1 and words[0] in town.name.split()
    alike = _likeness(name, town.name) >= 0.6
    if len(words) > 1:
        return frequency >= 2.5 and (alike or (near and town.population >= 50_000))
    if name in usage.tagged_names:
        return frequency >= (2.0 if near else 2.6)
    if alike:
        return near or frequency >= 1.5
    return frequency >= 1.5 and town.population >= (5_000 if near else 100_000)


def _russian(usage: Usage, town: Town) -> Iterator[tuple[str, bool]]:
    language = usage.language
    tagged = town.tagged.get("ru", "")
    if name_key(language, tagged):
        # A few tagged names have a Latin letter in place of the Cyrillic one that it looks like.
        yield tagged.translate(str.maketrans(dict(language.look_alikes))), True
    else:
        tagged = ""
    near = town.country in HOME["ru"] or town.country in NEIGHBOURS["ru"]

    def is_foreign(name: str) -> bool:
        return bool(_NOT_RUSSIAN.search(name.lower()))

    def score(name: str) -> float:
        likeness = _likeness(name_key(language, name).translate(_IN_LATIN), town.name)
        written = min(usage.frequency(name), 2.5) / 8
        return likeness + written - 0.3 * is_foreign(name) + 0.01 * ("ё" in name)

    cyrillic = [
        name
        for name in town.alternates
        if re.fullmatch(r"[А-ЯЁ][а-яё][А-ЯЁа-яё .’'-]*", name) and name != tagged
    ]
    if len(cyrillic) > 1:
        cyrillic.sort(key=score, reverse=True)
    for rank, name in enumerate(cyrillic):
        if rank == 0 and not tagged:
            yield name, True
        elif not usage.is_word(name):
            doubtful = is_foreign(name) or name in town.tagged.values()
            # A city has names in dozens of Cyrillic languages; a small town has few but Russian.
            small = town.population < 100_000 and (near or not tagged)
            if usage.frequency(name) >= (2.3 if doubtful else 1.3) or (small and not doubtful):
                yield name, False


def _likeness(one: str, other: str) -> float:
    english = LANGUAGES["en"]
    return SequenceMatcher(None, name_key(english, one), name_key(english, other)).ratio()
