"""Reads the files of wordlists/data/labels, which are their own source."""

import re
from pathlib import Path

LABELS = Path(__file__).parent / "data" / "labels"


def sections(code: str, kind: str) -> dict[str, list[str]]:
    """The entries under each "[heading]" line. Spaces part entries, and "#" starts a comment."""
    text = re.sub("#.*", "", (LABELS / f"{code}.{kind}.txt").read_text("utf-8"))
    _, *pieces = re.split(r"(?m)^\[([a-z ]+)\]$", text)
    return {name: body.split() for name, body in zip(pieces[::2], pieces[1::2], strict=True)}
