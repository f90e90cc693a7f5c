"""The coach's work, which the worker calls by name.

It is outside `bot.games` because importing that package takes longer than a whole review.
"""

from collections.abc import Sequence

from engines.mastermind import Board
from engines.solver.coach import review
from engines.solver.puzzle import Puzzle
from engines.solver.verdict import Verdict
from wordlists.lexicon import lexicon


def of_words(
    secret: str, guesses: Sequence[str], tries: int, language: str, pegs: bool, hard: bool
) -> list[Verdict]:
    """Wordle, or with `pegs` Mastermind. A secret outside the answers counts as one more."""
    words, length = lexicon(language), len(secret)
    taught = [guess for guess in guesses if guess not in words.accepted]
    blocked = [word for word in words.blocked if len(word) == length]
    puzzle = Puzzle.of_words(
        [*words.answers(length), secret],
        words.accepted.table(length),
        never_played=taught + blocked,
        pegs=pegs,
        hard=hard,
    )
    return review(puzzle, secret, guesses, tries)


def of_codes(secret: str, guesses: Sequence[str], tries: int, board: Board) -> list[Verdict]:
    return review(Puzzle.of_board(board), secret, guesses, tries)
