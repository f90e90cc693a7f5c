"""Words or codes of one length as arrays. Elsewhere in the solver a word is its number here."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.mastermind import Board

Numbers = NDArray[np.integer[Any]]

LONGEST = 8
"""A set of places is one byte, and a whole word one 64-bit integer."""
MOST_LETTERS = 256


class Words:
    def __init__(self, alphabet: str, letters: Numbers) -> None:
        """`letters[place, word]` counts into the alphabet. The words are sorted and distinct."""
        self.alphabet = alphabet
        self.letters = letters
        self.length = len(letters)

    @classmethod
    def from_text(cls, text: str, length: int) -> "Words":
        """From words run together, in any order and with any repeats."""
        points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        present = np.zeros(int(points.max()) + 1, np.bool_)
        present[points] = True
        alphabet = "".join(map(chr, np.flatnonzero(present)))
        if length > LONGEST or len(alphabet) > MOST_LETTERS:
            raise ValueError("the words are too long, or their alphabet is")
        letters = (present.cumsum() - 1).astype(np.uint8)[points].reshape(-1, length)
        packed = np.zeros((len(letters), LONGEST), np.uint8)
        packed[:, :length] = letters
        ordered = np.sort(packed.view(">u8").ravel())
        distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
        return cls(alphabet, distinct.view(np.uint8).reshape(-1, LONGEST)[:, :length].T.copy())

    @classmethod
    def from_board(cls, board: Board) -> "Words":
        letters = np.indices([len(board.symbols)] * board.places, np.uint8)
        letters = letters.reshape(board.places, -1)
        if board.unique:
            used = np.bitwise_or.reduce(np.uint16(1) << letters)
            letters = letters.compress(np.bitwise_count(used) == board.places, axis=1)
        return cls("".join(sorted(board.symbols)), letters)

    def __len__(self) -> int:
        return int(self.letters.shape[1])

    def __getitem__(self, number: int) -> str:
        return "".join(self.alphabet[letter] for letter in self.letters[:, number])

    def numbers(self, words: Iterable[str]) -> Numbers:
        """Where each word is. All must be among these."""
        spelt = np.array([self.alphabet.index(letter) for word in words for letter in word])
        return np.searchsorted(self._sort_keys, self._sort_key(spelt.reshape(-1, self.length).T))

    def number(self, word: str) -> int:
        return int(self.numbers([word])[0])

    def places_of(self, letters: Numbers, words: Numbers) -> Numbers:
        """`[letter, word]`: the places at which the word has the letter, one bit each."""
        words = words.astype(np.intp, copy=False)
        places = np.zeros((len(letters), len(words)), np.uint8)
        for place, column in enumerate(self.letters):
            here = column.take(words) == letters[:, None]
            places += here.view(np.uint8) * np.uint8(1 << place)
        return places

    @cached_property
    def parts(self) -> Numbers:
        """`[n, word]`: a letter of the word in the high byte, and all its places in the low one.

        A letter's second and later copies are 0, so each letter is there once.
        """
        parts = np.zeros(self.letters.shape, np.uint16)
        for place, column in enumerate(self.letters):
            for other in range(place, self.length):
                parts[place] += (self.letters[other] == column) * np.uint8(1 << other)
            parts[place] += column * np.uint16(256)
            parts[place] *= (self.letters[:place] != column).all(axis=0)
        return parts

    @cached_property
    def distinct_parts(self) -> Numbers:
        present = np.zeros(1 << 16, np.bool_)
        present[self.parts] = True
        return np.flatnonzero(present)

    @cached_property
    def _sort_keys(self) -> Numbers:
        return self._sort_key(self.letters)

    def _sort_key(self, letters: Numbers) -> Numbers:
        key = np.zeros(letters.shape[1], np.uint64)
        for column in letters:
            key <<= 8
            key += column.astype(np.uint8)
        return key
