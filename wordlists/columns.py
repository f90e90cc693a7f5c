"""Decides from a list's first lines whether it has columns, and which holds what."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from wordlists import list_terms as terms
from wordlists.headings import Role, is_header, role_of, word_and_note
from wordlists.language import Language
from wordlists.notes import are_notes, is_explanation, split_note
from wordlists.rows import Row, find_headings, has_letters, split_cells, tidy, without_comment
from wordlists.textlines import Line

DELIMITERS = "\t|;,"
"""In the order of trust: a note often holds a comma, and hardly ever a tab."""
_TITLE_ROWS = 12
"""A table's header row and its first data are looked for in this many rows."""
_EXPORTED = (["word", "note"], ["word", "language"], ["word", "language", "shared", "chats"])


@dataclass(frozen=True)
class Columns:
    delimiter: str
    word: int
    note: int | None
    header: Row | None = None
    language: int | None = None

    @property
    def exported(self) -> bool:
        """Whether Wordnight wrote the table, so that every cell stands as it is."""
        return self.header is not None and self.header.cells in _EXPORTED


def find_table(top: Sequence[Line], language: Language | None) -> Columns | None:
    """The columns that a header row names. `top` has no blank lines."""
    tables = []
    for delimiter in DELIMITERS:
        rows = [
            Row(line.number, [tidy(cell) for cell in split_cells(line.text, delimiter)])
            for line in top[:_TITLE_ROWS]
            if has_letters(line.text)
        ]
        if header := _header(rows, markdown=_markdown_header(top) if delimiter == "|" else None):
            names = [cell.lower() for cell in header.cells]
            marked = names.index("language") if "language" in names else None
            word, note = word_and_note(header.cells, language)
            tables.append((header.line, Columns(delimiter, word, note, header, marked)))
    return min(tables, key=lambda table: table[0])[1] if tables else None


def find_note_column(body: Sequence[Line], language: Language | None) -> Columns | None:
    """The columns of a list without a header row, unless all its cells are words."""
    texts = [line for line in body if not _has_marked_note(line.text)]
    for delimiter in DELIMITERS:
        rows = [Row(line.number, split_cells(line.text, delimiter)) for line in texts]
        wide = [row for row in rows if len(row.cells) > 1]
        later = DELIMITERS[DELIMITERS.index(delimiter) + 1 :]
        narrow = [row.cells[0] for row in rows if len(row.cells) == 1]
        if len(wide) > sum(any(other in text for other in later) for text in narrow):
            return _columns(wide, len(body), delimiter, language)
    return None


def _columns(
    wide: Sequence[Row], lines: int, delimiter: str, language: Language | None
) -> Columns | None:
    lettered = [
        at
        for at in range(min(max(len(row.cells) for row in wide), 10))
        if any(has_letters(row.cells[at]) for row in wide if at < len(row.cells))
    ]
    if not lettered:
        return None
    word = lettered[0]
    note = lettered[1] if len(lettered) > 1 else word + 1
    rows = [
        [row.cells[word], *filter(None, row.cells[note:])]
        for row in wide
        if len(row.cells) > note and row.cells[word] and without_comment(row.cells[note])
    ]
    if not rows:
        numbered = any(any(row.cells[:word]) for row in wide)
        return Columns(delimiter, word, None) if numbered and len(lettered) == 1 else None
    if not _second_cells_are_notes(rows, lines, delimiter, language):
        return None
    first = wide[0]
    named = role_of(rows[0][0]) is Role.WORD and role_of(rows[0][1]) is not Role.WORD
    if named and len(rows) > 1 and rows[0][0] in first.cells and not is_explanation(rows[0][1]):
        return Columns(delimiter, word, note, first)
    return Columns(delimiter, word, note)


def _second_cells_are_notes(
    rows: Sequence[Sequence[str]], lines: int, delimiter: str, language: Language | None
) -> bool:
    if delimiter != "," and all("," in row[0] for row in rows):
        return False
    if len(rows) == 1 and (delimiter == "," or len(rows[0]) > 2):
        # One row says too little about its columns, unless it plainly goes on with a clue.
        word, note, *more = rows[0]
        opens_clue = note.lower().partition(" ")[0] in terms.ARTICLES or not more
        return opens_clue and is_explanation(note) and not is_explanation(word)
    pairs = all(len(row) == 2 for row in rows)
    if pairs and delimiter != "," and (len(rows) > 1 or 2 * len(rows) > lines):
        return True
    if delimiter != "," and all(is_explanation(row[-1]) for row in rows):
        return not all(is_explanation(row[0]) for row in rows)
    return are_notes(rows, language)


def _has_marked_note(text: str) -> bool:
    """In `cat - small, furry` the comma belongs to the note."""
    return "\t" not in text and split_note(text) is not None


def _header(rows: Sequence[Row], markdown: int | None) -> Row | None:
    by_data = find_headings(rows)
    for at, row in enumerate(rows):
        if row.line == markdown or (at == 0 and row.cells in _EXPORTED):
            return row
        width = len(list(filter(None, row.cells)))
        if width < 2 or any(cell[:1].isdigit() for cell in row.cells):
            continue
        if row is by_data:
            return row
        above = [len(list(filter(None, other.cells))) for other in rows[:at]]
        apart = at == 0 or max(above) < width or rows[at - 1].line < row.line - 1
        below = rows[at + 1 : at + 2]
        if len(rows) == 1 and list(map(role_of, row.cells)) == [Role.WORD, Role.NOTE]:
            return row
        if apart and below and is_header(row.cells) and not _lists_languages(below[0]):
            return row
    return None


def _lists_languages(row: Row) -> bool:
    return all(role_of(cell) is Role.LANGUAGE for cell in row.cells if cell)


def _markdown_header(top: Sequence[Line]) -> int | None:
    for line, below in pairwise(top[:_TITLE_ROWS]):
        if "|" in line.text and "--" in below.text and not below.text.strip("|-:+ "):
            return line.number
    return None
