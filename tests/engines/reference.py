"""Public tables and word lists that are kept beside the repository, not in it."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[3] / "shared" / "reference"


def path(name):
    if not (FOLDER / name).exists():
        pytest.skip("../shared/reference is absent")
    return FOLDER / name


def table(name):
    """The rows under the heading."""
    return [line.split("\t") for line in path(name).read_text().splitlines()[1:]]
