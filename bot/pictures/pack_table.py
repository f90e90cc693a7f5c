"""A pack as a CSV file, which a spreadsheet opens safely and the list reader reads back whole."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_FORMULA = re.compile(r"^(?='*[=+@-])")


def draw(description: Mapping[str, Any]) -> bytes:
    # Excel reads a CSV as UTF-8 only if it has the mark.
    return table(description["entries"]).encode("utf-8-sig")


def table(entries: Iterable[Sequence[str]]) -> str:
    """An apostrophe keeps a cell from being run as a formula."""
    text = io.StringIO()
    rows = ([_FORMULA.sub("'", cell) for cell in entry] for entry in entries)
    csv.writer(text, lineterminator="\n").writerows([("word", "note"), *rows])
    return text.getvalue()
