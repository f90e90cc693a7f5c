"""The updates that wait for the bot, and long polling for them."""

import asyncio
import contextlib
import itertools
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from bot.core.clock import Clock
from bot.playground.api.refusal import Json, Refusal, conflict

FIRST_ID = 500_000
MESSAGE_LIFE = 24 * 3600
PRESS_LIFE = 150
_OFFSET_SLACK = 10
"""How far past the newest update an offset may point before it is ignored."""


@dataclass(eq=False, slots=True)
class Pending:
    body: Json
    lane: Hashable
    """A webhook gets the updates of one lane one at a time."""
    expires: float
    served: bool = False

    @property
    def id(self) -> int:
        return int(self.body["update_id"])


class Updates:
    def __init__(self, clock: Clock) -> None:
        self.pending: deque[Pending] = deque()
        self.allowed: list[str] = []
        """The kinds that the bot has asked for; empty for all."""
        self.last: Json = {}
        """The newest update, to hand to `repeat`."""
        self.on_push: Callable[[Pending], None] | None = None
        self.cuts_repeats = False
        """Whether an offset repeated within half a real second gets one update, as at Telegram."""
        self._last_poll: tuple[int, float] | None = None
        self._clock = clock
        self._next_id = FIRST_ID
        self._poll: asyncio.Future[Refusal | None] | None = None
        self._empty = asyncio.Event()
        self._empty.set()

    def push(self, kind: str, content: Json, lane: Hashable) -> None:
        if not self.allowed or kind in self.allowed:
            self.push_raw({kind: content}, lane)

    def push_raw(self, fields: Json, lane: Hashable = None) -> Json:
        """Queue any fields at all, well-formed or not, under the next update id."""
        update = {**fields, "update_id": self._next_id}
        self._next_id += 1
        self._queue(update, lane)
        return update

    def repeat(self, update: Json | None = None) -> None:
        """Deliver an update (by default the newest) once more, under the same id."""
        self._queue(update or self.last, lane=None)

    def restart_ids(self, first: int = 1) -> None:
        """Number from here on, as Telegram may after a quiet week."""
        if self.pending:
            raise RuntimeError("ids restart only once every update is confirmed")
        self._next_id = first

    async def confirmed(self) -> None:
        """Wait until the bot has confirmed every update."""
        while self.pending:
            await self._empty.wait()

    async def poll(self, offset: int, limit: int, seconds: float) -> list[Json]:
        self.end_poll(
            "terminated by other getUpdates request; "
            "make sure that only one bot instance is running"
        )
        last, self._last_poll = self._last_poll, (offset, time.monotonic())
        if self.cuts_repeats and last and last[0] == offset and time.monotonic() - last[1] < 0.5:
            limit = 1
        self._confirm_below(offset)
        if not (batch := self._serve(limit)) and seconds > 0:
            self._poll = waiting = asyncio.get_running_loop().create_future()
            # The connection's patience is real time, whatever the clock says.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    if refusal := await waiting:
                        raise refusal
            batch = self._serve(limit)
        return batch

    def end_poll(self, reason: str | None = None) -> None:
        """Answer the waiting `getUpdates`, with a conflict if there is a reason."""
        if self._poll and not self._poll.done():
            self._poll.set_result(conflict(reason) if reason else None)

    def confirm(self, update: Pending) -> None:
        self.pending.remove(update)
        self._note_if_empty()

    def discard(self, keep: int = 0) -> None:
        while len(self.pending) > keep:
            self.pending.popleft()
        self._note_if_empty()

    def _queue(self, update: Json, lane: Hashable) -> None:
        life = PRESS_LIFE if "callback_query" in update else MESSAGE_LIFE
        pending = Pending(update, lane, self._clock.now() + life)
        self.last = update
        self.pending.append(pending)
        self._empty.clear()
        self.end_poll()
        if self.on_push:
            self.on_push(pending)

    def _confirm_below(self, offset: int) -> None:
        if offset < 0:
            self.discard(keep=-offset)
        elif offset <= self._next_id + _OFFSET_SLACK:
            # Only what was served, or a repeat would be confirmed unseen by its old id.
            served = []
            while self.pending and self.pending[0].served:
                served.append(self.pending.popleft())
            self.pending.extendleft(update for update in reversed(served) if update.id >= offset)

    def _serve(self, limit: int) -> list[Json]:
        now = self._clock.now()
        if any(update.expires < now for update in itertools.islice(self.pending, limit)):
            self.pending = deque(update for update in self.pending if update.expires >= now)
        self._note_if_empty()
        batch = list(itertools.islice(self.pending, limit))
        for update in batch:
            update.served = True
        return [update.body for update in batch]

    def _note_if_empty(self) -> None:
        if not self.pending:
            self._empty.set()
