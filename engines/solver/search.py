"""Search to the end of the game for the guess that needs the fewest guesses in all.

A *total* is the number of guesses summed over every possible secret. A guess that makes g groups
of n secrets has a total of at least 3n - g, and one less if it may itself be the secret. That
floor both ranks the guesses and cuts the search short.
"""

from dataclasses import dataclass

import numpy as np

from engines.solver.puzzle import Numbers, Position, Puzzle, measure_groups

UNSOLVED = 10**9
"""The total of a position that cannot be finished in the tries left."""
_NO_CAP = 100
_STEP = 1500
"""What the Python around one array operation costs, in cells of feedback."""


class OutOfEffort(Exception):
    """The search has looked at as many cells as it was allowed."""


@dataclass
class Effort:
    """Work is counted in cells of feedback, not in time, so that results repeat."""

    cells: float

    def spend(self, cells: int) -> None:
        self.cells -= cells
        if self.cells < 0:
            raise OutOfEffort


@dataclass(frozen=True)
class _Verdict:
    total: int
    guess: int | None = None
    """None where the search stopped early, and the total is only a floor."""


class Search:
    """Inside, a secret is a row of the feedback matrix and a guess is a column."""

    def __init__(self, puzzle: Puzzle, root: Position, breadth: int, effort: Effort) -> None:
        effort.spend(len(root.secrets) * len(root.guesses))
        self._puzzle = puzzle
        self._root = root
        self._breadth = breadth
        self._effort = effort
        self._matrix = puzzle.feedback(root.secrets, root.guesses)
        self._column_of = np.searchsorted(root.guesses, root.secrets)
        self._known: dict[tuple[bytes, int, int], _Verdict] = {}
        # Among guesses with equally many groups, the more even the groups the better.
        sizes = np.arange(len(root.secrets) + 1)
        self._unevenness = sizes * np.log(np.maximum(sizes, 1))

    def can_finish(self, position: Position, tries: int | None) -> bool:
        """Whether the search finds a way to win in the tries, whatever the secret."""
        return self._solve(*self._inside(position), tries or _NO_CAP, UNSOLVED).guess is not None

    def best(self, position: Position, tries: int | None = None) -> int:
        guess = self._solve(*self._inside(position), tries or _NO_CAP, UNSOLVED).guess
        if guess is None:
            raise ValueError(f"no way was found to finish in {tries} tries")
        return int(self._root.guesses[guess])

    def total(self, position: Position, guess: int, tries: int | None = None) -> int:
        """The total of this guess followed by the best ones."""
        column = int(np.searchsorted(self._root.guesses, guess))
        return self._play(*self._inside(position), column, tries or _NO_CAP, UNSOLVED)

    def _inside(self, position: Position) -> tuple[Numbers, Numbers]:
        return (
            np.searchsorted(self._root.secrets, position.secrets),
            np.searchsorted(self._root.guesses, position.guesses),
        )

    def _solve(self, secrets: Numbers, guesses: Numbers, tries: int, to_beat: int) -> _Verdict:
        if len(secrets) <= 2 or tries <= 1:
            if len(secrets) > tries:
                return _Verdict(UNSOLVED)
            return _Verdict(2 * len(secrets) - 1, self._column_of[secrets[0]])
        key = (
            secrets.tobytes(),
            hash(guesses.tobytes()) if self._puzzle.hard else 0,
            tries if tries < _NO_CAP // 2 else _NO_CAP,
        )
        known = self._known.get(key)
        if not known or (known.guess is None and known.total < to_beat):
            known = self._obvious(secrets, tries) or self._compare(secrets, guesses, tries, to_beat)
            self._known[key] = known
        return known

    def _obvious(self, secrets: Numbers, tries: int) -> _Verdict | None:
        """A possible secret that tells all the others apart, or all but two, cannot be beaten."""
        if len(secrets) > self._puzzle.scoring.kinds:
            return None
        self._effort.spend(10 * _STEP + len(secrets) ** 2)
        columns = self._column_of[secrets]
        replies = np.sort(self._matrix[secrets[:, None], columns], axis=0)
        clashes = (replies[1:] == replies[:-1]).sum(axis=0)
        best = clashes.argmin()
        if clashes[best] > (1 if tries > 2 else 0):
            return None
        return _Verdict(2 * len(secrets) - 1 + int(clashes[best]), columns[best])

    def _compare(self, secrets: Numbers, guesses: Numbers, tries: int, to_beat: int) -> _Verdict:
        best = _Verdict(to_beat)
        if to_beat <= 2 * len(secrets):
            return best
        for floor, guess in self._promising(secrets, guesses, to_beat):
            if floor >= best.total:
                break
            total = self._play(secrets, guesses, guess, tries, best.total)
            if total < best.total:
                best = _Verdict(total, guess)
        return best

    def _promising(self, secrets: Numbers, guesses: Numbers, to_beat: int) -> list[tuple[int, int]]:
        """The guesses worth searching, each with its floor, lowest first."""
        self._effort.spend(len(secrets) * (len(guesses) + _STEP) + 30 * _STEP)
        kinds = self._puzzle.scoring.kinds
        matrix = self._matrix[secrets]
        if len(guesses) < matrix.shape[1]:
            matrix = matrix.take(guesses, axis=1)
        groups = measure_groups(matrix, kinds, lambda sizes: (sizes > 0).sum(0, dtype=np.uint16))
        floors = 3 * len(secrets) - groups.astype(np.int32)
        floors[np.searchsorted(guesses, self._column_of[secrets])] -= 1
        worth = np.flatnonzero((groups > 1) & (floors < to_beat))
        if not len(worth):
            return []
        if not self._puzzle.symmetric and len(worth) > self._breadth:
            worth = worth[
                floors[worth] <= np.partition(floors[worth], self._breadth)[self._breadth]
            ]
        self._effort.spend(2 * len(secrets) * (len(worth) + _STEP))
        unevenness = measure_groups(
            matrix.take(worth, axis=1), kinds, lambda sizes: self._unevenness[sizes].sum(axis=0)
        )
        ranks = floors[worth] + (unevenness / (self._unevenness[len(secrets)] + 1)).round(8)
        if self._puzzle.symmetric:
            order = np.unique(ranks, return_index=True)[1]
        else:
            order = ranks.argsort(kind="stable")
        chosen = worth[order[: self._breadth]]
        return list(zip(floors[chosen].tolist(), guesses[chosen].tolist(), strict=True))

    def _play(
        self, secrets: Numbers, guesses: Numbers, guess: int, tries: int, to_beat: int
    ) -> int:
        """The guess's total, or some number from `to_beat` up if it cannot beat that."""
        self._effort.spend(10 * _STEP)
        replies = self._matrix[secrets, guess]
        sizes = np.bincount(replies)[: self._puzzle.scoring.kinds - 1]
        if tries <= 2 and sizes.max(initial=0) >= tries:
            return UNSOLVED
        total = len(secrets) + int(2 * sizes.sum() - np.count_nonzero(sizes))
        open_groups = np.flatnonzero(sizes > 2)
        for reply in open_groups[np.argsort(-sizes[open_groups], kind="stable")].tolist():
            if total >= to_beat:
                break
            group = secrets[replies == reply]
            total -= 2 * len(group) - 1
            legal = self._legal(guesses, guess, reply)
            allowed = to_beat if to_beat == UNSOLVED else to_beat - total
            total += self._solve(group, legal, tries - 1, allowed).total
        return min(total, UNSOLVED)

    def _legal(self, guesses: Numbers, guess: int, reply: int) -> Numbers:
        if not self._puzzle.hard:
            return guesses
        self._effort.spend(10 * _STEP + 5 * len(guesses))
        words = self._root.guesses
        return guesses[self._puzzle.legal(words[guesses], words[guess], reply)]
