"""A file's bytes as numbered lines of clean text. A workbook's cells are parted by tabs."""

import html
import io
import re
import unicodedata
import warnings
import zipfile
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from wordlists.reader.findings import Assumed, Findings, TooLarge, WordFileError
from wordlists.reader.headwords import BREAK

MAX_UNPACKED_BYTES = 20_000_000
MOST_COLUMNS = 30
WORKBOOK = b"PK\x03\x04"
"""How every .xlsx file begins."""

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "mac-roman", "cp850", "cp866"),
)
"""What Windows, Excel and Macs save. Given every encoding, chardet misreads short lists."""
_DOCUMENTS = {
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x1f\x8b": "compressed",
}
_CELL_LINES = 20
"""A quotation mark that is still open after this many lines is taken for a slip."""
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_ACCENT_RUN = re.compile(r"([^\w\x00-\x7f]{30})[^\w\x00-\x7f]{200,}")
_OPENS_CELL = re.compile(r'(?:^|[,;\t]) ?"(?:[^"]|"")*+$')
_CLOSES_CELL = re.compile(r'(?:[^"]|"")*+"(?:[,;\t]|$)')
_HTML = re.compile(r"</[a-z]+>|<(?:br|img)\b", re.IGNORECASE)
_HTML_BREAK = re.compile(r"</?(?:br|div|p|li)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str


def read_lines(content: bytes, name: str, findings: Findings) -> Iterator[Line]:
    """The lines that are not blank. A quoted cell of several lines is part of one."""
    for mark, kind in _DOCUMENTS.items():
        if content.startswith(mark):
            raise WordFileError(f"{name} is {kind}: save the words as plain text, CSV or .xlsx.")
    texts = (
        _sheet(content, name, findings) if content.startswith(WORKBOOK) else decode(content, name)
    )
    lines = (Line(number, _clean(text)) for number, text in enumerate(texts, 1))
    return _join_quoted(line for line in lines if line.text)


def decode(content: bytes, name: str) -> Iterator[str]:
    import chardet  # Loading it takes longer than most commands do.

    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    if not found["encoding"]:
        raise WordFileError(f"{name} is not text: save the words as plain text or CSV.")
    file = io.TextIOWrapper(io.BytesIO(content), found["encoding"], "replace")
    return (text for line in file for text in line.splitlines())


def without_markup(text: str) -> str:
    """Flashcards are written in HTML. A lone <word> in a note is no tag, and stays."""
    if "[sound:" in text or "{{c" in text:
        text = re.sub(r"\[sound:[^\[\]]*\]|\{\{c\d+::([^{}:]*)[^{}]*\}\}", r"\1", text)
    if _HTML.search(text):
        text = _TAG.sub("", _HTML_BREAK.sub(BREAK, text))
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text).replace("\xa0", " ")


def _sheet(content: bytes, name: str, findings: Findings) -> list[str]:
    """The rows of the first visible sheet that holds more than a line or two."""
    import openpyxl  # type: ignore[import-untyped]

    sheets: dict[str, list[str]] = {}
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            most = MAX_UNPACKED_BYTES // 10**6
            raise TooLarge(f"{name} unpacks to over {most} MB: save only its sheet of words.")
        # openpyxl warns of every style and extension that it does not know.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in (one for one in book.worksheets if one.sheet_state == "visible"):
                sheet.reset_dimensions()  # Some programs state a size that is too small.
                rows = islice(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 2**20)
                if any(texts := [_row_text(row) if any(row) else "" for row in rows]):
                    sheets[sheet.title] = texts
    except TooLarge:
        raise
    except Exception:  # A damaged workbook raises errors of a dozen kinds.
        raise WordFileError(
            f"{name} is a Word or zip file, or a damaged workbook: save the words as plain text,"
            " CSV or .xlsx."
        ) from None
    title = max(sheets, key=lambda title: min(sum(map(bool, sheets[title])), 3), default="")
    if len(sheets) > 1:
        findings.assume(Assumed.ONE_SHEET, 1, title)
    return sheets.get(title, [])


def _row_text(row: tuple[object, ...]) -> str:
    cells = (" ".join(str("" if cell is None else cell)[:5000].split()) for cell in row)
    quoted = ('"' + cell.replace('"', '""') + '"' if '"' in cell else cell for cell in cells)
    return "\t".join(quoted).rstrip("\t") + "\t"


def _clean(text: str) -> str:
    if text.isalpha() and text.isascii():
        return text
    text = _CONTROL.sub("\ufffd", _INVISIBLE.sub("", text.rstrip("\0")))
    # Normalising sorts a run of accents in quadratic time, so absurd runs are cut first.
    text = unicodedata.normalize("NFC", _ACCENT_RUN.sub(r"\1", text)).replace("\xa0", " ")
    # Tabs stay, since they stand for empty cells.
    return text.strip(" ") if text.strip() else ""


def _join_quoted(lines: Iterator[Line]) -> Iterator[Line]:
    """The csv module would let one stray quotation mark swallow the rest of the file."""
    ahead: deque[Line] = deque()
    while line := ahead.popleft() if ahead else next(lines, None):
        if line.text.count('"') % 2 and _OPENS_CELL.search(line.text[-5000:]):
            ahead.extend(islice(lines, _CELL_LINES - len(ahead)))
            odd = next((at for at, one in enumerate(ahead) if one.text.count('"') % 2), None)
            if odd is not None and _CLOSES_CELL.match(ahead[odd].text):
                rest = [ahead.popleft().text for _ in range(odd + 1)]
                line = Line(line.number, " ".join([line.text, *rest]))
        yield line
