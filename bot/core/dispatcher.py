"""Works through the inbox: each chat's events in order, and no chat waiting for another."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, Protocol

from bot.core.health import Timings
from bot.core.journal import Effects, Journal
from bot.core.tasks import Tasks
from bot.events import MIGRATED, Event, Pressed
from bot.store import chats, inbox
from bot.store.database import RETRY_SECONDS, Damaged, DiskError

log = logging.getLogger(__name__)

Answer = Callable[[str, str, bool], Coroutine[Any, Any, None]]


class Lane(NamedTuple):
    """A chat has two queues: one for its moves and commands, and one for slow work."""

    chat: int
    aside: bool = False


class Handler(Protocol):
    """What turns an event into effects. In the bot, that is `bot.chat.host.Host`."""

    async def handle(self, event: Event) -> Effects: ...

    def apologise(self, event: Event) -> Effects: ...


class Dispatcher:
    def __init__(self, host: Handler, journal: Journal, tasks: Tasks, answer: Answer) -> None:
        self._host = host
        self._journal = journal
        self._tasks = tasks
        self._answer = answer
        self._queues: dict[Lane, deque[tuple[int, Event]]] = {}
        self._taken_up: dict[Lane, float] = {}
        self._supergroups = chats.moved(journal.db)
        self.timings = Timings()
        self.set_aside = 0

    def __len__(self) -> int:
        return sum(map(len, self._queues.values()))

    def longest_in_hand(self) -> float:
        """Seconds spent so far on the slowest event that is being handled."""
        now = time.monotonic()
        return now - min(self._taken_up.values(), default=now)

    def enqueue(self, event_id: int, event: Event) -> None:
        # A refused send can bring the news of a migration ahead of the group's last moves.
        chat = self._supergroups.get(event.place.chat, event.place.chat)
        if migrated := MIGRATED.read(event):
            self._supergroups.setdefault(migrated.old, chat)
        lane = Lane(chat, event.aside)
        if lane not in self._queues:
            self._queues[lane] = deque()
            self._tasks.spawn(self._work(lane))
        self._queues[lane].append((event_id, event))

    async def _work(self, lane: Lane) -> None:
        queue = self._queues[lane]
        while queue:
            event_id, event = queue[0]
            self._taken_up.setdefault(lane, time.monotonic())
            if migrated := MIGRATED.read(event):
                await self._let_finish(migrated.old, event_id)
            try:
                await self._handle(event_id, event)
            except DiskError as error:
                log.error("Cannot read the database (%s). Trying again.", error)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                queue.popleft()
                self.timings.add(time.monotonic() - self._taken_up.pop(lane))
        del self._queues[lane]

    async def _handle(self, event_id: int, event: Event) -> None:
        try:
            effects = await self._host.handle(event)
            await self._commit(event_id, event, effects)
        except (DiskError, Damaged):
            raise
        except Exception:
            log.exception("Event %d in chat %d is set aside.", event_id, event.place.chat)
            self.set_aside += 1
            effects = self._apology(event)
            await self._commit(event_id, event, effects)
        if isinstance(event, Pressed) and event.query_id:
            self._tasks.spawn(self._answer(event.query_id, effects.toast, effects.alert))

    def _apology(self, event: Event) -> Effects:
        try:
            return self._host.apologise(event)
        except Exception:
            log.exception("Chat %d cannot be told.", event.place.chat)
            return Effects()

    async def _commit(self, event_id: int, event: Event, effects: Effects) -> None:
        effects.cause = event
        effects.writes.append(inbox.remove(event_id))
        await self._journal.commit(effects)

    async def _let_finish(self, group: int, event_id: int) -> None:
        """A group's rows move only after its last moves: the one time that a chat waits."""
        while (queue := self._queues.get(Lane(group))) and queue[0][0] < event_id:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
