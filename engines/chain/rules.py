"""A game's mode and twists, and what they ask of each turn."""

import math
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from engines.chain.demands import SHORTEST, Demands, eased
from engines.chain.index import ChainIndex
from engines.chain.twists import TWISTS, Chaos, Turn, Twist

MOST_POINTS = 20
WORDS_PER_LEVEL = 5


class Mode(StrEnum):
    DUEL = "duel"
    TEAM = "team"
    CLASSIC = "classic"
    HARD = "hard"
    ELIMINATION = "elimination"

    @property
    def timed(self) -> bool:
        return self not in (Mode.DUEL, Mode.TEAM)


@dataclass(frozen=True)
class Rules:
    mode: Mode = Mode.DUEL
    twists: tuple[Twist, ...] = ()
    spares_letters: bool = False
    """Whether a used-up letter gives way even in a plain game, as it must in a pack."""

    @classmethod
    def drawn(cls, mode: Mode, names: Container[str], index: ChainIndex, random: Random) -> "Rules":
        """Rules with the named twists, their letters drawn for the whole game."""
        twists = (draw(index, random) for name, draw in TWISTS.items() if name in names)
        return cls(mode, tuple(twists))

    @property
    def chaos(self) -> bool:
        return Chaos() in self.twists

    @property
    def runs_dry(self) -> bool:
        """In a plain game a letter may run out of words, since that is how the game is won."""
        return not (self.mode.timed or self.twists or self.spares_letters)

    def seconds(self, played: int) -> int:
        """The length of a turn in a timed game, after so many words."""
        if self.mode is Mode.CLASSIC:
            return max(20, 40 - 5 * (played // WORDS_PER_LEVEL))
        return 20 if self.mode is Mode.HARD else 30

    def min_length(self, played: int) -> int:
        if self.mode is Mode.CLASSIC:
            return min(10, 3 + played // WORDS_PER_LEVEL)
        return 10 if self.mode is Mode.HARD else SHORTEST

    def points(self, word: str) -> int:
        """Outside elimination, one for every four letters: a game then weighs like a Wordle."""
        length = min(len(word), MOST_POINTS)
        return length if self.mode is Mode.ELIMINATION else math.ceil(length / 4)

    def demands(
        self, index: ChainIndex, chain: Sequence[str], random: Random, spent: Iterable[str] = ()
    ) -> Demands:
        """What the word after `chain` must be like. `spent` words were played by another name."""
        turn = Turn(index, chain[-1] if chain else "", random)
        backwards = dict.fromkeys(index.linkable(turn.last_word)[::-1])
        wanted = Demands(tuple((letter,) for letter in backwards), self.min_length(len(chain)))
        for twist in self.twists:
            wanted = twist.apply(wanted, turn)
        return eased(wanted, index, () if self.runs_dry else {*chain, *spent})
