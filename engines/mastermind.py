"""The rules of Mastermind, with colours, digits or words."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from engines.bitsets import LetterIndex, in_exactly

Pegs = tuple[int, int]
"""Exact hits, and right symbols in wrong places."""
Row = tuple[str, Pegs]

PLACES = range(3, 7)
COLOURS = range(2, 11)


@dataclass(frozen=True)
class Board:
    places: int = 4
    symbols: str = "123456"
    unique: bool = False
    """Whether no symbol may repeat, in the secret or in a guess."""

    def __post_init__(self) -> None:
        if not self.size:
            raise ValueError(f"{self.symbols!r} makes no code of {self.places} places")

    @classmethod
    def with_colours(cls, places: int, colours: int, unique: bool = False) -> "Board":
        """Colours are numbered from 1; ten of them need the 0 too."""
        return cls(places, "".join(sorted("1234567890"[:colours])), unique)

    @property
    def size(self) -> int:
        colours = len(self.symbols)
        return math.perm(colours, self.places) if self.unique else int(colours**self.places)

    def draw(self, random: Random) -> str:
        pick = random.sample if self.unique else random.choices
        return "".join(pick(self.symbols, k=self.places))

    def allows(self, code: str) -> bool:
        repeats = len(set(code)) < len(code)
        fits = len(code) == self.places and set(code) <= set(self.symbols)
        return fits and not (self.unique and repeats)


BULLS = Board.with_colours(4, 10, unique=True)


def score(secret: str, guess: str) -> Pegs:
    exact = sum(mine == theirs for mine, theirs in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(symbol), guess.count(symbol)) for symbol in set(guess))
    return exact, shared - exact


def left(board: Board, rows: Iterable[Row]) -> int:
    """How many of the board's codes could still be the secret."""
    index = _code_index(board.places, board.symbols)
    codes = index.everything
    if board.unique:
        for symbol in board.symbols:
            codes ^= codes & index.at_least(symbol, 2)
    return _fitting(index, codes, rows).bit_count()


def words_left(index: LetterIndex, rows: Iterable[Row]) -> int:
    return _fitting(index, index.everything, rows).bit_count()


def wrong_answers(code: str, rows: Iterable[Row]) -> dict[int, Pegs]:
    """For each row that was scored wrongly, counted from 0, the pegs that it should have had."""
    return {
        number: score(code, guess)
        for number, (guess, pegs) in enumerate(rows)
        if score(code, guess) != tuple(pegs)
    }


def _fitting(index: LetterIndex, secrets: int, rows: Iterable[Row]) -> int:
    for guess, (exact, misplaced) in rows:
        in_place = (index.at(place, symbol) for place, symbol in enumerate(guess))
        anywhere = (
            index.at_least(symbol, guess.count(symbol, 0, place + 1))
            for place, symbol in enumerate(guess)
        )
        secrets = in_exactly(exact, in_place, secrets)
        secrets = in_exactly(exact + misplaced, anywhere, secrets)
    return secrets


# The index of a million codes takes 16 MB, so only those in use are kept.
_code_index = lru_cache(maxsize=8)(LetterIndex.of_codes)
