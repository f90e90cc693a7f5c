"""Commits effects in one transaction, and only then lets anyone act on them."""

import itertools
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.core.clock import Clock
from bot.events import Event
from bot.messages import Message
from bot.store import inbox, outbox, timers
from bot.store.database import Database, Write
from bot.store.outbox import Queued
from bot.store.timers import Kind, Timer

log = logging.getLogger(__name__)

SMALLEST_STEP = 2.0
LONG_AGO = 3600
"""A turn that is this many seconds overdue is taken for one that an outage cut short."""


@dataclass(slots=True)
class Effects:
    writes: list[Write] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    timers: list[tuple[Timer, Kind]] = field(default_factory=list)
    toast: str = ""
    """The answer to a button press. It bypasses the outbox."""
    alert: bool = False
    cause: Event | None = None
    """The event that these effects complete."""
    game: int = 0
    """The last game in which it took a step."""
    for_app: list[Message] = field(default_factory=list)
    """What is said to the app that asked, and not to the chat."""


class Journal:
    on_event: Callable[[int, Event], None]
    on_messages: Callable[[list[Queued]], None]
    on_timer: Callable[[float], None]

    def __init__(self, db: Database, clock: Clock) -> None:
        self.db = db
        self.clock = clock
        self._offset = clock.now() - clock.monotonic()
        self.split: Callable[[Message], list[Message]] = lambda message: [message]
        """Makes several messages of one that is too long."""
        self.on_commit: Callable[[Effects], None] = lambda effects: None
        self._event_ids = itertools.count(inbox.last_id(db) + 1)
        self._message_ids = itertools.count(outbox.last_id(db) + 1)

    def replay(self) -> None:
        """Announces what an earlier process stored and did not finish."""
        self.on_messages(outbox.waiting(self.db))
        for event_id, event in inbox.waiting(self.db):
            self.on_event(event_id, event)

    async def follow_date(self) -> None:
        """Every commit does this too, so that no timer of the new date is moved with the old."""
        if corrections := self._corrections():
            await self.commit(Effects(corrections))

    async def commit(self, effects: Effects, *, wait: bool = True) -> None:
        """Without `wait`, a disk error is raised and not waited out."""
        now, corrections = self.clock.now(), self._corrections()
        events = [(next(self._event_ids), event) for event in effects.events]
        parts = (part for message in effects.messages for part in self.split(message))
        rows = [Queued(next(self._message_ids), now, part) for part in parts]
        await self.db.commit(
            [
                *corrections,
                *effects.writes,
                *(timers.put(timer, kind, now) for timer, kind in effects.timers),
                *(inbox.add(event_id, event) for event_id, event in events),
                *map(outbox.add, rows),
            ],
            wait=wait or bool(corrections),
        )
        for event_id, event in events:
            self.on_event(event_id, event)
        if rows:
            self.on_messages(rows)
        for timer, _ in effects.timers:
            self.on_timer(timer.due)
        if corrections:
            self.on_timer(now)
        self.on_commit(effects)

    def _corrections(self) -> list[Write]:
        """If the date has been set since the last call, these keep the timers at their spans.

        A daily post's timer moves too. Its handler looks at the date, and sets it again.
        """
        before, now, after = self.clock.monotonic(), self.clock.now(), self.clock.monotonic()
        step = now - after - self._offset
        # A process that was held up between the readings would see a step where there is none.
        if abs(step) < SMALLEST_STEP + (after - before):
            return []
        self._offset += step
        log.warning("The clock was set %s by %.0f s.", "ahead" if step > 0 else "back", abs(step))
        # A machine that has slept looks the same as a step ahead, so turns are given again.
        return [timers.move_all(step) if step < 0 else timers.end_turns_at(now - LONG_AGO)]
