"""A user's file as numbered lines of clean text, read a part at a time."""

import io
import re
import sys
import unicodedata
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from wordlists.decoding import find_encoding
from wordlists.language import Language

MAX_BYTES = 50_000_000
_PART = 1 << 14
"""Characters read at a time. A longer line may arrive in pieces, which share its number."""
_CELL_LINES = 20
"""A quotation mark that is still open after this many lines is taken for a slip."""

_DOCUMENTS = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x1f\x8b": "compressed",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_LINE_END = re.compile("[\n\v\f\x85\u2028\u2029]")
_OPENS_CELL = re.compile(r'(?:^|[,;\t]) ?"(?:[^"]|"")*+$')
_CLOSES_CELL = re.compile(r'(?:[^"]|"")*+"(?:[,;\t]|$)')


class WordFileError(Exception):
    """The file cannot be used. The message is one line, with the cause and the cure."""


class Line(NamedTuple):
    number: int
    text: str


@contextmanager
def open_lines(
    source: bytes | str | Path, language: Language | None
) -> Iterator[tuple[Iterator[Line], str]]:
    """The lines, blank ones too, and the encoding. A quoted cell of several lines is one line."""
    name = "The file" if isinstance(source, bytes) else str(source)
    name = "Standard input" if name == "-" else name
    try:
        with ExitStack() as stack:
            file = _open(source, name, stack)
            start = file.read(8)
            for mark, kind in _DOCUMENTS.items():
                if start.startswith(mark):
                    raise WordFileError(f"{name} is {kind}: save the words as plain text or CSV.")
            encoding = find_encoding(file, language)
            file.seek(0)
            text = stack.enter_context(io.TextIOWrapper(file, encoding, "replace"))
            yield _join_quoted(_lines(_parts(text, name))), encoding.removesuffix("-sig")
    except OSError as error:
        raise WordFileError(
            f"Cannot read {name} ({error.strerror}): give the path of a text file of words."
        ) from error


def _open(source: bytes | str | Path, name: str, stack: ExitStack) -> IO[bytes]:
    file: IO[bytes]
    if isinstance(source, bytes):
        file = io.BytesIO(source)
    elif str(source) == "-":
        file = io.BytesIO(sys.stdin.buffer.read(MAX_BYTES + 1))
    else:
        file = stack.enter_context(Path(source).open("rb"))  # noqa: SIM115
        if not Path(source).is_file():
            # A pipe has no size, and can be read only once.
            file = io.BytesIO(file.read(MAX_BYTES + 1))
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise WordFileError(f"{name} is over {MAX_BYTES // 10**6} MB: split it into smaller files.")
    file.seek(0)
    return file


def _parts(text: IO[str], name: str) -> Iterator[str]:
    characters = controls = 0
    while part := text.read(_PART) + text.readline(_PART):
        part, found = _CONTROL.subn("\ufffd", _INVISIBLE.sub("", part.rstrip("\0")))
        characters, controls = characters + len(part), controls + found
        if controls > 1 + characters // 100:
            raise WordFileError(f"{name} is not text: save the words as plain text or CSV.")
        yield part


def _lines(parts: Iterator[str]) -> Iterator[Line]:
    number, rest = 1, ""
    for part in parts:
        *whole, rest = _LINE_END.split(rest + part)
        for text in whole:
            yield _line(number, text)
            number += 1
        if len(rest) > _PART:
            cut = max(map(rest.rfind, ",;\t|")) + 1 or rest.rfind(" ") + 1 or len(rest)
            yield _line(number, rest[:cut])
            rest = rest[cut:]
    yield _line(number, rest)


def _line(number: int, text: str) -> Line:
    if not text.isascii():
        # Normalising sorts a run of accents in quadratic time, so absurd runs are cut first.
        text = unicodedata.normalize("NFC", _shorten_accent_runs(text))
    # Tabs stay, since they stand for empty cells.
    return Line(number, text.strip(" \xa0") if text.strip() else "")


def _shorten_accent_runs(text: str) -> str:
    return re.sub(r"([^\w\x00-\x7f]{30})[^\w\x00-\x7f]{200,}", r"\1", text)


def _join_quoted(lines: Iterator[Line]) -> Iterator[Line]:
    ahead: deque[Line] = deque()
    while line := ahead.popleft() if ahead else next(lines, None):
        if line.text.count('"') % 2 and _OPENS_CELL.search(line.text):
            ahead.extend(islice(lines, _CELL_LINES - len(ahead)))
            texts = [line.text]
            for following in ahead:
                texts.append(following.text)
                if following.text.count('"') % 2:
                    break
            closed = len(texts) > 1 and _CLOSES_CELL.match(texts[-1])
            if closed and sum(map(len, texts)) < _PART:
                line = Line(line.number, "\n".join(texts))
                for _ in texts[1:]:
                    ahead.popleft()
        yield line
