"""Files of data: every CSV file that the bot or its command line writes, and JSON."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_FORMULA = re.compile(r"^(?='*[=+@\t\r-])")


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """An apostrophe keeps text from being run as a formula. The list reader takes it off again."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def csv_file(description: Mapping[str, Any]) -> bytes:
    # Excel reads a CSV as UTF-8 only if it has the mark.
    return csv_text(description["rows"]).encode("utf-8-sig")


def pack_table(description: Mapping[str, Any]) -> bytes:
    return csv_file({"rows": [("word", "note"), *description["entries"]]})


def json_file(description: Mapping[str, Any]) -> bytes:
    return json.dumps(description, ensure_ascii=False, indent=2).encode() + b"\n"
