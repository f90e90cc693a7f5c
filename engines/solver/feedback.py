"""What the two games have in common: feedback is a sum over the letters of the guess.

What one letter adds depends only on its places in the guess and its places in the secret. So
a game is a table of those, and a whole matrix of feedback takes a few look-ups.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engines.mastermind import Pegs
from engines.solver.words import Numbers
from engines.wordle import GREEN, GREY, YELLOW

_TILES = GREY + YELLOW + GREEN


@dataclass(frozen=True, eq=False)
class Scoring:
    table: Numbers
    """`[places in the guess, places in the secret]`: what a letter adds to the feedback."""
    kinds: int
    """Feedback is a number below this. The highest is the win."""


@cache
def tiles(length: int) -> Scoring:
    """Wordle: one digit in base 3 for each place."""
    guess, secret = np.indices((1 << length, 1 << length))
    unmatched = np.bitwise_count(secret & ~guess)
    table = np.zeros_like(guess)
    for place in range(length):
        green = (guess & secret) >> place & 1
        yellow = ((guess & ~secret) >> place & 1).astype(np.bool_) & (unmatched > 0)
        unmatched -= yellow
        table += (2 * green + yellow) * 3**place
    return Scoring(table.astype(np.min_scalar_type(3**length)), 3**length)


@cache
def pegs(length: int) -> Scoring:
    """Mastermind: exact hits and misplaced ones, as two digits in base `length + 1`."""
    guess, secret = np.indices((1 << length, 1 << length))
    exact = np.bitwise_count(guess & secret)
    shared = np.minimum(np.bitwise_count(guess), np.bitwise_count(secret))
    return Scoring(exact * (length + 1) + (shared - exact), length * (length + 1) + 1)


def as_number(feedback: str | Pegs, length: int) -> int:
    if isinstance(feedback, str):
        return int("".join(str(_TILES.index(tile)) for tile in reversed(feedback)), 3)
    exact, misplaced = feedback
    return exact * (length + 1) + misplaced


def as_tiles(number: int, length: int) -> str:
    return "".join(_TILES[number // 3**place % 3] for place in range(length))
