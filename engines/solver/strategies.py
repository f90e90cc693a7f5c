"""Whole strategies: the game that each plays against every secret."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from engines.solver.advice import shortlist
from engines.solver.puzzle import Position, Puzzle, measure_groups
from engines.solver.search import UNSOLVED, Effort, OutOfEffort, Search

Games = dict[str, list[str]]
"""For each secret, the guesses that end in it."""

MOST_SECRETS = 8000
_MOST_CELLS = 40_000_000
_EFFORT = 4e9
"""For choosing the opener, and as much again for the rest: about ten seconds each."""


def playable(puzzle: Puzzle, start: Position, opener: int | None = None) -> Position:
    """The position, with the guesses narrowed if their feedback would not fit in memory."""
    kept = start.secrets if opener is None else np.append(start.secrets, opener)
    guesses = shortlist(puzzle, start, _MOST_CELLS // len(start.secrets))
    return Position(start.secrets, np.union1d(guesses, kept))


def worst_cases(puzzle: Puzzle, position: Position) -> dict[int, int]:
    """Each guess's largest group, in Knuth's order: the smallest, the possible, the lowest."""
    matrix = puzzle.feedback(position.secrets, position.guesses)
    largest = measure_groups(matrix, puzzle.scoring.kinds, lambda sizes: sizes.max(axis=0))
    impossible = ~np.isin(position.guesses, position.secrets)
    order = np.lexsort((impossible, largest))
    return dict(zip(position.guesses[order].tolist(), largest[order].tolist(), strict=True))


def knuth_games(puzzle: Puzzle, start: Position, opener: int | None = None) -> Games:
    def choose(position: Position, _: int | None) -> int:
        if len(position.secrets) <= 2:
            return int(position.secrets[0])
        return next(iter(worst_cases(puzzle, position)))

    return dict(_games(puzzle, start, choose, None, opener))


def best_games(
    puzzle: Puzzle, start: Position, opener: int | None = None, tries: int | None = None
) -> Games:
    """Widen the search while that saves guesses. No game passes `tries` if it finds a way."""
    if opener is None:
        opener = _best_opener(puzzle, start, tries)
    games: Games = {}
    effort = Effort(_EFFORT)
    with suppress(OutOfEffort):
        for breadth in (3, 10, 30) if puzzle.symmetric else (10, 30, 100):
            wider = _searched_games(puzzle, start, opener, tries, breadth, effort)
            if games and not 0 < total(wider) < total(games):
                break
            games = wider
    if tries and not games:
        return best_games(puzzle, start, opener)
    return games or _searched_games(puzzle, start, opener, None, 1, Effort(np.inf))


def total(games: Games) -> int:
    return sum(map(len, games.values()))


def _best_opener(puzzle: Puzzle, start: Position, tries: int | None) -> int:
    opener = Search(puzzle, start, 1, Effort(np.inf)).best(start)
    effort = Effort(_EFFORT)
    with suppress(OutOfEffort):
        for breadth in (3, 10):
            search = Search(puzzle, start, breadth, effort)
            if search.can_finish(start, tries):
                opener = search.best(start, tries)
    return opener


def _searched_games(
    puzzle: Puzzle, start: Position, opener: int, tries: int | None, breadth: int, effort: Effort
) -> Games:
    """Empty if the search finds no way to finish every game in the tries."""
    search = Search(puzzle, start, breadth, effort)
    if search.total(start, opener, tries) == UNSOLVED:
        return {}
    return dict(_games(puzzle, start, search.best, tries, opener))


def _games(
    puzzle: Puzzle,
    position: Position,
    choose: Callable[[Position, int | None], int],
    tries: int | None,
    guess: int | None = None,
) -> Iterator[tuple[str, list[str]]]:
    if guess is None:
        guess = int(position.secrets[0]) if len(position.secrets) == 1 else choose(position, tries)
    word = puzzle.words[guess]
    for reply in np.unique(puzzle.replies(position.secrets, guess)).tolist():
        if reply == puzzle.scoring.kinds - 1:
            yield word, [word]
            continue
        outcome = puzzle.after(position, guess, reply)
        for secret, rest in _games(puzzle, outcome, choose, tries and tries - 1):
            yield secret, [word, *rest]
