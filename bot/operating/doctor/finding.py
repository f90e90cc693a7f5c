"""One line of the doctor's report."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL", "skip"]
    subject: str
    text: str
    """What was found and, unless it is well, how to mend it."""
