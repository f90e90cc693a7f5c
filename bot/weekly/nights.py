"""Announces and opens a group's weekly game night, and pauses it when nobody comes."""

import math
from dataclasses import dataclass, replace

from bot.chat.game_steps import end, open_game
from bot.chat.options import Options
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Outcome, Postscript, Table
from bot.events import NoteType
from bot.locales.speaker import lines
from bot.messages import Message, keyboard
from bot.store import bans, games, weekly_plans
from bot.store.weekly_plans import NIGHT, Plan
from bot.weekly import reminders, schedule, wording
from bot.weekly.buttons import ResumePlan
from bot.weekly.schedule import NIGHT_DUE, NIGHT_NEAR, Occasion

routes = Routes()

ORIGIN = "weekly"
LATEST_SECONDS = 3600
"""After an outage, a lobby that would be later than this is not opened."""
IDLE_SECONDS = 300
WAIT_SECONDS = 600
RETRY_SECONDS = 15
MOST_LAPSES = 3


@dataclass(frozen=True, kw_only=True)
class Opening(Occasion):
    waiting_since: float = 0
    """When another game was first found in the way."""


@dataclass(frozen=True, kw_only=True)
class NightOver:
    token: str
    played: bool


OPEN = NoteType("weekly_night_open", Opening)
NIGHT_OVER = NoteType("weekly_night_over", NightOver)


@routes.note(NIGHT_NEAR)
async def announce(scene: Scene, note: Occasion) -> None:
    _, plan = scene._, schedule.awaiting(scene, note)
    if not plan or scene.now >= note.due or bans.is_banned(scene.db, plan.chat_id):
        return
    text = _.plural(
        "🌙 Game night starts in {n} minute!",
        "🌙 Game night starts in {n} minutes!",
        math.ceil((note.due - scene.now) / 60),
    )
    bell, lifetime = keyboard([[wording.bell(_, plan)]]), note.due - scene.now + WAIT_SECONDS
    scene.send(Message(scene.place, text, bell, broadcast=True, lifetime=lifetime))
    reminders.remind_all(scene, note)


@routes.note(NIGHT_DUE)
async def begin(scene: Scene, note: Occasion) -> None:
    """The lobby opens in an event of its own, so that a failure there spares later weeks."""
    if plan := schedule.awaiting(scene, note):
        schedule.await_next(scene, plan)
        scene.tell(
            plan.place, OPEN, token=plan.token, due=schedule.times_around(plan, scene.now)[0]
        )


@routes.note(OPEN)
async def open_when_free(scene: Scene, note: Opening) -> None:
    plan = weekly_plans.find(scene.db, note.token)
    if not plan or plan.state != "active" or bans.is_banned(scene.db, plan.chat_id):
        return
    if scene.now - note.due > LATEST_SECONDS:
        return
    running = games.live(scene.db, scene.place)
    if not running:
        await _open_lobby(scene, plan)
        reminders.remind_all(scene, note)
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


async def _open_lobby(scene: Scene, plan: Plan) -> None:
    night, options = INSTALLED.listed_games[NIGHT], Options(scene, plan.options)
    try:
        programme = night.read_options(scene, options)
        options.finish()
        await night.require_playable(scene, programme)
    except Refusal:  # Its pack has been deleted or changed since.
        scene.say(scene._("I can’t play the rounds or pack you chose, so here are the usual ones."))
        options = Options(scene, "")
        programme = night.read_options(scene, options)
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
    if outcome.results or table.user.id == 0:
        table.tell(table.place, NIGHT_OVER, token=table.record.tag, played=bool(outcome.results))
    plan = weekly_plans.find(table.db, table.record.tag)
    if not (plan and outcome.results):
        return None
    _ = table._
    return Postscript(
        lines(wording.label(_, plan), wording.outlook(_, plan)), [[wording.bell(_, plan)]]
    )


@routes.note(NIGHT_OVER)
async def count_lapses(scene: Scene, note: NightOver) -> None:
    _, plan = scene._, weekly_plans.find(scene.db, note.token)
    if not plan or plan.state != "active":
        return
    plan = replace(plan, lapses=0 if note.played else plan.lapses + 1)
    if plan.lapses >= MOST_LAPSES:
        plan = replace(plan, state="paused")
        scene.say(
            _(
                "⏸ Nobody played the last three game nights, so I’ve paused them. "
                "An admin can bring them back any time."
            ),
            [[ResumePlan(plan.token).button(_("▶️ Resume game nights"))]],
        )
    scene.write(weekly_plans.save(plan))
