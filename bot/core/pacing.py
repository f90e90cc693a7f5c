"""How fast the bot may speak and how much one person may ask, kept with token buckets."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rate:
    burst: int
    interval: float
    """Seconds for one token to come back."""


class Buckets:
    """One bucket a key. Full ones are forgotten, so they cost nothing.

    The times may be the wall clock's: when it is set back, no time is taken to have passed.
    """

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._used: dict[object, tuple[float, float]] = {}
        """When each was last used, and how many seconds it then needed to fill."""
        self._sweep_at = 1024

    def wait(self, key: object, now: float, tokens: int = 1) -> float:
        """Seconds until there are this many tokens."""
        wait = self._time_to_fill(key, now) - (self._rate.burst - tokens) * self._rate.interval
        return wait if wait > 1e-4 else 0.0

    def take(self, key: object, now: float) -> None:
        self._used[key] = now, self._time_to_fill(key, now) + self._rate.interval
        if len(self._used) > self._sweep_at:
            self._used = {key: use for key, use in self._used.items() if sum(use) > now}
            self._sweep_at = 1024 + 2 * len(self._used)

    def reserve(self, key: object, now: float) -> float:
        """Takes the next token, even one still to come. Returns the seconds until it is there."""
        wait = self.wait(key, now)
        self.take(key, now)
        return wait

    def try_take(self, key: object, now: float) -> bool:
        if self.wait(key, now):
            return False
        self.take(key, now)
        return True

    def _time_to_fill(self, key: object, now: float) -> float:
        at, seconds = self._used.get(key, (now, 0.0))
        if at > now:
            at, self._used[key] = now, (now, seconds)
        return max(seconds - (now - at), 0.0)


_UNLIMITED = Rate(1, 0)


@dataclass(frozen=True)
class Pacing:
    group: Rate = _UNLIMITED
    private: Rate = _UNLIMITED
    broadcast: Rate = _UNLIMITED
    player: Rate = _UNLIMITED
    """One person's messages and presses in one chat."""
    answers: Rate = _UNLIMITED
    """The replies and results that one person draws in a group where messages are waiting."""
    private_backlog: float = math.inf
    """A private chat is not heard while this many of its answers are unsent."""
    heavy: Rate = _UNLIMITED
    """One person's analyses, puzzles and files."""
    app: Rate = _UNLIMITED
    """One person's requests from the app."""


UNPACED = Pacing()
TELEGRAM = Pacing(
    group=Rate(3, 3.53),  # Never more than 20 in any minute.
    private=Rate(3, 1.0),
    broadcast=Rate(1, 1 / 30),
    player=Rate(300, 0.25),
    answers=Rate(5, 15.0),
    private_backlog=300,
    heavy=Rate(20, 6.0),
    app=Rate(60, 0.25),
)
