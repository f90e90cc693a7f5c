"""A game night as it is stored, and the points that its rounds earn."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from bot.chat.game import Feat
from bot.chat.lobby import Lobby
from engines.ranking import places
from wordlists.words import Pack

NAME = "night"
"""The game's name, and the origin of its rounds."""
PRIZES = (10, 7, 5, 3, 2)
"""By place. Anyone lower, and anyone who played without scoring, gets `FOR_PLAYING`."""
FOR_PLAYING = 1


@dataclass(frozen=True)
class Round:
    name: str
    mode: str = ""
    """One of its plan's `modes`, or none for its usual options."""
    pack: str = ""
    """The name of a theme, or of one of the chat's packs."""


@dataclass(frozen=True)
class Programme:
    language: str
    rounds: tuple[str, ...]
    """Those that were named."""
    pack: Pack | None = None
    easy: bool = False
    to_draw: int = 0
    """How many rounds are drawn, if none were named."""
    drawn: tuple[Round, ...] = ()

    @property
    def plan(self) -> tuple[Round, ...]:
        return self.drawn or tuple(map(Round, self.rounds))


@dataclass(frozen=True)
class Night:
    programme: Programme
    players: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
    """Who has left during the running round, and so is not seated for having played in it."""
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
    latest_start: float = 0

    @property
    def lobby(self) -> Lobby:
        return Lobby(self.players, self.latest_start)

    @property
    def totals(self) -> Counter[int]:
        return sum(map(Counter, self.prizes), Counter[int]())

    @property
    def number(self) -> int:
        """Of the round that is being played, or comes next."""
        return len(self.prizes) + 1

    @property
    def round(self) -> Round:
        return self.programme.plan[len(self.prizes)]


def prizes(scores: Mapping[int, int]) -> dict[int, int]:
    """The night points for one round. Only places count, so that no game outweighs another."""
    return {
        player: PRIZES[place - 1] if scores[player] > 0 and place <= len(PRIZES) else FOR_PLAYING
        for player, place in places(scores).items()
    }
