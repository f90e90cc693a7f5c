"""A guessing game as the solver sees it: words, a scoring, and the position reached."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engines import mastermind, wordle
from engines.solver import feedback
from engines.solver.feedback import Scoring
from engines.solver.words import Numbers, Words

Row = tuple[str, str | mastermind.Pegs]
"""A guess with its tiles or its pegs."""

_BLOCK = 1 << 19
"""Cells of feedback worked out at a time, so that they stay in the processor's cache."""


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
    def of_board(cls, board: mastermind.Board) -> "Puzzle":
        codes = np.arange(board.size, dtype=np.int32)
        start = Position(codes, codes)
        return cls(Words.from_board(board), feedback.pegs(board.places), start, symmetric=True)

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
        return cls(words, (feedback.pegs if pegs else feedback.tiles)(length), start, hard)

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
        letters, which = np.unique(parts >> 8, return_inverse=True)
        in_secret = self.words.places_of(letters.astype(np.uint8), secrets)
        cells = in_secret[which] + ((parts & 255) << self.words.length).astype(np.uint16)[:, None]
        return self.scoring.table.take(cells)

    def replies(self, secrets: Numbers, guess: int) -> Numbers:
        """Each secret's feedback to one guess."""
        return self.feedback(secrets, np.array([guess]))[:, 0]

    def legal(self, guesses: Numbers, played: int, reply: int) -> NDArray[np.bool_]:
        """Which of the guesses hard mode still allows after this reply."""
        words = self.words
        row = (words[played], feedback.as_tiles(reply, words.length))
        letters = words.letters.take(guesses, axis=1)
        legal = np.ones(len(guesses), np.bool_)
        for place, letter in wordle.known_greens([row]).items():
            legal &= letters[place] == words.alphabet.index(letter)
        for letter, count in wordle.known_counts([row]).items():
            legal &= (letters == words.alphabet.index(letter)).sum(axis=0, dtype=np.uint8) >= count
        return legal

    def after(self, position: Position, guess: int, reply: int) -> Position:
        secrets, guesses = position.secrets, position.guesses
        return Position(
            secrets[self.replies(secrets, guess) == reply] if len(secrets) else secrets,
            guesses[self.legal(guesses, guess, reply)] if self.hard else guesses,
        )

    def outcomes(self, position: Position, guess: int) -> Iterator[Position]:
        """The positions that a guess can lead to, a win aside."""
        for reply in np.unique(self.replies(position.secrets, guess)).tolist():
            if reply != self.scoring.kinds - 1:
                yield self.after(position, guess, reply)

    def after_row(self, position: Position, row: Row) -> Position:
        guess, reply = row
        number = feedback.as_number(reply, self.words.length)
        return self.after(position, self.words.number(guess), number)
