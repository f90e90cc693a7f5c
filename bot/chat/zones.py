"""Time zones, as people name them, and the time in them."""

import re
import unicodedata
from datetime import UTC, datetime, tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import babel

from bot.locales.option_words import option_name
from bot.locales.speaker import speaker
from wordlists.languages import LANGUAGES
from wordlists.places import gazetteer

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
