"""One reading of the running bot, which /healthz, /metrics and /status all show."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, float("inf"))


class Timings:
    """A histogram in plain numbers, cheap enough for the path of a move."""

    def __init__(self) -> None:
        self.counts = [0] * len(BOUNDS)
        """How many fell between each bound and the one before."""
        self.seconds = 0.0

    def add(self, seconds: float) -> None:
        self.counts[bisect_left(BOUNDS, seconds)] += 1
        self.seconds += seconds


Part = Literal["receiving", "handling", "disk", "sending"]

PATIENCE = 120
"""Seconds. Longer than any retry's pause, the bot's or Telegram's."""
HANDLING_PATIENCE = 300
"""Seconds. One event may queue for the worker behind many puzzles."""


@dataclass(frozen=True, kw_only=True)
class Pulse:
    """Counts are since the start, and times are in seconds."""

    uptime: float
    updates: int
    timings: Timings
    set_aside: int
    sent: int
    flood_waits: int
    inbox: int
    outbox: int
    outbox_age: float
    deaf_for: float
    handling_for: float
    unable_to_send_for: float
    disk_trouble: str
    backup_failed: bool

    @property
    def stuck(self) -> dict[Part, str]:
        """Empty for a healthy bot. A long outbox is no fault, so long as it moves or must wait."""
        stuck: dict[Part, str] = {}
        if self.deaf_for > PATIENCE:
            stuck["receiving"] = f"no contact with Telegram for {self.deaf_for:.0f} s"
        if self.handling_for > HANDLING_PATIENCE:
            stuck["handling"] = f"one event has taken {self.handling_for:.0f} s"
        if self.disk_trouble:
            stuck["disk"] = self.disk_trouble
        if self.unable_to_send_for > PATIENCE:
            stuck["sending"] = f"every attempt has failed for {self.unable_to_send_for:.0f} s"
        return stuck
