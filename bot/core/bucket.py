"""A token bucket: a burst, then a steady rate."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rate:
    burst: int
    interval: float
    """Seconds for one token to come back."""


class Buckets:
    """One bucket a key, kept as the time when it will be full, so that full ones cost nothing."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._full_at: dict[object, float] = {}
        self._sweep_at = 1024

    def wait(self, key: object, now: float, tokens: int = 1) -> float:
        """Seconds until there are this many tokens."""
        burst, interval = self._rate.burst, self._rate.interval
        full_at = self._full_at.get(key, now)
        if full_at > now + burst * interval:  # The clock was set back.
            full_at = self._full_at[key] = now + burst * interval
        wait = max(full_at - now, 0.0) - (burst - tokens) * interval
        return wait if wait > 1e-4 else 0.0

    def take(self, key: object, now: float) -> None:
        self._full_at[key] = max(self._full_at.get(key, now), now) + self._rate.interval
        if len(self._full_at) > self._sweep_at:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
            self._sweep_at = 1024 + 2 * len(self._full_at)

    def try_take(self, key: object, now: float) -> bool:
        if self.wait(key, now):
            return False
        self.take(key, now)
        return True
