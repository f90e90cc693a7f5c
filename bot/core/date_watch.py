"""Notices when the date is set, and keeps the timers at the spans that they were given."""

import logging

from bot.core.clock import Clock
from bot.store import timers
from bot.store.database import Write

log = logging.getLogger(__name__)

SMALLEST_STEP = 2.0
LONG_AGO = 3600
"""A turn that is this many seconds overdue is taken for one that an outage cut short."""


class DateWatch:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._offset = clock.now() - clock.monotonic()

    def corrections(self) -> list[Write]:
        """Empty unless the date has been set since the last call.

        A daily post's timer moves too. Its handler looks at the date, and sets it again.
        """
        before, now, after = self._clock.monotonic(), self._clock.now(), self._clock.monotonic()
        step = now - after - self._offset
        # A process that was held up between the readings would see a step where there is none.
        if abs(step) < SMALLEST_STEP + (after - before):
            return []
        self._offset += step
        log.warning("The clock was set %s by %.0f s.", "ahead" if step > 0 else "back", abs(step))
        # A machine that has slept looks the same as a step ahead, so turns are given again.
        return [timers.move_all(step) if step < 0 else timers.end_turns_at(now - LONG_AGO)]
