"""A puzzle of the day, and what a game draws one from."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.chat.world import World
from wordlists.words import Pack

BETWEEN_WORDS = ", "
"""In the answer of a puzzle that has several."""


@dataclass(frozen=True)
class Puzzle:
    answer: str
    """In capitals, as it is revealed on the next day."""
    data: dict[str, Any]
    """JSON: all that is needed to play it."""

    @property
    def has_words(self) -> bool:
        """A code has no language, so it is played in the chat's."""
        return not self.answer.isdigit()


@dataclass(frozen=True)
class PuzzleOptions:
    """What a subscription may choose. Without any, a puzzle is the one that everyone gets."""

    pack: Pack | None = None
    in_order: bool = False
    """Whether a pack's words come in its own order, not at random."""
    length: int = 0
    """0 for the usual length or, with someone's own pack, for whatever its entries have."""
    hard: bool = False


USUAL_PUZZLE = PuzzleOptions()


@dataclass(frozen=True)
class Draw:
    world: World
    language: str
    random: Random
    earlier: Sequence[str] = ()
    """The words of the earlier puzzles, in the order drawn."""
    options: PuzzleOptions = USUAL_PUZZLE
    """Any but the usual are ones for which the game's `puzzles_in` is not 0."""


def words_in(*answers: str) -> list[str]:
    return [word for answer in answers for word in answer.split(BETWEEN_WORDS)]
