"""The bot as code-breaker, for the game in which the player holds the code."""

from collections.abc import Sequence
from functools import reduce

from engines.mastermind import Board, Row
from engines.solver.advice import advise
from engines.solver.puzzle import Puzzle

_EFFORT = 60e6


def next_guess(board: Board, rows: Sequence[Row]) -> str | None:
    """None if no code fits all the rows. The same rows always get the same guess."""
    if any(min(pegs) < 0 or sum(pegs) > board.places for _, pegs in rows):
        return None
    puzzle = Puzzle.of_board(board)
    position = reduce(puzzle.after_row, rows, puzzle.start)
    if not len(position.secrets):
        return None
    return puzzle.words[advise(puzzle, position, _EFFORT).best]
