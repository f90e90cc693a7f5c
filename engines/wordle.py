"""The rules of Wordle, for words of any length and alphabet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import chain
from operator import and_
from typing import NamedTuple

from engines.bitsets import LetterIndex

GREEN, YELLOW, GREY = "G", "Y", "B"
_ROWS_REMEMBERED = 8192
"""Each move shows all the rows before it again, so what follows from a row is kept."""

Row = tuple[str, str]
"""A guess and its feedback, such as ("crane", "BYBBG")."""


class Breach(NamedTuple):
    """A letter that hard mode wants in one place, counted from 1, or else so many times."""

    letter: str
    place: int = 0
    needed: int = 1


@lru_cache(maxsize=_ROWS_REMEMBERED)
def score(secret: str, guess: str) -> str:
    """Greens come first; the secret's other letters then turn one tile yellow each."""
    unmatched = [mine for mine, theirs in zip(secret, guess, strict=True) if mine != theirs]
    tiles = ""
    for wanted, letter in zip(secret, guess, strict=True):
        if letter == wanted:
            tiles += GREEN
        elif letter in unmatched:
            unmatched.remove(letter)
            tiles += YELLOW
        else:
            tiles += GREY
    return tiles


def known_greens(rows: Iterable[Row]) -> dict[int, str]:
    """The letters found in their places, by place counted from 0."""
    return dict(chain.from_iterable(map(_greens, rows)))


def known_letters(rows: Iterable[Row]) -> str:
    """The letters that the secret is known to have, each as often as it is known to."""
    known = ""
    for shown in map(_shown, rows):
        known += without(shown, known)
    return known


def without(letters: str, taken: Iterable[str]) -> str:
    """Each letter that is taken removes one copy."""
    for letter in taken:
        letters = letters.replace(letter, "", 1)
    return letters


@lru_cache(maxsize=_ROWS_REMEMBERED)
def _greens(row: Row) -> tuple[tuple[int, str], ...]:
    guess, feedback = row
    return tuple((place, guess[place]) for place, tile in enumerate(feedback) if tile == GREEN)


@lru_cache(maxsize=_ROWS_REMEMBERED)
def _shown(row: Row) -> str:
    return "".join(letter for letter, tile in zip(*row, strict=True) if tile != GREY)


def hard_mode_breach(rows: Sequence[Row], guess: str) -> Breach | None:
    """The first rule of hard mode that the guess breaks. Grey letters may be used again."""
    for place, letter in sorted(known_greens(rows).items()):
        if guess[place] != letter:
            return Breach(letter, place + 1)
    for letter, needed in Counter(known_letters(rows)).items():
        if guess.count(letter) < needed:
            return Breach(letter, needed=needed)
    return None


def ruled_out(rows: Sequence[Row]) -> set[str]:
    """The letters known not to be in the secret at all."""
    return set().union(*(guess for guess, _ in rows)).difference(*map(_shown, rows))


def discoveries(earlier_rows: Sequence[Row], row: Row) -> tuple[int, int]:
    """How many greens and how many yellows the row is the first to uncover."""
    greens, known = dict(_greens(row)), known_letters(earlier_rows)
    new_greens = greens.keys() - known_greens(earlier_rows).keys()
    # A yellow is news only beyond the copies already known and those this row shows green.
    yellows = without(_shown(row), known + without("".join(greens.values()), known))
    return len(new_greens), len(yellows)


def left(index: LetterIndex, rows: Iterable[Row]) -> int:
    """How many of the words could still be the secret, given rows that some secret gave."""
    return reduce(and_, (_fitting_row(index, *row) for row in rows), index.everything).bit_count()


@lru_cache(maxsize=_ROWS_REMEMBERED)
def _fitting_row(index: LetterIndex, guess: str, feedback: str) -> int:
    words, shown, greyed = index.everything, dict.fromkeys(guess, 0), set()
    for place, (letter, tile) in enumerate(zip(guess, feedback, strict=True)):
        here = index.at(place, letter)
        words &= here if tile == GREEN else ~here
        if tile == GREY:
            greyed.add(letter)
        else:
            shown[letter] += 1
            words &= index.at_least(letter, shown[letter])
    for letter in greyed:
        words &= ~index.at_least(letter, shown[letter] + 1)
    return words
