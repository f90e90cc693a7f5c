"""What a group has every week: a game night, and a post that crowns its winner."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Any

from bot.chat.game_steps import end, open_game, time_zone
from bot.chat.options import Options
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Outcome, Postscript, Table
from bot.chat.times import USUAL_ZONE, zone_rules
from bot.events import NoteType
from bot.locales.speaker import bold, joined, lines, paragraphs
from bot.messages import Message, keyboard
from bot.schedules import reminders, timing, wording
from bot.schedules.signals import NIGHT_DUE, NIGHT_NEAR, WINNERS_DUE, About, Occasion, Resume
from bot.stats import scores
from bot.stats.scores import ShowTop, week_dates
from bot.store import access, chats, games, results, subscriptions
from bot.store.results import ALL_GAMES, LAST_WEEK, Board, Standing, days_of, midnight
from bot.store.subscriptions import NIGHT, WINNERS, Choices, Subscription
from bot.store.upkeep import posted_until

routes = Routes()

ORIGIN = "weekly"
LATEST_SECONDS = 3600
"""After an outage, a lobby that would be later than this is not opened."""
IDLE_SECONDS, WAIT_SECONDS, RETRY_SECONDS = 300, 600, 15
MOST_LAPSES = 3
WINNERS_SHOWN = 5


@dataclass(frozen=True, kw_only=True)
class Opening(Occasion):
    waiting_since: float = 0
    """When another game was first found in the way."""


@dataclass(frozen=True, kw_only=True)
class NightOver(About):
    played: bool


OPEN = NoteType("weekly_night_open", Opening)
NIGHT_OVER = NoteType("weekly_night_over", NightOver)


async def completed(scene: Scene, choices: Choices, is_new: bool) -> Choices:
    """Checks a wish for something weekly, and adds what need not be asked.

    What /night would refuse is refused now, and not on the evening.
    """
    _, game = scene._, choices.get("game", "")
    require_one_day(scene, game, choices.get("weekdays", 1))
    if game not in (NIGHT, WINNERS) or not is_new:
        return choices
    if scene.private:
        raise Refusal(_("That works in a group."))
    allowed, zone = scene.chat.preferences.topics, chats.time_zone(scene.db, scene.chat)
    if game == NIGHT and allowed and max(scene.place.topic, 0) not in allowed:
        raise Refusal(_("Games are played in another topic here. Admins choose it in /settings."))
    try:
        options, _programme = await _read_options(scene, game, choices.get("options", ""))
    except Refusal as refusal:
        raise Refusal(paragraphs(refusal.reason, _example(scene, game))) from None
    usual: Choices = {"zone": zone} if zone else {}
    if game == WINNERS:
        usual = {"weekdays": 1, "minute": 9 * 60, "zone": zone or USUAL_ZONE}
    when = {key: choices[key] for key in ("game", "weekdays", "minute", "zone") if key in choices}
    return usual | when | {"options": str(options)}


async def _read_options(scene: Scene, game: str, text: str) -> tuple[Options, Any]:
    """With the night's programme. A weekly winner has no options."""
    night, options = INSTALLED.listed_games[NIGHT], Options(scene, text)
    programme = night.read_options(scene, options) if game == NIGHT else None
    options.finish()
    if game == NIGHT:
        await night.require_playable(scene, programme)
    return options, programme


def require_one_day(scene: Scene, game: str, weekdays: int) -> None:
    if game in (NIGHT, WINNERS) and weekdays.bit_count() != 1:
        raise Refusal(_example(scene, game))


def _example(scene: Scene, game: str) -> str:
    _ = scene._
    return lines(
        _("Name a day, a time, and your time zone’s main city or offset:"),
        _("<code>/subscribe night friday 20:00 Berlin</code>")
        if game == NIGHT
        else _("<code>/subscribe winners monday 09:00 Berlin</code>"),
    )


def adopt_zone(scene: Scene, plan: Subscription) -> None:
    """A group without a zone takes this one, unless its playing hours, in UTC, would shift."""
    has_none = not (chats.time_zone(scene.db, scene.chat) or scene.chat.preferences.hours)
    if has_none and not (plan.is_puzzle or scene.private or plan.zone == USUAL_ZONE):
        scene.change_preferences(zone=plan.zone)


def _awaiting(scene: Scene, occasion: Occasion) -> Subscription | None:
    """None if it has been moved, paused or stopped since the timer was set."""
    plan = subscriptions.find(scene.db, occasion.token)
    is_due = plan and timing.next_turn(plan, occasion.due - 1)[1] == occasion.due
    return plan if plan and is_due and plan.state == "active" else None


def _is_silenced(scene: Scene, due: float) -> bool:
    """In a banned group, or if it may have happened before the database was restored."""
    return access.is_banned(scene.db, scene.place.chat) or due <= posted_until(scene.db)


@routes.note(NIGHT_NEAR)
async def announce(scene: Scene, note: Occasion) -> None:
    _, plan = scene._, _awaiting(scene, note)
    if not plan or scene.now >= note.due or _is_silenced(scene, note.due - timing.NIGHT_NOTICE):
        return
    text = _.plural(
        "🌙 Game night starts in {n} minute!",
        "🌙 Game night starts in {n} minutes!",
        math.ceil((note.due - scene.now) / 60),
    )
    bell, lifetime = keyboard([[reminders.bell(_, plan)]]), note.due - scene.now + WAIT_SECONDS
    scene.send(Message(scene.place, text, bell, broadcast=True, lifetime=lifetime))
    await reminders.remind_all(scene, plan, note.due)


@routes.note(NIGHT_DUE)
async def begin_night(scene: Scene, note: Occasion) -> None:
    """The lobby opens in an event of its own, so that a failure there spares later weeks."""
    if plan := _awaiting(scene, note):
        timing.await_next(scene, plan)
        scene.tell(plan.place, OPEN, token=plan.token, due=timing.latest_turn(plan, scene.now))


@routes.note(OPEN)
async def open_when_free(scene: Scene, note: Opening) -> None:
    plan, is_late = subscriptions.find(scene.db, note.token), scene.now - note.due > LATEST_SECONDS
    if not plan or plan.state != "active" or is_late or _is_silenced(scene, note.due):
        return
    if not (running := games.live(scene.db, scene.place)):
        await _open_lobby(scene, plan)
        await reminders.remind_all(scene, plan, note.due)
        return
    idle_for = scene.now - max(game.moved_at for game in running)
    if idle_for < LATEST_SECONDS and any(game.game == NIGHT for game in running):
        return  # The group has begun its night by itself.
    since, retry = note.waiting_since or scene.now, scene.now + RETRY_SECONDS
    if idle_for >= IDLE_SECONDS or scene.now - since >= WAIT_SECONDS:
        await end(scene, running[0], stopped=True)
        scene.tell(scene.place, OPEN, token=plan.token, due=note.due, waiting_since=since)
        return
    if not note.waiting_since:
        text = scene._(
            "🌙 Game night is next! Finish this game: I’ll wait for up to {minutes} min.",
            minutes=WAIT_SECONDS // 60,
        )
        scene.say(text, lifetime=WAIT_SECONDS)
    key = f"{OPEN}/{plan.token}"
    scene.schedule(key, retry, OPEN, token=plan.token, due=note.due, waiting_since=since)


async def _open_lobby(scene: Scene, plan: Subscription) -> None:
    night = INSTALLED.listed_games[NIGHT]
    try:
        options, programme = await _read_options(scene, NIGHT, plan.options)
    except Refusal:  # Its pack has been deleted or changed since.
        scene.say(scene._("I can’t play the rounds or pack you chose, so here are the usual ones."))
        options, programme = await _read_options(scene, NIGHT, "")
    await open_game(
        scene,
        night,
        lambda table: night.start(table, programme),
        language=options.chosen_language,
        origin=ORIGIN,
        tag=plan.token,
        options=str(options),
        pack=options.chosen_pack.name if options.chosen_pack else "",
        starter=0,
    )


@routes.ending(ORIGIN)
def report_night(table: Table, outcome: Outcome) -> Postscript | None:
    """A night that someone called off is not one that nobody came to."""
    _, plan = table._, subscriptions.find(table.db, table.record.tag)
    if outcome.results or table.user.id == 0:
        table.tell(table.place, NIGHT_OVER, token=table.record.tag, played=bool(outcome.results))
    if not (plan and outcome.results) or plan.state == "ended":
        return None
    text = lines(wording.label(_, plan), wording.next_turn(_, plan, table.now))
    return Postscript(text, [[reminders.bell(_, plan)]])


@routes.note(NIGHT_OVER)
async def count_lapses(scene: Scene, note: NightOver) -> None:
    _, plan = scene._, subscriptions.find(scene.db, note.token)
    if not plan or plan.state != "active":
        return
    lapses = 0 if note.played else plan.lapses + 1
    scene.write(subscriptions.update(plan, lapses=lapses))
    if lapses >= MOST_LAPSES:
        scene.write(*timing.stopping(plan, "held"))
        text = _(
            "⏸ Nobody played the last three game nights, so I’ve paused them. "
            "An admin can bring them back any time."
        )
        scene.say(text, [[Resume(plan.token).button(_("▶️ Resume game nights"), style="primary")]])


@routes.note(WINNERS_DUE)
async def crown(scene: Scene, note: Occasion) -> None:
    """The post, the crowns and the next timer commit together, so a week is crowned once."""
    if not (plan := _awaiting(scene, note)):
        return
    due, chat = timing.latest_turn(plan, scene.now), plan.chat_id
    monday, next_monday = days_of(LAST_WEEK, due, zone_rules(plan.zone))
    # The points are those of /top last week, whose zone is the chat's and may lie further west.
    zone = zone_rules(time_zone(scene))
    week, week_end = monday.toordinal(), midnight(next_monday, zone)
    if scene.now < week_end:
        key = timing.timer_key(plan)
        scene.schedule(key, week_end, WINNERS_DUE, token=plan.token, due=note.due)
        return
    timing.await_next(scene, plan)
    if week <= results.last_crowned_week(scene.db, chat) or access.is_banned(scene.db, chat):
        return
    board = Board(chat, ALL_GAMES, LAST_WEEK, zone)
    players, _own = await results.leaders(scene.db, board, week_end)
    if players:
        scene.write(*results.crown(chat, week, (one.user for one in players if one.rank == 1)))
        if not _is_silenced(scene, max(due, week_end)):
            _post_winners(scene, monday, players)


@routes.fallback(WINNERS_DUE)
async def skip_week(scene: Scene, note: Occasion) -> None:
    """A post that fails must not take all later weeks with it."""
    if plan := _awaiting(scene, note):
        timing.await_next(scene, plan)


def _post_winners(scene: Scene, monday: date, players: list[Standing]) -> None:
    _ = scene._
    winners = [player.name or _.plain("Someone") for player in players if player.rank == 1]
    more = f"+{len(winners) - WINNERS_SHOWN}" if winners[WINNERS_SHOWN:] else None
    names = joined(", ", [*map(bold, winners[:WINNERS_SHOWN]), more])
    if len(winners) == 1:
        verdict = _("👑 {name} wins the week!", name=names)
    else:
        verdict = _("👑 {names} share the week’s crown!", names=names)
    text = paragraphs(
        lines(verdict, week_dates(monday, scene._)),
        lines(*(scores.row(scene, player) for player in players[:WINNERS_SHOWN])),
        _("A new week is on. Who’s next?"),
    )
    buttons = keyboard([[ShowTop().button(_("🏆 Leaderboard"))]])
    scene.send(Message(scene.place, text, buttons, broadcast=True))
