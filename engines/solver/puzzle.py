"""A guessing game as the solver sees it: words as arrays, their feedback, and a position.

In both games feedback is a sum over the letters of the guess, and what one letter adds depends
only on its places in the guess and in the secret. So a game is a table of those, and a whole
matrix of feedback takes a few look-ups. Elsewhere in the solver a word is its number here.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines import wordle
from engines.mastermind import Board, Pegs
from engines.wordle import GREEN, GREY, YELLOW

Numbers = NDArray[np.integer[Any]]

Row = tuple[str, str | Pegs]
"""A guess with its tiles or its pegs."""

LONGEST, MOST_LETTERS = 8, 256
"""A whole word must fit one 64-bit integer. With a smaller alphabet, nine letters do too."""
FEW_SECRETS = 100
"""Up to here comparing every pair is quicker than counting, for Wordle's 243 kinds."""
_TILES = GREY + YELLOW + GREEN
_BLOCK = 1 << 18
"""Cells of feedback worked out at a time, which bounds the memory that a step takes."""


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
        if len(alphabet) ** length > 1 << 64 or len(alphabet) > MOST_LETTERS:
            raise ValueError("the words are too long, or their alphabet is")
        letters = (present.cumsum() - 1).astype(np.uint8)[points].reshape(-1, length).T
        _, distinct = np.unique(_sort_keys(letters, len(alphabet)), return_index=True)
        return cls(alphabet, letters.take(distinct, axis=1))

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
        keys = _sort_keys(spelt.reshape(-1, self.length).T, len(self.alphabet))
        return np.searchsorted(self._keys, keys)

    def number(self, word: str) -> int:
        return int(self.numbers([word])[0])

    def places_of(self, letters: Numbers, words: Numbers) -> Numbers:
        """`[letter, word]`: the places at which the word has the letter, one bit each."""
        places = np.zeros((len(letters), len(words)), np.uint16)
        for place, column in enumerate(self.letters):
            places += (column.take(words) == letters[:, None]) * np.uint16(1 << place)
        return places

    @cached_property
    def parts(self) -> Numbers:
        """`[n, word]`: a letter of the word in the high bits, and all its places in the low ones.

        A letter's second and later copies are 0, so each letter is there once.
        """
        parts = np.zeros(self.letters.shape, np.min_scalar_type(len(self.alphabet) << self.length))
        for place, column in enumerate(self.letters):
            parts[place] = column
            parts[place] <<= self.length
            for other in range(place, self.length):
                parts[place] += (self.letters[other] == column) * parts.dtype.type(1 << other)
            parts[place] *= (self.letters[:place] != column).all(axis=0)
        return parts

    @cached_property
    def distinct_parts(self) -> Numbers:
        present = np.zeros(len(self.alphabet) << self.length, np.bool_)
        present[self.parts] = True
        return np.flatnonzero(present)

    @cached_property
    def _keys(self) -> Numbers:
        return _sort_keys(self.letters, len(self.alphabet))


def _sort_keys(letters: Numbers, base: int) -> Numbers:
    keys = np.zeros(letters.shape[1], np.uint64)
    for column in letters:
        keys *= base
        keys += column.astype(np.uint8)
    return keys


@dataclass(frozen=True, eq=False)
class Scoring:
    table: Numbers
    """`[places in the guess, places in the secret]`: what a letter adds to the feedback."""
    kinds: int
    """Feedback is a number below this. The highest is the win."""


@cache
def _tile_scoring(length: int) -> Scoring:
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
def _peg_scoring(length: int) -> Scoring:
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


@dataclass(frozen=True, eq=False)
class Position:
    secrets: Numbers
    """The words still possible, in ascending order."""
    guesses: Numbers
    """The words that may be played, in ascending order. Every possible word is one."""


@dataclass(frozen=True, eq=False)
class Puzzle:
    words: Words
    scoring: Scoring
    start: Position
    hard: bool = False
    symmetric: bool = False
    """Whether renaming symbols makes many guesses alike, as on a Mastermind board."""

    @classmethod
    def of_board(cls, board: Board) -> "Puzzle":
        codes = np.arange(board.size, dtype=np.int32)
        start = Position(codes, codes)
        return cls(Words.from_board(board), _peg_scoring(board.places), start, symmetric=True)

    @classmethod
    def of_words(
        cls,
        answers: Sequence[str],
        guesses: str,
        *,
        never_played: Collection[str] = (),
        pegs: bool = False,
        hard: bool = False,
    ) -> "Puzzle":
        """Wordle, or with `pegs` Mastermind. `guesses` are further words, run together.

        The solver can rate the words `never_played`, but plays one only if it is an answer.
        """
        length = len(answers[0])
        words = Words.from_text(guesses + "".join([*answers, *never_played]), length)
        secrets = words.numbers(sorted(set(answers)))
        playable = np.ones(len(words), np.bool_)
        playable[words.numbers(never_played)] = False
        playable[secrets] = True
        start = Position(secrets, np.flatnonzero(playable).astype(np.int32))
        return cls(words, (_peg_scoring if pegs else _tile_scoring)(length), start, hard)

    def feedback(self, secrets: Numbers, guesses: Numbers) -> Numbers:
        """`[secret, guess]`: the feedback, as a number."""
        parts = self.words.parts.take(guesses, axis=1)
        used = np.flatnonzero(np.bincount(parts.ravel()))
        row_of = np.zeros(used[-1] + 1, np.uint16)
        row_of[used] = np.arange(len(used))
        added = self.added_by(used, secrets)
        matrix = np.empty((len(secrets), len(guesses)), added.dtype)
        step = max(1, _BLOCK // len(secrets))
        for at in range(0, len(guesses), step):
            block = added.take(row_of[parts[:, at : at + step]], axis=0)
            matrix[:, at : at + step] = block.sum(axis=0, dtype=added.dtype).T
        return matrix

    def added_by(self, parts: Numbers, secrets: Numbers) -> Numbers:
        """`[part, secret]`: what a letter in its places (see `Words.parts`) adds to feedback."""
        length = self.words.length
        letters, which = np.unique(parts >> length, return_inverse=True)
        in_secret = self.words.places_of(letters.astype(np.uint8), secrets)
        cells = in_secret[which] + (parts % (1 << length) << length).astype(np.int32)[:, None]
        return self.scoring.table.take(cells)

    def replies(self, secrets: Numbers, guess: int) -> Numbers:
        """Each secret's feedback to one guess."""
        return self.feedback(secrets, np.array([guess]))[:, 0]

    def legal(self, guesses: Numbers, played: int, reply: int) -> NDArray[np.bool_]:
        """Which of the guesses hard mode still allows after this reply."""
        words = self.words
        row = (words[played], as_tiles(reply, words.length))
        letters = words.letters.take(guesses, axis=1)
        legal = np.ones(len(guesses), np.bool_)
        for place, letter in wordle.known_greens([row]).items():
            legal &= letters[place] == words.alphabet.index(letter)
        for letter, count in Counter(wordle.known_letters([row])).items():
            legal &= (letters == words.alphabet.index(letter)).sum(axis=0, dtype=np.uint8) >= count
        return legal

    def after(self, position: Position, guess: int, reply: int) -> Position:
        secrets, guesses = position.secrets, position.guesses
        return Position(
            secrets[self.replies(secrets, guess) == reply],
            guesses[self.legal(guesses, guess, reply)] if self.hard else guesses,
        )

    def after_row(self, position: Position, row: Row) -> Position:
        guess, reply = row
        number = as_number(reply, self.words.length)
        return self.after(position, self.words.number(guess), number)


def measure_groups(
    matrix: Numbers, kinds: int, measure: Callable[[Numbers], NDArray[Any]]
) -> NDArray[Any]:
    """Measure every guess of a `[secret, guess]` matrix, a block of guesses at a time.

    `measure` gets `[group, guess]` sizes, in no order and with empty groups among them.
    """
    secrets, guesses = matrix.shape
    few = secrets <= min(FEW_SECRETS, kinds)
    step = max(1, _BLOCK // guess_cost(secrets, kinds))
    blocks = (matrix[:, at : at + step] for at in range(0, guesses, step))
    sizes = (_by_pairs(block) if few else _by_counting(block, kinds) for block in blocks)
    return np.concatenate([measure(block) for block in sizes], axis=-1)


def guess_cost(secrets: int, kinds: int) -> int:
    """In cells. Counting visits every kind of feedback, and seven letters have 2,187."""
    return secrets if secrets <= min(FEW_SECRETS, kinds) else max(secrets, kinds)


def _by_pairs(matrix: Numbers) -> Numbers:
    sizes = np.ones(matrix.shape, np.uint8)
    counted = np.zeros(matrix.shape, np.bool_)
    for secret in range(len(matrix) - 1):
        alike = matrix[secret + 1 :] == matrix[secret]
        sizes[secret] += np.add.reduce(alike.view(np.uint8), dtype=np.uint8)
        counted[secret + 1 :] |= alike
    return sizes * ~counted


def _by_counting(matrix: Numbers, kinds: int) -> Numbers:
    guesses = matrix.shape[1]
    cells = matrix + np.arange(guesses) * kinds
    return np.bincount(cells.ravel(), minlength=guesses * kinds).reshape(guesses, kinds).T
