"""How fast the bot may speak, and how much one person may ask of it."""

import math
from dataclasses import dataclass

from bot.core.bucket import Rate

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


UNPACED = Pacing()
TELEGRAM = Pacing(
    group=Rate(3, 3.53),  # Never more than 20 in any minute.
    private=Rate(3, 1.0),
    broadcast=Rate(1, 1 / 30),
    player=Rate(300, 0.25),
    answers=Rate(5, 15.0),
    private_backlog=300,
    heavy=Rate(20, 6.0),
)
