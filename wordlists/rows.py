"""A word file's text as rows of cells, and whether those rows are a table with headings."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordlists.languages import find_language

_OTHER_LINE_ENDS = re.compile("[\v\f\x85\u2028\u2029]")
_COMMENT = re.compile(r"""(?:^["']?|[\s,;])#.*|^"?sep=.*|^```.*""")
_SEPARATOR = re.compile(r"[,;\t\n|•]")
_BULLET = re.compile(
    r"""(?: [-*+–—>]\s+(?:\[[ xX]?\]\s+)?        # A dash, or a Markdown task.
      | [-–—](?=[^\W\d_]{2})
      | [•·‣\u2190-\u2bff\uf0a7\uf0b7\U0001f300-\U0001faff][\ufe0f\s]*  # Symbols and emoji.
      | \(?\d{1,7}(?:\.?\)|\.(?!\d))(?!\s*[,;|])\s*
      | \d{1,7}\ ?[-–—:]\s+
      | (?:[a-zа-я]\)|[a-z]\.)\s+
    )(?=\S)""",
    re.VERBOSE,
)
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)([^*_`]+)\1")
_FORMULA_GUARD = re.compile(r"^'(?='*[=+@-])")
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
        elif any(cells := [tidy(cell) for cell in split_list(line)]):
            yield Row(number, cells)


def split_list(text: str) -> list[str]:
    """The items of a line in which every separator parts two entries."""
    return _SEPARATOR.split(without_comment(text))


def split_cells(text: str, delimiter: str) -> list[str]:
    """The cells of a table's row, by the quoting rules of CSV or the pipes of Markdown."""
    if delimiter == "|":
        cells = re.split(r"(?<!\\)\|", text.removeprefix("|"))
        cells = [cell.replace("\\|", "|") for cell in cells]
    elif '"' not in text:
        cells = text.split(delimiter)
    else:
        cells = next(
            csv.reader([text.replace("\n", " ")], delimiter=delimiter, skipinitialspace=True)
        )
    return [_FORMULA_GUARD.sub("", " ".join(cell.split())) for cell in cells]


def without_comment(text: str) -> str:
    return _COMMENT.sub("", text)


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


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


def tidy(cell: str) -> str:
    """An entry without the bullet, quotation marks and Markdown emphasis around it."""
    if cell.isalpha():
        return cell
    text = without_bullet(" ".join(cell.split()).strip(_QUOTES))
    return _EMPHASIS.sub(r"\2", text).strip(_QUOTES)
