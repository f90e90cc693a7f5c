"""What the coach says of one guess: plain data, which needs no NumPy to read."""

from dataclasses import dataclass

TOP = 99


@dataclass(frozen=True)
class Verdict:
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
