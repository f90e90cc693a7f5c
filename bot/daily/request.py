"""Reads what follows /subscribe: a chat, a game, a time, a zone and more, in any order."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from bot.chat.options import BUILT_IN
from bot.chat.scene import Refusal
from bot.chat.zones import with_offsets_joined, zones_named
from bot.daily.days import clock_time
from bot.daily.wishes import Wish, unpacked
from bot.locales.option_words import option_name, option_word
from bot.locales.speaker import Speaker, lines
from bot.store.subscriptions import EVERY_DAY
from wordlists.languages import LANGUAGES, find_language

__all__ = ["Wish", "read_wish"]

_CHAT = re.compile(r"(?:@|(?:https?://)?t\.me/)([a-z]\w{3,31})|(-[0-9]{5,16})", re.ASCII | re.I)
_TIME = re.compile(r"([0-9]{1,2})(?:[:.hu-]?([0-9]{2}))?(?::00)?(am|pm|h|u|uhr|uur|-kor)?", re.I)
_HALF_OF_DAY = re.compile(r"(?<=[0-9])\s*(?:([ap])\.?m\b\.?|(uhr|uur)\b)", re.I)
_FILLERS = (
    *("at", "in", "on", "and", "time", "daily", "every", "day", "me", "mode"),
    *("в", "во", "по", "и", "каждый", "день", "ежедневно", "время", "времени"),
    *("um", "am", "und", "jeden", "tag", "täglich"),
    *("om", "op", "elke", "dag", "dagelijks", "minden", "nap", "naponta", "és"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS = {
    **{name: 1 << at for at, day in enumerate(_WEEKDAYS) for name in (day, day + "s", day[:3])},
    "weekdays": 0b0011111,
    "all": EVERY_DAY,
}
_FLAGS = {"hard": "hard", "ordered": "in_order", "normal": "plain"}
_SHOWN = ("animals", "food", "easy", "pack", "ordered", "letters", "hard", "weekdays", "post")
_MOST_WORDS, _LONGEST_PLACE = 40, 4


def read_wish(text: str, games: Collection[str], _: Speaker) -> Wish:
    text = _HALF_OF_DAY.sub(lambda half: f"{half[1]}m" if half[1] else half[2], text)
    text = with_offsets_joined(text)
    words = re.sub("[,=]", " ", text).rstrip(".!").split()[:_MOST_WORDS]
    named: dict[str, Any] = {}

    def note(part: str, value: Any) -> None:
        if part == "weekdays":
            named[part] = named.get(part, 0) | value
        elif named.setdefault(part, value) != value:
            one, other = str(named[part])[:30], str(value)[:30]
            raise Refusal(_("Choose either “{one}” or “{other}”.", one=one, other=other))

    for part, value in _take_pairs(words, _):
        note(part, value)
    # A place comes first, since "Fernando de Noronha" holds a language's code.
    if span := next((span for span in _places(words, _) if span.stop - span.start > 1), None):
        words[span] = [" ".join(words[span])]
    rest = []
    for word in words:
        if word[0].isdigit() and len(word) == 1 and sum(w[0].isdigit() for w in words) > 1:
            note("length", int(word))
        elif parts := _recognise(word, games):
            for part, value in parts.items():
                note(part, value)
        elif word.lower() not in _FILLERS:
            rest.append(word)
    time = named.pop("time", None)
    return Wish(
        **named,
        minute=None if time is None else _minute(time, _),
        zone=_zone(rest, games, _) if rest else "",
    )


def _take_pairs(words: list[str], _: Speaker) -> Iterator[tuple[str, Any]]:
    """Removes the options that have a value first, so that a pack may be called "hard" or "de"."""
    for key in ("pack", "post", "letters"):
        at = next((at for at, word in enumerate(words) if option_name(word) == key), None)
        if at is None:
            continue
        value = "".join(words[at + 1 : at + 2]).strip("\"'“”«»„").lower()
        if key == "letters" and not _is_length(value) and at and _is_length(words[at - 1]):
            at, value = at - 1, words[at - 1]
        del words[at : at + 2]
        if key == "pack" and value:
            yield "pack", option_name(value) if option_name(value) in BUILT_IN else value
        elif key == "post" and (language := find_language(option_name(value))):
            yield "post_language", language.code
        elif key == "letters" and _is_length(value):
            yield "length", int(value)
        else:
            example = {"pack": "animals", "post": "de", "letters": "6"}[key]
            form = f"{option_word(_.language, key)}={option_word(_.language, example)}"
            raise Refusal(_("Write that option like this: {example}", example=form))


def _is_length(word: str) -> bool:
    return bool(re.fullmatch("[1-9]", word))


def _places(words: list[str], _: Speaker) -> Iterator[slice]:
    """The runs of words that name a zone, the longest first. A time is never part of one."""
    for size in range(min(len(words), _LONGEST_PLACE), 0, -1):
        for at in range(len(words) - size + 1):
            run = words[at : at + size]
            if not any(word[0].isdigit() for word in run) and zones_named(
                " ".join(run), _.language
            ):
                yield slice(at, at + size)


def _recognise(word: str, games: Collection[str]) -> dict[str, Any]:
    name = option_name(word)
    if chat := _CHAT.fullmatch(word):
        return {"chat": chat[2] or f"@{chat[1]}"}
    if name in games:
        return {"game": name}
    if language := find_language(word) or find_language(name):
        return {"language": language.code}
    if name in BUILT_IN:
        return {"pack": name}
    if name in _FLAGS:
        return {_FLAGS[name]: True}
    if name in _DAYS:
        return {"weekdays": _DAYS[name]}
    return {"time": word} if word[0].isdigit() else unpacked(word)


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


def _zone(words: list[str], games: Collection[str], _: Speaker) -> str:
    name = " ".join(words)
    zones = zones_named(name, _.language)
    if len(zones) > 1:
        raise Refusal(
            _(
                "“{name}” is the name of several time zones. Choose one: {zones}",
                name=name,
                zones=", ".join(zones),
            )
        )
    if not zones and (span := next(_places(words, _), None)):
        stray = [*words[: span.start], *words[span.stop :]][0]
        valid = [*games, *LANGUAGES, *(option_word(_.language, word) for word in _SHOWN)]
        raise Refusal(
            lines(
                _("I don’t know the option “{option}” here.", option=stray[:30]),
                _("You can use: {options}", options=" · ".join(valid)),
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
