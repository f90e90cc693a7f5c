"""Rows as a CSV file that a spreadsheet opens safely."""

import csv
import io
from typing import Any

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def draw(description: dict[str, Any]) -> bytes:
    """An apostrophe keeps text from being run as a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{cell}" if str(cell).startswith(_STARTS_A_FORMULA) else cell for cell in row]
        for row in description["rows"]
    )
    # Excel reads a CSV as UTF-8 only if it has the mark.
    return text.getvalue().encode("utf-8-sig")
