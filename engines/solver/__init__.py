"""One solver for Wordle and Mastermind.

Its modules import NumPy, so they run in the worker. The bot's own process imports only the entry
points below, which load the rest when they are called.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from engines.mastermind import Board, Row, left
from wordlists.words import Pack, words_of

TOP = 99
"""The best mark for skill and for luck."""
_BREAKER_EFFORT = 60e6


@dataclass(frozen=True)
class Verdict:
    """What the coach says of one guess."""

    guess: str
    before: int
    after: int
    """Possibilities. After the winning guess there is one: the secret."""
    skill: int
    """99, less a point for each hundredth of a turn that the guess gave away on average."""
    luck: int
    """The share of the possible secrets for which the guess would have turned out worse."""
    best: str
    """The bot's choice, which is the guess itself if nothing was better."""
    sampled: bool
    narrowed: bool


def review_words(
    secret: str,
    guesses: Sequence[str],
    tries: int,
    language: str,
    pegs: bool,
    hard: bool,
    pack: Pack | None = None,
) -> list[Verdict]:
    """Reviews a Wordle, or with `pegs` a Mastermind of words.

    A secret outside the answers counts as one more of them. For a pack's words of nine letters,
    which only Wordle has, the coach chooses its own guesses among the answers.
    """
    from engines.solver.advice import review
    from engines.solver.puzzle import LONGEST, Puzzle

    words, length = words_of(language, pack), len(secret)
    answers = [*words.secrets(length), secret]
    taught = [guess for guess in guesses if length > LONGEST or not words.accepts(guess)]
    blocked = [word for word in words.lists.blocked if len(word) == length]
    puzzle = Puzzle.of_words(
        answers,
        words.lists.accepted.table(length) if length <= LONGEST else "",
        never_played=taught + blocked,
        pegs=pegs,
        hard=hard,
    )
    return review(puzzle, secret, guesses, tries)


def review_codes(secret: str, guesses: Sequence[str], tries: int, board: Board) -> list[Verdict]:
    """Reviews a Mastermind of colours or digits."""
    from engines.solver.advice import review
    from engines.solver.puzzle import Puzzle

    return review(Puzzle.of_board(board), secret, guesses, tries)


def next_guess(board: Board, rows: Sequence[Row]) -> str | None:
    """The bot's guess at a player's code, or None if no code fits all the rows."""
    from engines.solver.advice import advise
    from engines.solver.puzzle import Puzzle

    if not left(board, rows):
        return None
    puzzle = Puzzle.of_board(board)
    position = reduce(puzzle.after_row, rows, puzzle.start)
    return puzzle.words[advise(puzzle, position, _BREAKER_EFFORT).best]
