"""Moves due timers into the inbox, where they queue behind the moves already received."""

import logging
import math
from dataclasses import replace

from bot.core.clock import Alarm
from bot.core.journal import Effects, Journal
from bot.core.tasks import Tasks
from bot.store import timers
from bot.store.database import DiskError
from bot.store.timers import Timer

log = logging.getLogger(__name__)

OUTAGE = 5.0
"""After being deaf or frozen for this many seconds, the bot gives running turns afresh."""
LOOK_INTERVAL = 20.0
"""The command line sets timers too, and the wall clock can jump."""
TURN_BATCH = 500
BULK_BATCH, BULK_INTERVAL = 4, 0.1
"""A little over the broadcast rate, and small enough not to be felt by a live game."""


class Timekeeper:
    def __init__(self, journal: Journal, tasks: Tasks) -> None:
        self._db = journal.db
        self._journal = journal
        self._clock = journal.clock
        self._tasks = tasks
        self._started = self._clock.now()
        self._deaf_since: float | None = -math.inf
        self._unfair_before: float | None = None
        self._next_bulk = 0.0
        self._alarm: Alarm | None = None
        self._alarm_time = math.inf
        """By the monotonic clock, as `_deaf_since` and `_next_bulk` are."""
        self._firing = False

    @property
    def holding(self) -> bool:
        """While moves may be waiting at Telegram, no turn runs out."""
        return self._deaf_since is not None

    def held_for(self) -> float:
        return 0 if self._deaf_since is None else self._clock.monotonic() - self._deaf_since

    def hold(self) -> None:
        if self._deaf_since is None:
            self._deaf_since = self._clock.monotonic()

    def resume(self) -> None:
        """The backlog is in the inbox."""
        if self._deaf_since is None:
            return
        if self.held_for() > OUTAGE:
            is_first = self._deaf_since == -math.inf
            self._unfair_before = self._started if is_first else self._clock.now()
        self._deaf_since = None
        self._ring()

    def wake_at(self, when: float) -> None:
        steady = when - self._clock.now() + self._clock.monotonic()
        if steady < self._alarm_time:
            if self._alarm:
                self._alarm.cancel()
            self._alarm_time = steady
            self._alarm = self._clock.call_at(when, self._ring)

    def _ring(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_time = None, math.inf
        if not self._firing:
            self._firing = True
            self._tasks.spawn(self._fire())

    async def _fire(self) -> None:
        try:
            await self._journal.follow_date()
            while due := [*self._due_turns(), *self._due_bulk()]:
                removals, notes = map(timers.remove, due), [timer.note for timer in due]
                # Like a move, it does not wait for the disk, so it cannot overtake one that failed.
                await self._journal.commit(Effects(list(removals), list(notes)), wait=False)
            self.wake_at(self._next_time())
        except DiskError as error:
            if not self._db.trouble:
                log.error("Cannot read the timers (%s). Trying again.", error)
            self.wake_at(self._clock.now() + 1)
        finally:
            self._firing = False

    def _due_turns(self) -> list[Timer]:
        if self.holding:
            return []
        if self._unfair_before is not None:
            running = timers.turns_set_before(self._db, self._unfair_before)
            self._unfair_before = None
            if running:
                return [interrupted(timer) for timer in running]
        now = self._clock.now()
        blocked = self._db.trouble  # A move may be waiting for room on the disk.
        return [
            interrupted(timer) if blocked or now - timer.due > OUTAGE else timer
            for timer in timers.due(self._db, "turn", now, TURN_BATCH)
        ]

    def _due_bulk(self) -> list[Timer]:
        if self._clock.monotonic() < self._next_bulk:
            return []
        if due := timers.due(self._db, "bulk", self._clock.now(), BULK_BATCH):
            self._next_bulk = self._clock.monotonic() + BULK_INTERVAL
        return due

    def _next_time(self) -> float:
        times = [self._clock.now() + LOOK_INTERVAL]
        if not self.holding and (turn := timers.earliest(self._db, "turn")) is not None:
            times.append(turn)
        if (bulk := timers.earliest(self._db, "bulk")) is not None:
            times.append(max(bulk, self._next_bulk + (self._clock.now() - self._clock.monotonic())))
        return min(times)


def interrupted(timer: Timer) -> Timer:
    """Marks a time-out as the bot's fault, so that the turn is given again in full."""
    return timer._replace(note=replace(timer.note, data={**timer.note.data, "interrupted": True}))
