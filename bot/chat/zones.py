"""Time zones, as people name them, and the time in them."""

import re
import unicodedata
from datetime import UTC, datetime, tzinfo
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

import babel

from bot.locales.option_words import option_name, option_table
from wordlists.cache import cached_json
from wordlists.places import gazetteer

USUAL_ZONE = "UTC"
OFFERED_ZONES = (
    *("Europe/London", "Europe/Amsterdam", "Europe/Berlin", "Europe/Budapest", "Europe/Kyiv"),
    *("Europe/Moscow", "Asia/Yekaterinburg", "Asia/Kolkata", "Australia/Sydney"),
    *("America/New_York", "America/Los_Angeles", USUAL_ZONE),
)

_CONTINENTS = (
    *("Africa/", "America/", "Antarctica/", "Asia/", "Atlantic/"),
    *("Australia/", "Europe/", "Indian/", "Pacific/"),
)
_OFFSET = re.compile(r"(utc|gmt|msk|мск)?([+-])([0-9]{1,2})(?:[:.]?(00|30|45))?")
_SPACED_OFFSET = re.compile(r"\b(utc|gmt|msk|мск)\s*([+−-])\s*", re.I)
_WESTMOST, _EASTMOST = -12, 14
_MOSCOW = 3
# Someone who says EST in July means New York's clocks, not a fixed offset.
_NICKNAMES = {
    USUAL_ZONE: "utc gmt",
    "Europe/Berlin": "cet cest mez mesz",
    "Europe/London": "bst uk",
    "Europe/Moscow": "msk мск москве московскому московское",
    "Europe/Athens": "eet eest",
    "America/New_York": "est edt et",
    "America/Chicago": "cst cdt ct",
    "America/Denver": "mst mdt mt",
    "America/Los_Angeles": "pst pdt pt",
    "Asia/Shanghai": "cst beijing",
    "Asia/Kolkata": "ist delhi mumbai",
    "Asia/Jerusalem": "ist",
    "Europe/Dublin": "ist",
    "Asia/Tokyo": "jst",
}


def zones_named(name: str, language: str) -> list[str]:
    """None for a name that is unknown, and several for one that is ambiguous."""
    key = _key(name)
    if offset := _OFFSET.fullmatch(name.lower().replace(" ", "").replace("−", "-")):
        base, sign, hours, minutes = offset[1], offset[2], int(offset[3]), offset[4] or "00"
        if base in ("msk", "мск"):  # Russia counts its zones from Moscow's.
            sign, hours = "+", _MOSCOW + int(f"{sign}{hours}")
        exists = hours >= 0 and _WESTMOST <= int(f"{sign}{hours}") <= _EASTMOST
        return [f"{USUAL_ZONE}{sign}{hours:02}:{minutes}"] if exists else []
    if meant := [zone for zone, names in _NICKNAMES.items() if key in names.split()]:
        return meant
    zone = _by_name().get(key) or _by_local_name(language).get(key) or _of_city(name, language)
    return [zone] if zone else []


def with_offsets_joined(text: str) -> str:
    """Makes one word of "UTC + 3", before a command is split into words."""
    return _SPACED_OFFSET.sub(r"\1\2", text)


def short_name(zone: str) -> str:
    """Fits a button, and `zones_named` reads it back."""
    return zone.rpartition("/")[2].replace("_", " ") if zone.startswith(_CONTINENTS) else zone


def local_name(zone: str, language: str) -> str:
    """For showing only: `zones_named` reads it back in that language alone."""
    return _cities(language).get(zone) or short_name(zone)


def label_with_time(zone: str, language: str, now: float) -> str:
    """For a button: people know their zone by what its clocks show."""
    return f"{local_name(zone, language)} {local_time(zone, now):%H:%M}"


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


def _of_city(name: str, language: str) -> str | None:
    """An option that is also a city's name, as the German "Essen" is, stays an option."""
    zones = (gazetteer(code, "cities").time_zone(name) for code in dict.fromkeys((language, "en")))
    zone = next((zone for zone in zones if zone and _key(zone) in _by_name()), None)
    return zone if zone and option_name(name) not in option_table() else None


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
    """From the cache, which spares the time and the megabytes of loading Babel's locale."""
    data = Path(babel.__file__).with_name("locale-data")
    sources = [Path(__file__), data / "root.dat", data / f"{language}.dat"]
    return cached_json(f"{language}-zones", sources, lambda: _cities_in_babel(language))


def _cities_in_babel(language: str) -> dict[str, str]:
    zones = babel.Locale(language).time_zones.items()
    return {zone: names["city"] for zone, names in zones if "city" in names}


def _key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    signs = "/+-" if "/" in name else "+"  # Etc/GMT-3 is not Etc/GMT+3.
    return "".join(c for c in letters if c.isalnum() or c in signs)
