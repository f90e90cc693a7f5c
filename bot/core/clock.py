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
    """The wall clock."""

    def now(self) -> float:
        """Seconds since the epoch."""
        return time.time()

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(when - self.now(), callback)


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
        self._now = start
        self._pending: list[_Pending] = []
        self._order = itertools.count()

    def now(self) -> float:
        return self._now

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        pending = _Pending(when, next(self._order), callback)
        heapq.heappush(self._pending, pending)
        return pending

    def next_alarm(self) -> float | None:
        while self._pending and self._pending[0].callback is None:
            heapq.heappop(self._pending)
        return self._pending[0].when if self._pending else None

    def move_to(self, when: float) -> None:
        """Jump forward, then ring every alarm that is due."""
        self._now = max(self._now, when)
        while (due := self.next_alarm()) is not None and due <= self._now:
            if callback := heapq.heappop(self._pending).callback:
                callback()
