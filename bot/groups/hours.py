"""A group's playing hours and time zone: by buttons in /settings, or typed after /hours."""

import re

from markupsafe import Markup

from bot.chat.buttons import ChangeSetting
from bot.chat.house_rules import playing_hours, time_zone
from bot.chat.options import FILLERS
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.setting_types import Setting
from bot.chat.zones import OFFERED_ZONES, clock_time, label_with_time, zones_named
from bot.locales.option_words import option_name
from bot.locales.speaker import lines, paragraphs
from bot.messages import Keyboard, in_rows
from bot.store import chats

routes = Routes()

_SUFFIX = r"\s*([ap])\.?m\b\.?|\s*(?:uhr|uur)|-?(?:t[óő]l|ig)"
_TIME = rf"([01]?[0-9]|2[0-4])(?:[:.]([0-5][0-9]))?(?:{_SUFFIX})?"
_UNTIL = r"(?:[-–—]|to|till|until|bis|tot|до|(?<=t[óő]l))"
_SPAN = re.compile(rf"(?<![\w+:-]){_TIME}\s*{_UNTIL}\s*{_TIME}(?![\w:])", re.IGNORECASE)
_ALWAYS, _ZONES = "always", "zones"


class Hours(Setting):
    """Its buttons carry a first hour ("18"), then a span ("18-23"), or a time zone."""

    def describe(self, scene: Scene) -> Markup | None:
        return _summary(scene) if scene.chat.preferences.hours else None

    def buttons(self, scene: Scene) -> Keyboard:
        return (
            []
            if scene.private
            else [[ChangeSetting(self.name).button(scene._("🕒 Playing hours"))]]
        )

    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        if scene.private:
            return {}
        if span := _SPAN.fullmatch(value):
            return {"hours": _minutes(span)}
        return (
            {"zone": value}
            if value in OFFERED_ZONES
            else {"hours": None}
            if value == _ALWAYS
            else {}
        )

    def page(self, scene: Scene, value: str) -> tuple[Markup, Keyboard] | None:
        _, language = scene._, scene.chat.language
        lacks_zone = _SPAN.fullmatch(value) and not chats.time_zone(scene.db, scene.chat)
        if value == _ZONES or lacks_zone:
            zones = {zone: label_with_time(zone, language, scene.now) for zone in OFFERED_ZONES}
            question = _("Which time zone is this group in? Each shows its time now.")
            return paragraphs(question, _example(scene)), self._rows(zones, 2)
        if value in map(str, range(24)):
            later = [(int(value) + hours) % 24 for hours in range(1, 24)]
            ends = {f"{value}-{hour}": clock_time(hour * 60) for hour in later}
            return _("🕒 And until when?"), self._rows(ends, 4)
        if value:
            return None
        starts = {str(hour): clock_time(hour * 60) for hour in range(24)}
        others = {
            _ALWAYS: _.plain("At any time"),
            _ZONES: f"🌍 {label_with_time(time_zone(scene), language, scene.now)}",
        }
        text = paragraphs(lines(_summary(scene), _("From when may games start?")), _example(scene))
        return text, [*self._rows(starts, 4), *self._rows(others, 1)]

    def _rows(self, labels: dict[str, str], width: int) -> Keyboard:
        buttons = (ChangeSetting(self.name, key).button(label) for key, label in labels.items())
        return in_rows(buttons, width)


routes.setting(Hours("hours", groups_only=True))


@routes.command("hours", kinds=("group",))
async def set_hours(scene: Scene, text: str) -> None:
    """A span, a time zone or both."""
    await scene.require_admin()
    text = "0-24" if option_name(text) == "off" else text
    span, words = _SPAN.search(text), _SPAN.sub(" ", text, count=1).split()
    place = " ".join(word for word in words if word.lower() not in FILLERS).strip(" ,.")
    zones = zones_named(place, scene.chat.language) if place else []
    if place and len(zones) != 1:
        unknown = scene._("I can’t read “{text}” as hours or as one time zone.", text=place[:40])
        raise Refusal(lines(unknown, _example(scene)))
    if span:
        scene.change_preferences(hours=_minutes(span))
    if zones:
        scene.change_preferences(zone=zones[0])
    clock = label_with_time(time_zone(scene), scene.chat.language, scene.now)
    scene.say(lines(_summary(scene), f"🌍 {clock}", None if text else _example(scene)))


def _minutes(span: re.Match[str]) -> tuple[int, int] | None:
    """None for the whole day."""
    start, end = _minute(*span.groups()[:3]), _minute(*span.groups()[3:])
    if span[6] and not span[3] and int(span[1]) <= 12:  # As in 6-11pm: the shorter span is meant.
        start = (end - ((end - start) % 720 or 720)) % 1440
    return None if start == end else (start, end)


def _minute(hour: str, minute: str | None, half: str | None) -> int:
    hours = int(hour)
    if half and hours <= 12:
        hours = hours % 12 + 12 * (half.lower() == "p")
    return (hours * 60 + int(minute or 0)) % 1440


def _summary(scene: Scene) -> Markup:
    if not scene.chat.preferences.hours:
        return scene._("🕒 Games may start at any time.")
    return scene._("🕒 Games start here only during {hours}.", hours=playing_hours(scene))


def _example(scene: Scene) -> Markup:
    return scene._("You can also type it: <code>/hours 18:30-23:00 Berlin</code>")
