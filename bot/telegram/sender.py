"""Empties the outbox: one message in flight a chat, each chat at its own pace."""

import logging
from bisect import insort
from collections import deque
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter

from telegram.error import ChatMigrated, TelegramError

from bot.bucket import Buckets
from bot.clock import Clock
from bot.errors import UsageError
from bot.events import UNREACHABLE, Note, Place
from bot.journal import Effects, Journal
from bot.pacing import Pacing
from bot.store import outbox
from bot.store.database import is_disk_error
from bot.store.outbox import Queued
from bot.store.timers import Timer
from bot.tasks import Tasks
from bot.telegram import queueing
from bot.telegram.courier import Courier
from bot.telegram.failures import TOKEN_REFUSED, Failure, backoff, classify, flood_wait
from bot.telegram.queueing import Parcel
from bot.telegram.updates import migration

log = logging.getLogger(__name__)

_OBSTACLES = (Failure.GONE, Failure.MUTED, Failure.TOPIC_CLOSED, Failure.TOPIC_GONE)


@dataclass(slots=True)
class _Line:
    """One chat's unsent messages."""

    queue: list[Queued] = field(default_factory=list)
    busy: bool = False
    """Sending, or waiting for its pace or for a fault to pass."""
    failures: int = 0
    trying_since: float | None = None
    """The first attempt that Telegram has not yet answered, with a message or a flood wait."""


class Sender:
    def __init__(
        self, courier: Courier, journal: Journal, clock: Clock, tasks: Tasks, pacing: Pacing
    ) -> None:
        self._courier = courier
        self._journal = journal
        self._clock = clock
        self._tasks = tasks
        self._groups = Buckets(pacing.group)
        self._privates = Buckets(pacing.private)
        self._broadcast_interval = pacing.broadcast.interval
        self._broadcasts: deque[int] = deque()
        self._lines: dict[int, _Line] = {}
        self._closed = False
        self._settled_at = 0.0
        self.sent = 0
        self.flood_waits = 0

    def __len__(self) -> int:
        return sum(len(line.queue) for line in self._lines.values())

    def unsent(self, chat: int) -> int:
        return len(self._lines[chat].queue) if chat in self._lines else 0

    def oldest_wait(self) -> float:
        now = self._clock.now()
        queued = (line.queue[0].at for line in self._lines.values() if line.queue)
        return max(now - min(queued, default=now), 0)

    def stalled_for(self) -> float:
        """Seconds for which some chat has been trying, while no chat's message got through."""
        now = self._clock.now()
        attempts = (line.trying_since for line in self._lines.values() if line.trying_since)
        return now - max(min(attempts, default=now), self._settled_at)

    def enqueue(self, rows: list[Queued]) -> None:
        for row in rows:
            line = self._lines.setdefault(row.message.place.chat, _Line())
            insort(line.queue, row, key=attrgetter("id"))
        for chat in dict.fromkeys(row.message.place.chat for row in rows):
            self._advance(chat)

    def close(self) -> None:
        """Starts nothing more. What is unsent stays in the outbox."""
        self._closed = True

    def _advance(self, chat: int, may_broadcast: bool = False) -> None:
        line = self._lines.get(chat)
        if not line or line.busy or self._closed:
            return
        if not line.queue:
            del self._lines[chat]
            return
        now, private = self._clock.now(), chat > 0
        buckets = self._privates if private else self._groups
        if wait := buckets.wait(chat, now):
            self._pause(chat, wait)
            return
        if not private and (dropped := queueing.droppable(line.queue, now)):
            line.busy = True
            self._tasks.spawn(self._discard(chat, dropped))
            return
        ready = line.queue
        if self._broadcast_interval and not may_broadcast:
            ready = [row for row in line.queue if not row.message.broadcast]
        if not ready:
            self._await_broadcast_turn(chat)
            return
        congested = not private and buckets.wait(chat, now, len(ready)) > 0
        parcel = queueing.next_parcel(ready, private, congested, now)
        # Keeps a message in hand, or a game's result would hold up the next game's first board.
        if hold := min(queueing.slack(parcel, ready, now), buckets.wait(chat, now, 2)):
            self._pause(chat, hold)
            return
        buckets.take(chat, now)
        line.trying_since = line.trying_since or now
        line.busy = True
        self._tasks.spawn(self._send(chat, parcel))

    def _pause(self, chat: int, seconds: float) -> None:
        self._lines[chat].busy = True
        self._clock.call_at(self._clock.now() + seconds, partial(self._release, chat))

    def _release(self, chat: int) -> None:
        self._lines[chat].busy = False
        self._advance(chat)

    def _await_broadcast_turn(self, chat: int) -> None:
        """The chat is not marked busy, so its live messages pass the waiting broadcast."""
        self._broadcasts.append(chat)
        if len(self._broadcasts) == 1:
            self._clock.call_at(self._clock.now() + self._broadcast_interval, self._broadcast)

    def _broadcast(self) -> None:
        chat = self._broadcasts.popleft()
        if self._broadcasts:
            self._clock.call_at(self._clock.now() + self._broadcast_interval, self._broadcast)
        self._advance(chat, may_broadcast=True)

    async def _send(self, chat: int, parcel: Parcel) -> None:
        effects = Effects()
        try:
            effects.writes += await self._courier.deliver(parcel.message)
        except ChatMigrated as error:
            await self._follow(chat, error.new_chat_id)
            return
        except TelegramError as error:
            failure = classify(error)
            if failure is Failure.TOKEN:
                raise UsageError(TOKEN_REFUSED) from None
            if failure is Failure.PASSING:
                self._try_later(chat, error.message, flood_wait(error))
                return
            log.warning("Chat %d did not take a message: %s", chat, error.message)
            if failure in _OBSTACLES:
                reason = {"reason": failure.value}
                effects.events = [Note(place=parcel.message.place, name=UNREACHABLE, data=reason)]
        except Exception as error:
            if is_disk_error(error):
                self._try_later(chat, str(error))
                return
            log.exception("A message to chat %d is set aside.", chat)
        else:
            self.sent += 1
            if deadline := parcel.message.deadline:
                note = replace(deadline.note, place=parcel.message.place)
                due = self._clock.now() + deadline.seconds
                effects.timers.append((Timer(deadline.key, due, note), "turn"))
        self._lines[chat].failures = 0
        self._settled_at = self._clock.now()
        await self._discard(chat, parcel.rows, effects)

    def _try_later(self, chat: int, cause: str, seconds: float = 0) -> None:
        line = self._lines[chat]
        line.failures += 1
        if seconds:
            self.flood_waits += 1
            line.trying_since = None
        seconds = seconds or backoff(line.failures)
        log.warning("Chat %d waits %.1f s: %s", chat, seconds, cause)
        self._pause(chat, seconds)

    async def _discard(self, chat: int, rows: list[Queued], effects: Effects | None = None) -> None:
        effects = effects or Effects()
        effects.writes += map(outbox.remove, rows)
        await self._journal.commit(effects)
        self._settle(chat, rows)

    def _settle(self, chat: int, rows: list[Queued]) -> None:
        settled = {row.id for row in rows}
        line = self._lines[chat]
        line.queue = [row for row in line.queue if row.id not in settled]
        if not line.failures:
            line.trying_since = None
        self._release(chat)

    async def _follow(self, old: int, new: int) -> None:
        """Readdresses the group's messages to its supergroup, where Telegram's ids mean nothing.

        They keep their place in the outbox, so that an old board cannot replace a newer result.
        """
        moved = [
            row._replace(message=replace(row.message, place=Place(new), message_id=0, reply_to=0))
            for row in self._lines[old].queue
        ]
        writes = [*map(outbox.remove, moved), *map(outbox.add, moved)]
        await self._journal.commit(Effects(writes, [migration(old, new)]))
        self.enqueue(moved)
        self._settle(old, moved)
