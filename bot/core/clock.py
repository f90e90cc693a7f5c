"""Time, handed to whatever needs it so that tests and the playground can move it."""

import asyncio
import heapq
import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """The date, and a steady count of seconds. An alarm keeps its span if the date is set."""

    def now(self) -> float:
        """Seconds since the epoch."""
        return time.time()

    def monotonic(self) -> float:
        """For spans: seconds from some start, which setting the date does not move."""
        return time.monotonic()

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(when - self.now(), callback)

    async def sleep(self, seconds: float) -> None:
        if seconds > 0:
            over = asyncio.Event()
            self.call_at(self.now() + seconds, over.set)
            await over.wait()


@dataclass(order=True)
class _Pending:
    when: float
    order: int
    callback: Callable[[], object] | None = field(compare=False)

    def cancel(self) -> None:
        self.callback = None


class ManualClock(Clock):
    """Stands still until it is moved."""

    def __init__(self, start: float) -> None:
        self._now = self._monotonic = start
        self._pending: list[_Pending] = []
        self._order = itertools.count()

    def now(self) -> float:
        return self._now

    def monotonic(self) -> float:
        return self._monotonic

    def set_date(self, when: float) -> None:
        """Sets the date back or ahead, as an operator may. No time passes."""
        self._now = when

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        pending = _Pending(when - self._offset, next(self._order), callback)
        heapq.heappush(self._pending, pending)
        return pending

    def next_alarm(self) -> float | None:
        while self._pending and self._pending[0].callback is None:
            heapq.heappop(self._pending)
        return self._pending[0].when + self._offset if self._pending else None

    def move_to(self, when: float) -> None:
        """Jump forward, then ring every alarm that is due."""
        now = max(self._now, when)
        self._now, self._monotonic = now, now - self._offset
        while (due := self.next_alarm()) is not None and due <= self._now:
            if callback := heapq.heappop(self._pending).callback:
                callback()

    @property
    def _offset(self) -> float:
        return self._now - self._monotonic
