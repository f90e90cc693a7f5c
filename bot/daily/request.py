"""Reads what follows /subscribe: a chat, a game, a time, a zone and a language, in any order."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from bot.chat.scene import Refusal
from bot.chat.zones import short_name, zones_named
from bot.daily.days import clock_time
from bot.locales.speaker import Speaker
from bot.store.subscriptions import Subscription
from wordlists.languages import find_language

_CHAT = re.compile(r"(?:@|(?:https?://)?t\.me/)([a-z]\w{3,31})|(-[0-9]{5,16})", re.ASCII | re.I)
_TIME = re.compile(r"([0-9]{1,2})(?:[:.hu-]?([0-9]{2}))?(?::00)?(am|pm|h|u|uhr|uur)?", re.I)
_HALF_OF_DAY = re.compile(r"(?<=[0-9])\s*(?:([ap])\.?m\b\.?|(uhr|uur)\b)", re.I)
_SPACED_OFFSET = re.compile(r"\b(utc|gmt)\s*([+−-])\s*", re.I)
_FILLERS = ("at", "in", "um", "om", "в", "time", "daily", "every", "day")


@dataclass(frozen=True, slots=True)
class Wish:
    """Whatever was not named is empty."""

    chat: str = ""
    """An @name or an id."""
    game: str = ""
    language: str = ""
    minute: int | None = None
    zone: str = ""

    def __str__(self) -> str:
        """As `read_wish` takes it. With a chat's id, it fits in a button."""
        time = "" if self.minute is None else clock_time(self.minute)
        parts = (self.chat, self.game, time, short_name(self.zone), self.language)
        return " ".join(filter(None, parts))

    def covers(self, subscription: Subscription) -> bool:
        return self.game in ("", subscription.game) and self.language in ("", subscription.language)


def read_wish(text: str, games: Collection[str], _: Speaker) -> Wish:
    text = _HALF_OF_DAY.sub(lambda half: f"{half[1]}m" if half[1] else half[2], text)
    text = _SPACED_OFFSET.sub(r"\1\2", text)
    named: dict[str, str] = {}
    rest = []
    for word in text.replace(",", " ").rstrip(".!").split():
        if not (part := _recognise(word, games)):
            rest.append(word)
        elif named.setdefault(*part) != part[1]:
            one, other = named[part[0]][:30], part[1][:30]
            raise Refusal(_("Choose either “{one}” or “{other}”.", one=one, other=other))
    time = named.pop("time", None)
    place = " ".join(word for word in rest if word.lower() not in _FILLERS)
    return Wish(
        **named,
        minute=None if time is None else _minute(time, _),
        zone=place and _zone(place, games, _),
    )


def _recognise(word: str, games: Collection[str]) -> tuple[str, str] | None:
    if chat := _CHAT.fullmatch(word):
        return "chat", chat[2] or f"@{chat[1]}"
    if word.lower() in games:
        return "game", word.lower()
    if language := find_language(word):
        return "language", language.code
    return ("time", word) if word[0].isdigit() else None


def _minute(text: str, _: Speaker) -> int:
    if match := _TIME.fullmatch(text):
        hour, minutes, suffix = int(match[1]), int(match[2] or 0), (match[3] or "").lower()
        if not (match[2] or suffix) and 1 <= hour <= 12 and text[0] != "0":
            morning, evening = clock_time(hour % 12 * 60), clock_time(hour % 12 * 60 + 720)
            raise Refusal(
                _(
                    "“{time}” could be morning or evening. Say {morning} or {evening}.",
                    time=text,
                    morning=morning,
                    evening=evening,
                )
            )
        if suffix in ("am", "pm"):
            hour = hour % 12 + 12 * (suffix == "pm") if 1 <= hour <= 12 else 24
        if hour < 24 and minutes < 60:
            return hour * 60 + minutes
    raise Refusal(_("“{time}” is not a time of day. Try 09:00, 21:30 or 9am.", time=text[:30]))


def _zone(name: str, games: Collection[str], _: Speaker) -> str:
    zones = zones_named(name, _.language)
    if len(zones) > 1:
        raise Refusal(
            _(
                "“{name}” is the name of several time zones. Choose one: {zones}",
                name=name,
                zones=", ".join(zones),
            )
        )
    if not zones:
        raise Refusal(
            _(
                "I don’t know “{name}” as a time zone, a language or a daily game ({games}). "
                "For the zone, name its main city or an offset: Berlin, America/Chicago, UTC+3.",
                name=name[:40],
                games=", ".join(games),
            )
        )
    return zones[0]
