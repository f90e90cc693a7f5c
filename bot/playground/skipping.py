"""A clock that can jump ahead, where it can jump to, and what is said of the jump."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.chat.table import TIME_OUT
from bot.core.clock import ManualClock
from bot.events import Note, Place
from bot.games.night.programme import NAME as NIGHT
from bot.locales.speaker import N_, Speaker
from bot.schedules.signals import POST_DUE, RECOUNT
from bot.store import games, timers
from bot.store.database import Database
from bot.store.timers import Kind, Timer

_MOST_TIMERS = 1000
_TICK = 0.02

Goal = Literal["turn", "round", "daily", "event"]


class SkippingClock(ManualClock):
    """Follows real time while `run` runs, and can jump ahead of it."""

    def __init__(self) -> None:
        super().__init__(time.time())

    async def run(self) -> None:
        while True:
            before = time.monotonic()
            await asyncio.sleep(_TICK)
            self.move_to(self.now() + time.monotonic() - before)


class Stop(NamedTuple):
    label: str
    kind: Kind
    fits: Callable[[Database, Note, Place], bool]
    absent: str
    """What to say when no timer fits."""


def _is_here(_db: Database, note: Note, place: Place) -> bool:
    return note.place == place


def _ends_round(db: Database, note: Note, place: Place) -> bool:
    time_out = TIME_OUT.read(note)
    record = games.find(db, time_out.game) if time_out and note.place == place else None
    return record is not None and record.game == NIGHT


def _posts_daily(_db: Database, note: Note, _place: Place) -> bool:
    return note.name == POST_DUE.name


def _is_planned_here(_db: Database, note: Note, place: Place) -> bool:
    return note.place.chat == place.chat and note.name not in (POST_DUE.name, RECOUNT.name)


GOALS: dict[Goal, Stop] = {
    "turn": Stop(
        N_("The end of the turn"),
        "turn",
        _is_here,
        N_("No clock is running in this chat. Try /chain classic in the group."),
    ),
    "round": Stop(
        N_("The end of the round"),
        "turn",
        _ends_round,
        N_("No game night is running in this chat. Try /night in the group."),
    ),
    "daily": Stop(
        N_("The next daily post"),
        "bulk",
        _posts_daily,
        N_("No daily post is due. Try /subscribe wordle 00:00 UTC in the channel."),
    ),
    "event": Stop(
        N_("The next planned event"),
        "bulk",
        _is_planned_here,
        N_("Nothing is planned in this chat, such as a weekly game night or the end of a vote."),
    ),
}


def timer_of(db: Database, goal: Goal, place: Place) -> Timer | None:
    stop = GOALS[goal]
    waiting = timers.due(db, stop.kind, math.inf, _MOST_TIMERS)
    return next((timer for timer in waiting if stop.fits(db, timer.note, place)), None)


def still_waits(db: Database, timer: Timer) -> bool:
    return timers.due_time(db, timer.note.place.chat, timer.key) == timer.due


def next_due(db: Database) -> float:
    times = [timers.earliest(db, "turn"), timers.earliest(db, "bulk")]
    return min((due for due in times if due is not None), default=math.inf)


def skipped(_: Speaker, seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    if seconds < 120:
        return _.plain("Skipped {seconds} s.", seconds=round(seconds))
    if not hours:
        return _.plain("Skipped {minutes} min.", minutes=minutes)
    if hours < 48:
        return _.plain("Skipped {hours} h {minutes} min.", hours=hours, minutes=minutes)
    return _.plain("Skipped {days} d {hours} h.", days=hours // 24, hours=hours % 24)
