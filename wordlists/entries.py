"""Reads a list's lines as entries with notes, in the way that its first lines suggest."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from wordlists.columns import Columns, find_note_column, find_table
from wordlists.findings import Assumed, Findings, Reason
from wordlists.headings import is_heading
from wordlists.language import Language
from wordlists.languages import find_language
from wordlists.list_terms import LINKING_WORDS
from wordlists.notes import split_note
from wordlists.outline import SAMPLE_LINES, Outline
from wordlists.rows import has_letters, split_cells, split_list, tidy, without_comment
from wordlists.textlines import Line

_INNER_NUMBER = re.compile(r" \d{1,3}[.)] (?=\w)")
_LAST_AND = re.compile(r"^ ?(?:and|und|en|és|и) (?=\w)")


class Entry(NamedTuple):
    line: int
    text: str
    note: str = ""


def read_entries(
    lines: Iterator[Line], language: Language | None, findings: Findings
) -> Iterator[Entry]:
    """Every entry in order, faulty and repeated ones too."""
    filled = (line for line in lines if line.text)
    top = _sample(filled)
    outline = Outline(top)
    columns = find_table(top, language)
    body = [] if columns else list(outline.body(top, Findings()))
    columns = columns or find_note_column(body, language)
    reader = _Reader(columns, _are_spaced(body), language, findings)
    if columns and columns.header and not body:
        yield from reader.table(chain(top, filled), columns, outline)
        return
    if len(body) == 1 and len(body[0].text.split()) == 2 and _is_plain(body[0].text):
        findings.assume(Assumed.ONE_PHRASE, *body[0])
    if not columns and len(body) > 1 and all(_is_pair(line.text) for line in body):
        findings.assume(Assumed.ALL_WORDS, *body[0])
    for line in outline.body(chain(top, filled), findings):
        if line.text.isalpha():
            yield Entry(line.number, line.text)
        else:
            yield from reader.line(line)


class _Reader:
    def __init__(
        self, columns: Columns | None, spaced: bool, language: Language | None, findings: Findings
    ) -> None:
        self._columns = columns
        self._spaced = spaced
        self._language = language
        self._findings = findings
        self._last_row = 0

    def table(self, lines: Iterator[Line], columns: Columns, outline: Outline) -> Iterator[Entry]:
        header = columns.header.line if columns.header else 0
        for line in lines:
            if line.number < header:
                if has_letters(title := without_comment(line.text).strip(",;\t| ")):
                    self._findings.assume(Assumed.HEADING, line.number, title)
                    self._findings.skip(line.number, title, Reason.HEADER)
            elif columns.delimiter in line.text and (
                line.number == header or columns.exported or not line.text.startswith("# ")
            ):
                yield from self._row(line, columns)
            else:
                for rest in outline.body([line], self._findings):
                    yield from self._without_columns(rest)

    def line(self, line: Line) -> Iterator[Entry]:
        columns = self._columns
        has_cells = columns and columns.delimiter in line.text
        if columns and has_cells and (columns.delimiter == "\t" or not split_note(line.text)):
            return self._row(line, columns)
        return self._without_columns(line)

    def _row(self, line: Line, columns: Columns) -> Iterator[Entry]:
        if line.number == self._last_row:
            return  # This is the rest of a row that is far too long.
        self._last_row = line.number
        cells = split_cells(line.text, columns.delimiter)
        if not any(map(has_letters, cells)) or self._is_header_or_heading(line, cells, columns):
            return
        word, note = _cell(cells, columns.word), _note(cells, columns)
        if not columns.exported:
            word = tidy(word)
        if not word:
            self._findings.skip(line.number, line.text, Reason.NO_LETTERS)
        elif self._is_foreign(cells, columns):
            self._findings.skip(line.number, word, Reason.OTHER_LANGUAGE)
        else:
            if note:
                self._findings.assume(Assumed.NOTE_COLUMN, line.number, note)
            yield Entry(line.number, word, note) if columns.exported else _entry(line, word, note)

    def _is_header_or_heading(self, line: Line, cells: list[str], columns: Columns) -> bool:
        filled = [cell for cell in cells if cell]
        header = columns.header
        repeated = header and not columns.exported and list(map(tidy, cells)) == header.cells
        if header and (line.number == header.line or repeated):
            self._findings.assume(Assumed.HEADER_ROW, line.number, ", ".join(filled))
            self._findings.skip(line.number, ", ".join(filled), Reason.HEADER)
            return True
        if len(filled) == 1 and not columns.exported and is_heading(filled[0]):
            self._findings.assume(Assumed.HEADING, line.number, filled[0])
            return True
        return False

    def _is_foreign(self, cells: list[str], columns: Columns) -> bool:
        if self._language is None or columns.language is None or columns.language >= len(cells):
            return False
        return find_language(cells[columns.language]) is not self._language

    def _without_columns(self, line: Line) -> Iterator[Entry]:
        items = [line.text] if _is_one_noted_word(line.text) else _items(line.text)
        if self._spaced and len(items) == 1 and " " in items[0]:
            self._findings.assume(Assumed.SPACED_WORDS, *line)
            items = items[0].split()
        for item in items:
            if item.isalpha():
                yield Entry(line.number, item)
            elif noted := split_note(item):
                if noted.note:
                    self._findings.assume(Assumed.NOTE_AFTER_WORD, line.number, noted.note)
                yield _entry(line, tidy(noted.word), " ".join(noted.note.split()))
            elif text := tidy(item):
                yield Entry(line.number, text)


def _sample(lines: Iterator[Line]) -> list[Line]:
    """The first lines, and fewer of them if they are long."""
    top, size = [], 0
    for line in islice(lines, SAMPLE_LINES):
        top.append(line)
        if (size := size + len(line.text)) > 50_000:
            break
    return top


def _entry(line: Line, word: str, note: str) -> Entry:
    """In `run (verb) - to move fast`, the bracket goes with the note, as a transcription does."""
    if word.endswith("]") and (at := word.find(" [")) > 0:
        return Entry(line.number, word[:at], f"{word[at:]} {note}".strip())
    if word.endswith(")") and (noted := split_note(word)) and noted.mark == "(":
        return Entry(line.number, noted.word, f"({noted.note}) {note}" if note else noted.note)
    return Entry(line.number, word, note)


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _note(cells: list[str], columns: Columns) -> str:
    """A note in the last column takes in the delimiters that its writer did not quote."""
    if columns.note is None:
        return ""
    if columns.header and columns.note < len(columns.header.cells) - 1:
        return _cell(cells, columns.note)
    joint = ", " if columns.delimiter == "," else "; "
    return joint.join(filter(None, cells[columns.note :]))


def _items(text: str) -> list[str]:
    items = [item.strip() for item in split_list(_INNER_NUMBER.sub(",", text))]
    if len(items) > 2:
        last = _LAST_AND.sub("", items[-1])
        items[-1] = last.removesuffix(".") if last.count(".") == 1 else last
    return items


def _is_one_noted_word(text: str) -> bool:
    """`cat - small, furry` is one entry, while `cat - Katze, dog - Hund` is two."""
    if not (noted := split_note(text)):
        return False
    items = [split_note(item.strip()) for item in split_list(text) if item.strip()]
    return len(items) < 2 or not all(item and item.mark == noted.mark for item in items)


def _is_plain(text: str) -> bool:
    return len(_items(text)) == 1 and not split_note(text)


def _is_pair(text: str) -> bool:
    return len(list(filter(has_letters, split_list(text)))) == 2 and not split_note(text)


def _are_spaced(body: Sequence[Line]) -> bool:
    """Whether spaces part the entries: in one line of three words or more, or in rows of them."""
    rows = [without_comment(line.text).lower().split() for line in body]
    if not rows or not all(_is_plain(line.text) for line in body):
        return False
    # The last row of a long list may be short.
    full = rows[:-1] if len(rows) > 1 and sum(map(len, rows)) > 6 else rows
    if any(len(row) < 3 or all(len(word) == 1 for word in row) for row in full):
        return False
    phrases = sum(not LINKING_WORDS.isdisjoint(row) for row in rows)
    return len(rows) == 1 or 3 * phrases < len(rows) or len(rows[0]) > 12
