"""Wordle with words of nine letters, for which a set of places no longer fits one byte."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engines.solver import feedback
from engines.solver.puzzle import Position, Puzzle
from engines.solver.words import Numbers, Words

LENGTH = 9
_BITS_A_LETTER = 7
"""Nine of them fit one 64-bit integer."""


class LongWords(Words):
    def places_of(self, letters: Numbers, words: Numbers) -> Numbers:
        here = self.letters.take(words, axis=1)[:, None, :] == letters[:, None]
        return _as_bits(here)

    @cached_property
    def parts(self) -> Numbers:
        """As in `Words`, with nine bits for the places."""
        parts = np.zeros(self.letters.shape, np.uint16)
        for place, column in enumerate(self.letters):
            is_first = (self.letters[:place] != column).all(axis=0)
            places = _as_bits(self.letters == column)
            parts[place] = (column.astype(np.uint16) << LENGTH | places) * is_first
        return parts

    def _sort_key(self, letters: Numbers) -> Numbers:
        shifts = _BITS_A_LETTER * np.arange(LENGTH)[::-1]
        key: Numbers = (letters.astype(np.int64) << shifts[:, None]).sum(axis=0)
        return key


class LongPuzzle(Puzzle):
    def added_by(self, parts: Numbers, secrets: Numbers) -> Numbers:
        in_secret = self.words.places_of(parts >> LENGTH, secrets)
        added: Numbers = self.scoring.table[(parts % (1 << LENGTH))[:, None], in_secret]
        return added


def long_puzzle(answers: Sequence[str], never_played: Collection[str], *, hard: bool) -> Puzzle:
    """The solver plays only answers, and can rate the words `never_played` too."""
    every = sorted({*answers, *never_played})
    alphabet = "".join(sorted(set("".join(every))))
    letters = np.array([[alphabet.index(letter) for letter in word] for word in every], np.uint8)
    words = LongWords(alphabet, letters.T.copy())
    secrets = words.numbers(sorted(set(answers)))
    return LongPuzzle(words, feedback.tiles(LENGTH), Position(secrets, secrets), hard)


def _as_bits(by_place: NDArray[np.bool_]) -> Numbers:
    bits = np.zeros(by_place.shape[1:], np.uint16)
    for place, here in enumerate(by_place):
        bits |= here.astype(np.uint16) << place
    return bits
