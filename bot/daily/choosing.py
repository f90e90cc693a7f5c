"""Applies what an admin taps or types in a subscription's settings."""

from dataclasses import asdict, replace
from typing import Any

from bot.chat.buttons import whole_number
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.zones import zones_named
from bot.daily import drafting, pack_choice, panel
from bot.daily.buttons import Choose
from bot.daily.notes import ORDERED
from bot.daily.pack_choice import Chosen
from bot.daily.request import read_wish
from bot.daily.target import managed_subscription
from bot.store import subscriptions
from bot.store.subscriptions import EVERY_DAY, Subscription
from wordlists.languages import LANGUAGES

routes = Routes()

_NUMBERS = {
    **dict.fromkeys(("hard", "in_order", "weekly", "link_in_caption"), range(2)),
    "length": range(panel.LENGTHS.stop),
    "minute": range(24 * 60),
    "weekdays": range(EVERY_DAY + 1),
}
_STAYS_ON = {
    **dict.fromkeys(("pack", "length", "hard", "in_order"), "words"),
    **dict.fromkeys(("language", "post_language"), "language"),
    "weekdays": "days",
}
"""The page that follows a choice, where several may be made in a row."""


@routes.button(Choose)
async def choose(scene: Scene, pressed: Choose) -> None:
    value = _value(pressed)
    if value is None or not scene.private:
        raise Refusal(scene._("That button is out of date."))
    await _change(scene, pressed.token, **{pressed.setting: value})


def _value(pressed: Choose) -> str | int | None:
    """None for one that no button of ours carries."""
    setting, text = pressed.setting, pressed.value
    if setting in _NUMBERS:
        number = whole_number(text)
        return number if number is not None and number in _NUMBERS[setting] else None
    if setting == "zone":
        return next(iter(zones_named(text, "en")), None)
    is_language = setting in ("language", "post_language") and text in LANGUAGES
    return text if is_language or setting == "pack" or (setting, text) == ("line", "") else None


async def _hear_time(scene: Scene, token: str, answer: str) -> None:
    wish = read_wish(answer, (), scene._)
    named = {"minute": wish.minute, "zone": wish.zone or None}
    if not (changes := {key: value for key, value in named.items() if value is not None}):
        raise Refusal(scene._("At what time? Tap one, or type your own, like 08:30."))
    await _change(scene, token, **changes)


async def _hear_line(scene: Scene, token: str, answer: str) -> None:
    line = " ".join(answer.split())
    if len(line) > panel.LONGEST_LINE:
        raise Refusal(
            scene._(
                "That is too long: {length} characters, and {most} fit.",
                length=len(line),
                most=panel.LONGEST_LINE,
            )
        )
    await _change(scene, token, line=line)


routes.answers.update(time=_hear_time, line=_hear_line)


async def _change(scene: Scene, token: str, **changes: Any) -> None:
    old, target = await managed_subscription(scene, token)
    wanted = replace(old, **changes, user_id=old.user_id or scene.place.chat)
    if old.chat_id != scene.place.chat:
        wanted = replace(wanted, title=target.title, username=target.username)
    page = _STAYS_ON.get(next(iter(changes)), "")
    if not wanted.weekdays:
        raise Refusal(scene._("Keep at least one day."))
    chosen = None
    if "pack" in changes and wanted.pack:
        chosen = pack_choice.find(scene.db, scene._, old.chat_id, scene.place.chat, wanted.pack)
        language = chosen.stored.language if chosen.stored else old.language
        wanted = replace(wanted, pack=chosen.name, language=language)
    if wanted.language != old.language:
        wanted = _in_new_language(scene, old, wanted, chosen)
    if changes.keys() & {"pack", "length", "hard", "language"}:
        wanted = _playable(scene, wanted, chosen, may_drop_length="length" not in changes)
    wanted = drafting.settled(scene.db, wanted, scene.now)
    pack_choice.hand_over(scene, chosen, wanted.place)
    scene.tell(wanted.place, ORDERED, **asdict(wanted))
    await panel.show(scene, wanted, page)


def _in_new_language(
    scene: Scene, old: Subscription, wanted: Subscription, chosen: Chosen | None
) -> Subscription:
    """The post stays in the language that its readers know. A pack in the old one is dropped."""
    other = subscriptions.find_like(scene.db, wanted)
    if other and other.state != "ended":
        raise Refusal(scene._("That chat already gets this game in that language."))
    keeps_pack = chosen or wanted.pack in pack_choice.THEMES
    return replace(wanted, post_language=old.spoken, pack=wanted.pack if keeps_pack else "")


def _playable(
    scene: Scene, wanted: Subscription, chosen: Chosen | None, *, may_drop_length: bool
) -> Subscription:
    db, games = scene.db, INSTALLED
    if may_drop_length and not pack_choice.is_playable(db, games, wanted, chosen):
        wanted = replace(wanted, length=0)
    pack_choice.require_playable(db, games, scene._, wanted, chosen)
    return wanted
