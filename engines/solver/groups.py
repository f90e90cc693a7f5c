"""A guess sorts the possible secrets into groups, one for each feedback. This sizes them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.solver.words import Numbers

_BLOCK = 1 << 18
FEW_SECRETS = 100
"""Up to here comparing every pair is quicker than counting, for Wordle's 243 kinds."""


def measure_groups(
    matrix: Numbers, kinds: int, measure: Callable[[Numbers], NDArray[Any]]
) -> NDArray[Any]:
    """Measure every guess of a `[secret, guess]` matrix, a block of guesses at a time.

    `measure` gets `[group, guess]` sizes, in no order and with empty groups among them.
    """
    secrets, guesses = matrix.shape
    few = secrets <= min(FEW_SECRETS, kinds)
    step = max(1, _BLOCK // cells_a_guess(secrets, kinds))
    blocks = (matrix[:, at : at + step] for at in range(0, guesses, step))
    sizes = (_by_pairs(block) if few else _by_counting(block, kinds) for block in blocks)
    return np.concatenate([measure(block) for block in sizes], axis=-1)


def cells_a_guess(secrets: int, kinds: int) -> int:
    """Counting visits every kind of feedback, and seven letters have 2,187."""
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
