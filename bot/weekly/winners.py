"""The weekly post that crowns a group's winner."""

from datetime import date

from bot.chat.house_rules import time_zone
from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.chat.zones import zone_rules
from bot.locales.speaker import bold, joined, lines, paragraphs
from bot.messages import Message, keyboard
from bot.stats import leaderboard
from bot.stats.buttons import ShowTop
from bot.stats.dates import week_dates
from bot.store import bans, crowns, standings
from bot.store.periods import LAST_WEEK, days_of, midnight
from bot.store.standings import ALL_GAMES, Board, Standing
from bot.weekly import schedule
from bot.weekly.schedule import WINNERS_DUE, Occasion

routes = Routes()

SHOWN = 5


@routes.note(WINNERS_DUE)
async def crown(scene: Scene, note: Occasion) -> None:
    """The post, the crowns and the next timer commit together, so a week is crowned once."""
    if not (plan := schedule.awaiting(scene, note)):
        return
    due = schedule.times_around(plan, scene.now)[0]
    monday, next_monday = days_of(LAST_WEEK, due, zone_rules(plan.zone))
    # The points are those of /top last week, whose zone is the chat's and may lie further west.
    zone = zone_rules(time_zone(scene))
    week_end = midnight(next_monday, zone)
    if scene.now < week_end:
        key = f"{WINNERS_DUE}/{plan.token}"
        scene.schedule(key, week_end, WINNERS_DUE, token=plan.token, due=note.due)
        return
    schedule.await_next(scene, plan)
    chat, week = plan.chat_id, monday.toordinal()
    if week <= crowns.latest_week(scene.db, chat) or bans.is_banned(scene.db, chat):
        return
    board = Board(chat, ALL_GAMES, LAST_WEEK, zone)
    if players := await standings.leaders(scene.db, board, week_end, -1):
        scene.write(*crowns.award(chat, week, (one.user for one in players if one.rank == 1)))
        _post(scene, monday, players)


@routes.fallback(WINNERS_DUE)
async def skip_week(scene: Scene, note: Occasion) -> None:
    """A post that fails must not take all later weeks with it."""
    if plan := schedule.awaiting(scene, note):
        schedule.await_next(scene, plan)


def _post(scene: Scene, monday: date, players: list[Standing]) -> None:
    _ = scene._
    winners = [player.name or _.plain("Someone") for player in players if player.rank == 1]
    more = f"+{len(winners) - SHOWN}" if len(winners) > SHOWN else None
    names = joined(", ", [*map(bold, winners[:SHOWN]), more])
    if len(winners) == 1:
        verdict = _("👑 {name} wins the week!", name=names)
    else:
        verdict = _("👑 {names} share the week’s crown!", names=names)
    text = paragraphs(
        lines(verdict, week_dates(monday, _.language)),
        lines(*(leaderboard.row(scene, player) for player in players[:SHOWN])),
        _("A new week is on. Who’s next?"),
    )
    buttons = keyboard([[ShowTop().button(_("🏆 Leaderboard"))]])
    scene.send(Message(scene.place, text, buttons, broadcast=True))
