"""How good each guess is in one position, on a board of any size, for a bounded effort.

Every guess gets an estimate from the sizes of its groups. Where the effort allows, a search to
the end of the game then replaces the estimates of the few that matter. `review` goes over a whole
game in this way: how well each guess was chosen, and how it turned out.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from engines.solver import TOP, Verdict
from engines.solver.puzzle import FEW_SECRETS, Numbers, Position, Puzzle, guess_cost, measure_groups
from engines.solver.search import Effort, OutOfEffort, Search

_MOST_SECRETS = 2500
_MOST_BYTES = 35_000_000
_MOST_WORDS = 50_000
_MOST_CODES = 10_000
_KNEE = 12
_ESTIMATE_COST = 2
"""Estimating a cell takes about as long as searching this many."""
_SEARCH_PASSES = 8
"""A search that cannot afford this many passes over the matrix would not finish."""
_EFFORT = 110e6
"""For a whole game. Guesses made among more possibilities get more of it."""
_SHORT_WORD, _SHORT_WORD_EFFORT = 5, 75e6
"""The everyday game, whose review should come within a second."""
_SMALL_BOARD = 1296
_SMALL_BOARD_EFFORT = 400e6
"""Enough to search even the first guess of classic Mastermind to the end."""


@dataclass(frozen=True)
class Advice:
    turns: dict[int, float]
    """The best guesses and those asked about, best first, with the mean turns each needs."""
    searched: bool
    """Whether the turns come from playing every game out, not from an estimate."""
    sampled: bool
    """Whether only some of the possible secrets were looked at."""
    narrowed: bool
    """Whether only some of the legal guesses were."""

    @property
    def best(self) -> int:
        return next(iter(self.turns))


def advise(
    puzzle: Puzzle, position: Position, effort: float, count: int = 1, also: Sequence[int] = ()
) -> Advice:
    """Rate the `count` best guesses, and `also` those. Some secret must still be possible."""
    if len(position.secrets) <= 2:
        position = Position(position.secrets, position.secrets)
    cells = min(effort / _ESTIMATE_COST, _MOST_BYTES / puzzle.scoring.table.itemsize)
    seen = _affordable(puzzle, position, int(cells))
    sampled = len(seen.secrets) < len(position.secrets)
    narrowed = len(seen.guesses) < len(position.guesses)
    seen = Position(seen.secrets, np.union1d(seen.guesses, np.array(also, np.int32)))

    estimates = _estimates(puzzle, seen, len(position.secrets))
    oddness = _oddness(puzzle, position, seen.guesses)
    order = np.lexsort((oddness, estimates.round(6)))
    # The best of the answers is rated too: where it is as good, it is a word people know.
    rated = [*order[:count], order[oddness[order] < 2][0], *np.searchsorted(seen.guesses, also)]
    turns = {int(seen.guesses[n]): float(estimates[n]) for n in rated}
    exact = None if sampled else _searched(puzzle, seen, list(turns), effort)
    turns = exact or turns

    def rank(guess: int) -> tuple[float, int]:
        return round(turns[guess], 6), oddness[np.searchsorted(seen.guesses, guess)]

    ranked = {guess: turns[guess] for guess in sorted(turns, key=rank)}
    return Advice(ranked, exact is not None, sampled, narrowed)


def _affordable(puzzle: Puzzle, position: Position, cells: int) -> Position:
    """As much of the position as makes a matrix of so many cells."""
    wanted = max(int(cells**0.5), cells // len(position.guesses))
    secrets = _sample(position.secrets, min(wanted, _MOST_SECRETS))
    room = cells // guess_cost(len(secrets), puzzle.scoring.kinds)
    room = min(room, _MOST_CODES if puzzle.symmetric else _MOST_WORDS)
    return Position(secrets, shortlist(puzzle, Position(secrets, position.guesses), room))


def _oddness(puzzle: Puzzle, position: Position, guesses: Numbers) -> Numbers:
    """0 for a possible secret, 1 for another answer, 2 for any other word."""
    is_answer = np.isin(guesses, puzzle.start.secrets, kind="table")
    return 2 - is_answer.astype(np.int8) - np.isin(guesses, position.secrets, kind="table")


def shortlist(puzzle: Puzzle, position: Position, room: int) -> Numbers:
    """About `room` guesses: the possible secrets, the promising, and some of every kind."""
    secrets, guesses = position.secrets, position.guesses
    if len(guesses) <= room:
        return guesses
    share = max(1, (room - len(secrets)) // 4)
    if puzzle.symmetric:  # Most codes have many equals, so a sample holds a good one.
        return np.union1d(secrets, _sample(guesses, 4 * share))
    promise = _promise(puzzle, _sample(secrets, FEW_SECRETS), guesses)
    promising = guesses[np.argpartition(-promise, 2 * share)[: 2 * share]]
    answers = guesses[np.isin(guesses, puzzle.start.secrets, kind="table")]
    return np.unique(
        np.concatenate([secrets, promising, _sample(answers, share), _sample(guesses, share)])
    )


def _promise(puzzle: Puzzle, secrets: Numbers, guesses: Numbers) -> NDArray[np.float32]:
    """How evenly each guess's letters, taken one at a time, split the secrets."""
    parts = puzzle.words.distinct_parts
    added = puzzle.added_by(parts, secrets).T
    unevenness = measure_groups(
        added, puzzle.scoring.kinds, lambda sizes: np.square(sizes / len(secrets)).sum(axis=0)
    )
    information = np.zeros(parts[-1] + 1, np.float32)
    information[parts] = -np.log(unevenness)
    promise = np.zeros(len(puzzle.words), np.float32)
    for column in puzzle.words.parts:
        promise += information.take(column)
    return promise[guesses]


def _sample(numbers: Numbers, size: int) -> Numbers:
    if len(numbers) <= size:
        return numbers
    # Not numpy.random, which would add 3 MB to the worker.
    return np.sort(numbers[Random(0).sample(range(len(numbers)), size)])


def _estimates(puzzle: Puzzle, seen: Position, possible: int) -> NDArray[np.float64]:
    """The mean turns that each guess needs, of which `seen.secrets` may be a sample.

    A group of n takes 2 - 1/n turns at best, and about `slope` more each time n grows e-fold
    beyond `_KNEE`. The slope is the one at which the best guess agrees with that rule for the whole
    position, so it suits any game, and a guess that tells nothing costs exactly one turn.
    """
    shares = np.arange(len(seen.secrets) + 1) / len(seen.secrets)
    sizes = np.maximum(shares * possible, 1)
    at_best, growth = shares * (2 - 1 / sizes), shares * np.log1p(np.maximum(sizes - 2, 0) / _KNEE)
    # One look-up serves both sums, as the two halves of a complex number.
    both = at_best + 1j * growth
    matrix = puzzle.feedback(seen.secrets, seen.guesses)
    sums = measure_groups(matrix, puzzle.scoring.kinds, lambda groups: both[groups].sum(axis=0))
    floors = 1 + sums.real - np.isin(seen.guesses, seen.secrets) / possible
    shrunk = growth[-1] - sums.imag
    helps = shrunk > 1e-9
    slope = ((floors[helps] - at_best[-1]) / shrunk[helps]).min() if helps.any() else 0.0
    estimates: NDArray[np.float64] = floors + max(slope, 0.0) * sums.imag
    return estimates


def _searched(
    puzzle: Puzzle, position: Position, guesses: list[int], cells: float
) -> dict[int, float] | None:
    """The mean turns of the guesses and of the search's own choice, if the effort is enough."""
    secrets = len(position.secrets)
    if _SEARCH_PASSES * secrets * len(position.guesses) > cells:
        return None
    turns = None
    effort = Effort(cells)
    with suppress(OutOfEffort):
        for breadth in (3, 10, 30):
            search = Search(puzzle, position, breadth, effort)
            contenders = dict.fromkeys([search.best(position), *guesses])
            turns = {guess: search.total(position, guess) / secrets for guess in contenders}
    return turns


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
