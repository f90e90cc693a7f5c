"""The coach's work, for the worker process: plain values in, plain values out.

NumPy is imported only inside these functions, since the bot's main process names them too.
"""

from collections.abc import Sequence

from engines.mastermind import Board
from engines.solver.verdict import Verdict
from wordlists.lexicon import lexicon


def review_words(
    language: str,
    secret: str,
    guesses: Sequence[str],
    *,
    pegs: bool = False,
    hard: bool = False,
    tries: int | None = None,
) -> list[Verdict]:
    """Wordle, or with `pegs` Mastermind in words. Any secret counts as one of the answers."""
    from engines.solver.coach import review
    from engines.solver.puzzle import Puzzle

    words = lexicon(language)
    unknown = [guess for guess in guesses if guess not in words.accepted]
    blocked = [word for word in words.blocked if len(word) == len(secret)]
    puzzle = Puzzle.of_words(
        [*words.answers(len(secret)), secret],
        words.accepted.table(len(secret)),
        never_played=unknown + blocked,
        pegs=pegs,
        hard=hard,
    )
    return review(puzzle, secret, guesses, tries)


def review_codes(
    board: Board, secret: str, guesses: Sequence[str], *, tries: int | None = None
) -> list[Verdict]:
    from engines.solver.coach import review
    from engines.solver.puzzle import Puzzle

    return review(Puzzle.of_board(board), secret, guesses, tries)
