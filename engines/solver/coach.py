"""The review of a finished game: for each guess, how well it was chosen and how it turned out."""

import math
from collections.abc import Sequence

import numpy as np

from engines.solver import TOP, Verdict
from engines.solver.advice import Advice, advise
from engines.solver.puzzle import Numbers, Position, Puzzle

_EFFORT = 110e6
"""For a whole game. Guesses made among more possibilities get more of it."""
_SHORT_WORD, _SHORT_WORD_EFFORT = 5, 75e6
"""The everyday game, whose review should come within a second."""
_SMALL_BOARD = 1296
_SMALL_BOARD_EFFORT = 400e6
"""Enough to search even the first guess of classic Mastermind to the end."""


def review(
    puzzle: Puzzle, secret: str, guesses: Sequence[str], tries: int | None = None
) -> list[Verdict]:
    """The secret must be one of the puzzle's secrets, and the guesses among its words."""
    if not guesses:
        return []
    hidden = np.array([puzzle.words.number(secret)])
    played = [puzzle.words.number(guess) for guess in guesses]
    replies = [int(puzzle.replies(hidden, guess)[0]) for guess in played]
    positions = [puzzle.start]
    for guess, reply in zip(played, replies, strict=True):
        positions.append(puzzle.after(positions[-1], guess, reply))
    needs = np.sqrt([min(len(position.secrets), 2500) for position in positions[:-1]])
    efforts = _effort(puzzle) * needs / needs.sum()
    return [
        _verdict(puzzle, positions[n], guess, replies[n], efforts[n], last=n + 1 == tries)
        for n, guess in enumerate(played)
    ]


def _effort(puzzle: Puzzle) -> float:
    if puzzle.symmetric:
        return _SMALL_BOARD_EFFORT if len(puzzle.words) <= _SMALL_BOARD else _EFFORT
    return _SHORT_WORD_EFFORT if puzzle.words.length <= _SHORT_WORD else _EFFORT


def _verdict(
    puzzle: Puzzle, position: Position, guess: int, reply: int, effort: float, *, last: bool
) -> Verdict:
    if last:
        advice = _last_chance(position, guess)
    else:
        advice = advise(puzzle, position, effort, also=[guess])
    lost = round(advice.turns[guess] - advice.turns[advice.best], 6)
    groups = np.bincount(puzzle.replies(position.secrets, guess), minlength=puzzle.scoring.kinds)
    return Verdict(
        guess=puzzle.words[guess],
        before=len(position.secrets),
        after=int(groups[reply]),
        skill=max(0, TOP - math.ceil(round(100 * lost, 3))),
        luck=_luck(groups, reply),
        best=puzzle.words[advice.best if lost else guess],
        sampled=advice.sampled,
        narrowed=advice.narrowed,
    )


def _last_chance(position: Position, guess: int) -> Advice:
    """On the last try every possible word is as good as another, and any other is wasted."""
    turns = {int(position.secrets[0]): 1.0, guess: 1.0 if guess in position.secrets else 2.0}
    return Advice(turns, searched=True, sampled=False, narrowed=False)


def _luck(groups: Numbers, reply: int) -> int:
    """Outcomes as good as this one count half, so a sure thing is 50."""
    left = np.append(groups[:-1], 0)  # The last feedback is the win, which leaves nothing.
    worse, same = groups[left > left[reply]].sum(), groups[left == left[reply]].sum()
    return min(TOP, round(100 * float(worse + same / 2) / int(groups.sum())))
