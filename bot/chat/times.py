"""Times of day, weekdays and time zones: as people type them, and as buttons to pick them."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import cache
from itertools import combinations
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import babel
from babel.dates import get_day_names

from bot.chat.buttons import ButtonData, Pages
from bot.chat.options import is_filler
from bot.chat.scene import Refusal, Scene
from bot.locales.speaker import Speaker, option_name, speaker
from bot.messages import Button, Keyboard, in_rows
from wordlists.languages import LANGUAGES, every_languages_words, find_language
from wordlists.places import gazetteer

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
EVERY_DAY, WORKING_DAYS = 0b1111111, 0b0011111
"""Days are a number with one bit for each. The lowest is Monday's."""

_TIME = r"([0-9]{1,2})(?:[:.hu]?([0-9]{2}))?(?::00)?(am|pm|h)?"
_SPAN = re.compile(rf"(?<![\w+:-]){_TIME}\s*[-–—]\s*{_TIME}(?![\w:])", re.IGNORECASE)
_HALF_OF_DAY = re.compile(r"(?i)(?<![\w:.])((?:0?[1-9]|1[0-2])(?:[:.][0-9]{2})?)\s*([ap])\.?m\b\.?")
_COUNTED = ("letters", "rounds")
"""The options whose number is no time of day."""
_MOST_WORDS, _LONGEST_PLACE = 40, 4
_ZONES_A_PAGE = 8

USUAL_ZONE = "UTC"
OFFERED_ZONES = (
    *("Europe/London", "Europe/Berlin", "Europe/Moscow", "America/New_York"),
    *("America/Los_Angeles", "Australia/Sydney", USUAL_ZONE, "Asia/Kolkata"),
    *("Europe/Amsterdam", "Europe/Budapest", "Europe/Kyiv", "Asia/Yekaterinburg"),
    *("Asia/Dubai", "Asia/Tokyo", "America/Sao_Paulo", "America/Chicago"),
)

_CONTINENTS = (
    *("Africa/", "America/", "Antarctica/", "Asia/", "Atlantic/"),
    *("Australia/", "Europe/", "Indian/", "Pacific/"),
)
_OFFSET = re.compile(r"([^\W\d]*)([+-])([0-9]{1,2})(?:[:.]?(00|30|45))?")
_WESTMOST, _EASTMOST = -12, 14


@dataclass(frozen=True)
class When:
    """Whatever was not named is empty."""

    minute: int | None
    zone: str
    weekdays: int
    rest: list[str]
    """The other words, as they were typed."""


def read_when(text: str, _: Speaker, *, needs_zone: bool = True, needs_day: bool = False) -> When:
    """Finds a time, a zone and days among a command's words, in any order.

    A language's code is a zone ("UK") or a day (the German "Fr") only where one is needed and no
    other is named. In a list of days, as in "Mo Mi Fr", it is a day too.
    """
    words = _words(_tidied(text, _.language), _.language)
    zone = _take_zone(words, _, needs_zone)
    # Beside a clear time such as 20:00, a plain number means something else.
    numbers = (word for word in words if word[0].isdigit() and "=" not in word)
    time = min(numbers, key=lambda word: (word.isdigit(), len(word) == 1), default="")
    if time:
        words.remove(time)
    filler = {*every_languages_words("time", "filler")} - {*LANGUAGES}
    days = {word: _days(word, _.language) for word in words if word.lower() not in filler}
    names_others = any(bits for word, bits in days.items() if word.lower() not in LANGUAGES)
    if needs_day == names_others:
        days |= {word: 0 for word in days if word.lower() in LANGUAGES}
    rest = [word for word in words if days.get(word) == 0]
    weekdays = sum(1 << day for day in range(7) if any(bits >> day & 1 for bits in days.values()))
    return When(_minute(time, _) if time else None, zone, weekdays, rest)


def read_span(text: str, language: str) -> tuple[tuple[int, int] | None, str]:
    """The minutes from which and until which, as in "6-11pm", and the rest of the text."""
    until = "|".join(map(re.escape, every_languages_words("time", "until")))
    text = re.sub(rf"(?i)(?<=[0-9mh])[\s-]*(?:{until})\s*(?=[0-9])", "-", _tidied(text, language))
    if not (span := _SPAN.search(text)):
        return None, text
    start, end = _minute_of(*span.groups()[:3]), _minute_of(*span.groups()[3:])
    if start is None or end is None:
        return None, text
    if _is_half(span[6]) and not _is_half(span[3]) and start < 13 * 60:
        start = end - ((end - start) % 720 or 720)  # In "6-11pm" the shorter span is meant.
    return (start % 1440, end % 1440), text.replace(span[0], " ", 1)


def weekday_names(language: str, *, short: bool = True) -> list[str]:
    """Monday first."""
    locale = speaker(language).locale
    names = get_day_names("abbreviated" if short else "wide", "stand-alone", locale=locale)
    return [names[day] for day in range(7)]


def hour_buttons(
    scene: Scene,
    choose: Callable[[int], ButtonData],
    turn: Callable[[int], ButtonData],
    page: int,
    *,
    first: Sequence[int],
    chosen: int | None = None,
) -> Keyboard:
    """The hours `first`, and the others on pages of the same size. A choice is in minutes."""
    hours = [*dict.fromkeys(hour % 24 for hour in (*first, *range(6, 30)))]
    pages = Pages(len(hours), len(first), page)
    minutes = (hour * 60 for hour in hours[pages.shown])
    buttons = (ticked(choose(at), clock_time(at), at == chosen) for at in minutes)
    more = turn((pages.number + 1) % pages.count).button(scene._("Other times »"))
    return [*in_rows(buttons, math.ceil(len(first) / 2)), [more]]


def day_buttons(language: str, choose: Callable[[int], ButtonData], chosen: int) -> Keyboard:
    """`choose` gets the bit of one day."""
    names = enumerate(weekday_names(language))
    return in_rows((ticked(choose(1 << day), name, chosen & 1 << day) for day, name in names), 4)


def zone_buttons(
    scene: Scene,
    choose: Callable[[str], ButtonData],
    turn: Callable[[int], ButtonData],
    page: int,
    *,
    first: Sequence[str] = (),
    chosen: str = "",
) -> Keyboard:
    """Two pages, on which each zone shows its time now. `first` are those already in use."""
    zones = [*dict.fromkeys(filter(None, (chosen, *first, *OFFERED_ZONES)))][: 2 * _ZONES_A_PAGE]
    pages = Pages(len(zones), _ZONES_A_PAGE, page)
    buttons = (
        ticked(choose(zone), label_with_time(zone, scene.chat.language, scene.now), zone == chosen)
        for zone in zones[pages.shown]
    )
    return [*in_rows(buttons, 2), pages.buttons(turn)]


def ticked(data: ButtonData, label: str, is_chosen: object) -> Button:
    return data.button("✅ " + label if is_chosen else label)


def _tidied(text: str, language: str) -> str:
    """Makes one word each of "9 p.m.", "20 Uhr" and "UTC + 3"."""
    has_other_am = "am" in LANGUAGES[language].words("time", "filler")

    def half_of_day(found: re.Match[str]) -> str:
        is_other = has_other_am and found[0].lower().endswith(" am")
        return found[0] if is_other else f"{found[1]}{found[2].lower()}m"

    marks = "|".join(map(re.escape, every_languages_words("time", "hour_marks")))
    text = re.sub(rf"(?i)(?<=[0-9])[\s-]?(?:{marks})\b", "h", _HALF_OF_DAY.sub(half_of_day, text))
    return re.sub(rf"(?i)\b({'|'.join(offset_bases())})\s*([+−-])\s*", r"\1\2", text)


def _words(text: str, language: str) -> list[str]:
    """An option and its value are one word, so that a pack may be called "friday"."""
    words: list[str] = []
    typed = re.findall(r"[^\s,=]+", text.rstrip(".!"))[:_MOST_WORDS]
    for word, following in zip(typed, [*typed[1:], ""], strict=False):
        before = words[-1] if words else ""
        last, this = option_name(before, language), option_name(word, language)
        is_value = last in ("pack", "post") or (last in _COUNTED and _is_count(word))
        if is_value or (this in _COUNTED and _is_count(before) and not _is_count(following)):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def _is_count(word: str) -> bool:
    return len(word) == 1 and word.isdigit()


def _take_zone(words: list[str], _: Speaker, is_needed: bool) -> str:
    """The longest name wins, since "Fernando de Noronha" holds a language's code.

    A name that is also a language or a small word, as "uk" and the French "et" are, is the zone
    only if no other is named, and never in a chat of that language.
    """
    own, found = LANGUAGES[_.language], []
    own_filler, filler = own.words("time", "filler"), every_languages_words("time", "filler")
    for start, end in combinations(range(len(words) + 1), 2):
        name = " ".join(words[start:end])
        if end - start > _LONGEST_PLACE or re.search(r"(^| )[0-9]|=", name):
            continue
        language, word = find_language(name), name.lower()
        is_other = word in own_filler or (language and (language is own or not is_needed))
        if not is_other and (zones := zones_named(name, _.language)):
            doubts = (bool(language), word in filler or is_filler(word))
            found.append((doubts, start - end, start, end, zones))
    if not found:
        return ""
    _doubts, _length, start, end, zones = min(found)
    if len(zones) > 1:
        raise Refusal(
            _(
                "“{name}” is the name of several time zones. Choose one: {zones}",
                name=" ".join(words[start:end]),
                zones=", ".join(zones),
            )
        )
    if start and words[start - 1].lower() in own_filler:  # The Spanish "de Madrid" is not German.
        start -= 1
    del words[start:end]
    return zones[0]


def _days(typed: str, language: str) -> int:
    """Also when a day is cut short or has an ending: fri, пт, Fridays, пятницам, pénteken."""
    word = typed.lower().rstrip(".")
    meant, stem = option_name(word, language), option_name(word[:-1], language)
    if meant in ("weekdays", "all"):
        return EVERY_DAY if meant == "all" else WORKING_DAYS
    own, short = weekday_names(language, short=False), weekday_names(language)
    for day, english in enumerate(WEEKDAYS):
        is_near = any(
            word.startswith(name[:-1]) or (len(word) >= 3 and name.startswith(word))
            for name in (english, own[day].lower())
        )
        if is_near or english in (meant, stem) or word == short[day].lower().rstrip("."):
            return 1 << day
    return 0


def _minute(typed: str, _: Speaker) -> int:
    time = re.fullmatch(_TIME, typed.replace("-", ":"), re.IGNORECASE)
    minute = _minute_of(*time.groups()) if time else None
    if minute is None or minute >= 1440:
        raise Refusal(_("“{time}” is not a time of day. Try 09:00, 21:30 or 9am.", time=typed[:30]))
    if re.fullmatch("[1-9]|1[0-2]", typed):
        raise Refusal(
            _(
                "“{time}” could be morning or evening. Say {morning} or {evening}.",
                time=typed,
                morning=clock_time(minute % 720),
                evening=clock_time(minute % 720 + 720),
            )
        )
    return minute


def _minute_of(hours: str, minutes: str | None, mark: str | None) -> int | None:
    """Up to 24:00."""
    hour, minute = int(hours), int(minutes or 0)
    if _is_half(mark):
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + 12 * (str(mark).lower() == "pm")
    return hour * 60 + minute if minute < 60 and hour * 60 + minute <= 1440 else None


def _is_half(mark: str | None) -> bool:
    return str(mark).lower() in ("am", "pm")


def zones_named(name: str, language: str) -> list[str]:
    """None for a name that is unknown, and several for one that is ambiguous."""
    key = _key(name)
    offset = _OFFSET.fullmatch(name.lower().replace("−", "-"))
    if offset and (not offset[1] or offset[1] in offset_bases()):
        hours = offset_bases().get(offset[1], 0) + int(offset[2] + offset[3])
        sign = offset[2] if hours == 0 and not offset_bases().get(offset[1]) else f"{hours:+}"[0]
        exists = _WESTMOST <= hours <= _EASTMOST
        return [f"{USUAL_ZONE}{sign}{abs(hours):02}:{offset[4] or '00'}"] if exists else []
    if meant := [zone for zone, names in _entries("zones") if key in names.split()]:
        return meant
    zone = _by_name().get(key) or _by_local_name(language).get(key) or _of_city(name, language)
    return [zone] if zone else []


def offset_bases() -> dict[str, int]:
    """What an offset may count from, as in MSK+2, with its own hours east of Greenwich."""
    return dict(_entries("offsets"))


def short_name(zone: str) -> str:
    """Fits a button, and `zones_named` reads it back."""
    return zone.rpartition("/")[2].replace("_", " ") if zone.startswith(_CONTINENTS) else zone


def local_name(zone: str, language: str) -> str:
    """For showing only: `zones_named` reads it back in that language alone."""
    return _cities(language).get(zone) or short_name(zone)


def label_with_time(zone: str, language: str, now: float) -> str:
    """For a button: people know their zone by what its clocks show."""
    name = local_name(zone, language)
    return f"{name if len(name) <= 13 else name[:11] + '.'} {local_time(zone, now):%H:%M}"


def local_time(zone: str, now: float) -> datetime:
    return datetime.fromtimestamp(now, zone_rules(zone))


def clock_time(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def zone_rules(zone: str) -> tzinfo:
    """A zone is stored as its IANA name, or as an offset such as UTC+03:00."""
    if not zone.startswith(USUAL_ZONE):
        return ZoneInfo(zone)
    offset = zone.removeprefix(USUAL_ZONE)
    return (datetime.strptime(offset, "%z").tzinfo if offset else None) or UTC


def _entries(section: str) -> list[tuple[str, Any]]:
    tables = (language.table("time").get(section, {}) for language in LANGUAGES.values())
    return [entry for table in tables for entry in table.items()]


def _of_city(name: str, language: str) -> str | None:
    """An option that is also a city's name, as the German "Essen" is, stays an option."""
    zones = (gazetteer(code, "cities").time_zone(name) for code in dict.fromkeys((language, "en")))
    zone = next((zone for zone in zones if zone and _key(zone) in _by_name()), None)
    return (
        zone
        if zone and option_name(name, language) not in LANGUAGES["en"].table("options")
        else None
    )


@cache
def _by_name() -> dict[str, str]:
    """Two zones with one city's name are always aliases. Europe's is the one in use."""
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    return {_key(name): zone for zone in zones for name in (zone, short_name(zone))}


@cache
def _by_local_name(language: str) -> dict[str, str]:
    known = set(_by_name().values())
    return {_key(city): zone for zone, city in _cities(language).items() if zone in known}


@cache
def _cities(language: str) -> dict[str, str]:
    zones = babel.Locale.parse(speaker(language).locale).time_zones.items()
    return {zone: names["city"] for zone, names in zones if "city" in names}


def _key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    signs = "/+-" if "/" in name else "+"  # Etc/GMT-3 is not Etc/GMT+3.
    return "".join(c for c in letters if c.isalnum() or c in signs)
