"""Asks, with buttons, for what a /subscribe left out. Each button holds the answers so far."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat import questions
from bot.chat.routes import INSTALLED
from bot.chat.scene import Scene
from bot.chat.zones import OFFERED_ZONES, label_with_time
from bot.daily import days
from bot.daily.buttons import Subscribe
from bot.daily.puzzles import daily_games
from bot.daily.target import Target
from bot.daily.wishes import Wish
from bot.locales.speaker import paragraphs
from bot.messages import Button, in_rows
from bot.stats.buttons import PlanWeekly
from bot.store import subscriptions
from bot.store.weekly_plans import NIGHT
from wordlists.languages import LANGUAGES

HOURS = (0, 6, 7, 8, 9, 10, 12, 15, 18, 19, 20, 21)
LISTENER = "wish"

Step = tuple[Markup, dict[str, Wish], int]
"""A question, the wish that each answer leads to, and the answers to a row."""


def ask_where(scene: Scene, channels: list[Target]) -> None:
    _ = scene._
    rows = [[Subscribe(str(each.place.chat)).button(f"📣 {each.title}")] for each in channels]
    scene.menu(
        paragraphs(
            _("🔔 Who shall get a puzzle every day?"),
            _("For a channel, add me there as an admin and send me /subscribe @yourchannel."),
        ),
        [*rows, [Subscribe("me").button(_("👤 Just me"))]],
    )


async def ask(scene: Scene, wish: Wish, target: Target) -> None:
    _ = scene._
    asked, answers, width = _next_step(scene, wish, target)
    if target.kind == "private":
        heading = _("🔔 <b>A daily reminder for you</b>")
    else:
        heading = _("🔔 <b>A daily puzzle for {chat}</b>", chat=target.title)
    for_channel = _("For a channel, add me there as an admin and send me /subscribe @yourchannel.")
    tip = for_channel if target.kind == "private" and not wish.game else None
    buttons = [_button(label, answer) for label, answer in answers.items()]
    rows = in_rows(buttons, width)
    if target.kind == "group" and not scene.private and not wish.game:
        rows.append([PlanWeekly(NIGHT).button(_("🌙 A weekly game night"))])
    scene.menu(paragraphs(heading, asked, tip), rows)
    questions.ask(scene, LISTENER, wish.packed())


def offered_zones(scene: Scene, chat: int) -> dict[str, str]:
    """By label. Those that this chat or this person already uses come first."""
    db, here = scene.db, scene.place.chat
    known = [*subscriptions.of_chat(db, chat), *subscriptions.of_chat(db, here)]
    known += subscriptions.made_elsewhere_by(db, here)
    zones = [*dict.fromkeys(each.zone for each in known)][:2]
    language = scene.chat.language
    return {label_with_time(zone, language, scene.now): zone for zone in (*zones, *OFFERED_ZONES)}


def _button(label: str, wish: Wish) -> Button:
    """With many options, a zone's long name does not fit. It is then asked for again."""
    return Subscribe((wish if wish.fits_a_button else replace(wish, zone="")).packed()).button(
        label
    )


def _next_step(scene: Scene, wish: Wish, target: Target) -> Step:
    _ = scene._
    if not wish.game:
        games = daily_games(INSTALLED).values()
        answers = {f"{g.emoji} {_.plain(g.title)}": replace(wish, game=g.name) for g in games}
        return _("Which game?"), answers, 2
    if wish.minute is None and not wish.language:
        languages = LANGUAGES.values()
        answers = {
            f"{each.flag} {each.name}": replace(wish, language=each.code) for each in languages
        }
        return _("In which language?"), answers, 2
    if wish.minute is None:
        answers = {days.clock_time(hour * 60): replace(wish, minute=hour * 60) for hour in HOURS}
        if scene.private:
            return _("At what time? Tap one, or type your own, like 08:30."), answers, 4
        example = _command(replace(wish, minute=8 * 60 + 30))
        return _("At what time? For another, send one like {example}", example=example), answers, 4
    zones = offered_zones(scene, target.place.chat).items()
    answers = {label: replace(wish, zone=zone) for label, zone in zones}
    if scene.private:
        asked = _("In which time zone? Each shows its time now. Or type a big city, or UTC+3.")
    else:
        asked = _(
            "In which time zone? Each shows its time now. For another, name its main city or an "
            "offset: {example}",
            example=_command(replace(wish, zone="Asia/Tokyo")),
        )
    return asked, answers, 2


def _command(wish: Wish) -> Markup:
    return Markup("<code>/subscribe {}</code>").format(wish.packed())
