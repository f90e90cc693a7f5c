"""One reading of the running bot, which /healthz, /metrics and /status all show."""

from dataclasses import dataclass
from typing import Literal

from bot.core.timings import Timings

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
