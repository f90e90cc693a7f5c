"""A clock that runs in real time and can also jump ahead."""

import asyncio
from collections.abc import Callable

from bot.core.clock import Alarm, Clock


class SkippingClock(Clock):
    def __init__(self) -> None:
        self._ahead = 0.0
        self._alarms: set[_Alarm] = set()

    def now(self) -> float:
        return super().now() + self._ahead

    def monotonic(self) -> float:
        return super().monotonic() + self._ahead

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        return _Alarm(self._alarms, when, callback, self.now())

    def skip_to(self, when: float) -> None:
        """Jump forward, ring every alarm that is due, and bring the others closer."""
        self._ahead += max(0, when - self.now())
        for alarm in sorted(self._alarms, key=lambda alarm: alarm.when):
            if alarm in self._alarms:
                alarm.catch_up(self.now())


class _Alarm:
    def __init__(
        self, waiting: "set[_Alarm]", when: float, callback: Callable[[], object], now: float
    ) -> None:
        self.when = when
        self._waiting = waiting
        self._callback = callback
        self._timer = asyncio.get_running_loop().call_later(when - now, self._ring)
        waiting.add(self)

    def cancel(self) -> None:
        self._timer.cancel()
        self._waiting.discard(self)

    def catch_up(self, now: float) -> None:
        if self.when <= now:
            self._ring()
        else:
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(self.when - now, self._ring)

    def _ring(self) -> None:
        self.cancel()
        self._callback()
