"""Asks, with buttons, for what a /subscribe left out. Each button holds the answers so far."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.scene import Scene
from bot.chat.zones import OFFERED_ZONES, label_with_time
from bot.daily import days
from bot.daily.buttons import Subscribe
from bot.daily.puzzles import daily_games
from bot.daily.request import Wish
from bot.daily.target import Target
from bot.locales.speaker import paragraphs
from bot.messages import in_rows
from wordlists.languages import LANGUAGES

_HOURS = (0, 6, 7, 8, 9, 10, 12, 15, 18, 19, 20, 21)

Step = tuple[Markup, dict[str, Wish], int]
"""A question, the wish that each answer leads to, and the answers to a row."""


def ask(scene: Scene, wish: Wish, target: Target) -> None:
    _ = scene._
    question, answers, width = _next_step(scene, wish)
    buttons = [Subscribe(str(answer)).button(label) for label, answer in answers.items()]
    if target.kind == "private":
        heading = _("🔔 <b>A daily reminder for you</b>")
    else:
        heading = _("🔔 <b>A daily puzzle for {chat}</b>", chat=target.title)
    for_channel = _("For a channel, add me there as an admin and send me /subscribe @yourchannel.")
    tip = for_channel if target.kind == "private" and not wish.game else None
    scene.menu(paragraphs(heading, question, tip), in_rows(buttons, width))


def _next_step(scene: Scene, wish: Wish) -> Step:
    _ = scene._
    if not wish.game:
        games = daily_games(scene.world.routes).values()
        answers = {f"{g.emoji} {_.plain(g.title)}": replace(wish, game=g.name) for g in games}
        return _("Which game?"), answers, 2
    if wish.minute is None and not wish.language:
        languages = LANGUAGES.values()
        answers = {
            f"{each.flag} {each.name}": replace(wish, language=each.code) for each in languages
        }
        return _("In which language?"), answers, 2
    if wish.minute is None:
        answers = {days.clock_time(hour * 60): replace(wish, minute=hour * 60) for hour in _HOURS}
        example = _command(replace(wish, minute=8 * 60 + 30))
        return _("At what time? For another, send one like {example}", example=example), answers, 4
    answers = {
        label_with_time(zone, scene.chat.language, scene.now): replace(wish, zone=zone)
        for zone in OFFERED_ZONES
    }
    question = _(
        "In which time zone? Each shows its time now. For another, name its main city or an "
        "offset: {example}",
        example=_command(replace(wish, zone="Asia/Tokyo")),
    )
    return question, answers, 2


def _command(wish: Wish) -> Markup:
    return Markup("<code>/subscribe {}</code>").format(str(wish))
