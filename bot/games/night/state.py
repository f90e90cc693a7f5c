"""A game night, as it is stored."""

from collections import Counter
from dataclasses import dataclass

from bot.chat.game import Feat
from wordlists.words import Pack

NAME = "night"
"""The game's name, and the origin of its rounds."""


@dataclass(frozen=True)
class Programme:
    language: str
    rounds: tuple[str, ...]
    pack: Pack | None = None


@dataclass(frozen=True)
class Night:
    programme: Programme
    players: tuple[int, ...] = ()
    begun: bool = False
    prizes: tuple[dict[int, int], ...] = ()
    """The night points of each round that is over. One in which nobody moved has none."""
    round_id: int = 0
    """The game that is being played; 0 in the lobby and between rounds."""
    paused: bool = False
    seconds_left: float = 0
    """What was on the clock when the night was paused."""
    skipping: bool = False
    """Whether the running round was skipped, so that nobody is blamed for its silence."""
    silent_rounds: int = 0
    """How many in a row had no move."""
    feats: tuple[Feat, ...] = ()
    """The best for each honour."""

    @property
    def totals(self) -> Counter[int]:
        return sum(map(Counter, self.prizes), Counter[int]())

    @property
    def number(self) -> int:
        """Of the round that is being played, or comes next."""
        return len(self.prizes) + 1

    @property
    def round_name(self) -> str:
        return self.programme.rounds[len(self.prizes)]
