"""A word file's text as rows of cells, and whether those rows are a table with headings."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordlists.languages import find_language

_OTHER_LINE_ENDS = re.compile("[\v\f\x85\u2028\u2029]")
_COMMENT = re.compile(r"""(?:^["']?|[\s,;])#.*|^"?sep=.*|^```.*""")
_SEPARATOR = re.compile(r"[,;\t]")
_BULLET = re.compile(r"^(?:[-*•–]|\d+[.)]) ")
_QUOTES = " \"'“”„«»‘’"
_EXPORTED = ["word", "language"]
"""How `wordnight words export` begins a table, even one with no rows."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def under(self, headings: "Row") -> dict[str, str]:
        return dict(zip(map(str.lower, headings.cells), self.cells, strict=False))


def read_rows(text: str) -> Iterator[Row]:
    lines = io.StringIO(_OTHER_LINE_ENDS.sub("\n", text), newline=None)
    # A leading tab stays, since it stands for an empty cell.
    for number, line in enumerate((line.rstrip().lstrip(" ") for line in lines), 1):
        if line.isalpha():
            yield Row(number, [line])
        elif any(cells := [_tidy(cell) for cell in _SEPARATOR.split(_COMMENT.sub("", line))]):
            yield Row(number, cells)


def find_headings(top: Sequence[Row]) -> Row | None:
    """Figures or languages beside the words tell a table from a list that has the word "word"."""
    for at, headings in enumerate(top):
        names = [cell.lower() for cell in headings.cells]
        below = (row.under(headings) for row in top[at + 1 :])
        if names[:2] == _EXPORTED or ("word" in names and any(map(_has_data, below))):
            return headings
    return None


def _has_data(row: dict[str, str]) -> bool:
    figures = any(cell[:1].isdigit() for heading, cell in row.items() if heading != "word")
    return figures or bool(find_language(row.get("language", "")))


def _tidy(cell: str) -> str:
    return _BULLET.sub("", " ".join(cell.split()).strip(_QUOTES))
