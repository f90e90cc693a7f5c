"""One solver for Wordle and Mastermind.

Its modules import NumPy, so they run in the worker. The bot's own process imports only `jobs`,
and the plain data below.
"""

from dataclasses import dataclass

TOP = 99
"""The best mark for skill and for luck."""


@dataclass(frozen=True)
class Verdict:
    """What the coach says of one guess."""

    guess: str
    before: int
    after: int
    """Possibilities. After the winning guess there is one: the secret."""
    skill: int
    """99, less a point for each hundredth of a turn that the guess gave away on average."""
    luck: int
    """The share of the possible secrets for which the guess would have turned out worse."""
    best: str
    """The bot's choice, which is the guess itself if nothing was better."""
    sampled: bool
    narrowed: bool
