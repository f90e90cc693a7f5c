"""The one reader of users' word files, as editors and spreadsheets really save them."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from wordlists.decoding import decode
from wordlists.language import Language
from wordlists.languages import find_language
from wordlists.rows import find_headings, read_rows

MAX_BYTES = 50_000_000
MAX_ENTRY = 200
_TITLE_ROWS = 12
"""A table's headings and its first data are looked for in this many rows."""

_DOCUMENTS = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x1f\x8b": "compressed",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


class WordFileError(Exception):
    """The file cannot be used. The message is one line, with the cause and the cure."""


class Reason(Enum):
    DUPLICATE = "duplicate"
    HEADER = "table heading"
    NO_LETTERS = "no letters"
    TOO_LONG = "too long"
    UNREADABLE = "damaged characters"
    SEVERAL_WORDS = "more than one word"
    OTHER_LANGUAGE = "not marked as this language"
    OTHER_ALPHABET = "not in the language's alphabet"


class Skipped(NamedTuple):
    line: int
    text: str
    reason: Reason


@dataclass(frozen=True)
class WordFile:
    lines: Mapping[str, int]
    """Each entry, in file order, with the number of its line."""
    skipped: tuple[Skipped, ...]
    encoding: str

    @property
    def entries(self) -> tuple[str, ...]:
        """Whole and in the file's own letter case: "ice cream", "T-shirt"."""
        return tuple(self.lines)

    def in_language(self, language: Language) -> "WordFile":
        """Only the single words that this alphabet spells, normalised as a player's move is."""
        lines: dict[str, int] = {}
        skipped = list(self.skipped)
        for entry, line in self.lines.items():
            word = language.normalise(entry)
            if " " in word:
                skipped.append(Skipped(line, entry, Reason.SEVERAL_WORDS))
            elif not language.spells(word):
                skipped.append(Skipped(line, entry, Reason.OTHER_ALPHABET))
            elif word in lines:
                skipped.append(Skipped(line, entry, Reason.DUPLICATE))
            else:
                lines[word] = line
        return WordFile(lines, tuple(sorted(skipped, key=lambda skip: skip.line)), self.encoding)

    def report(self, examples: int = 3) -> list[str]:
        """One line for each reason to skip, with its count and first cases, for a terminal."""
        report = []
        for reason, count in Counter(skip.reason for skip in self.skipped).items():
            cases = [skip for skip in self.skipped if skip.reason is reason][:examples]
            shown = ", ".join(f"{skip.text[:40]!r} (line {skip.line})" for skip in cases)
            report.append(f"Skipped {count:,}, {reason.value}: {shown}{', …' * (count > examples)}")
        return report


def read_word_file(source: bytes | str | Path, language: Language | None = None) -> WordFile:
    """Read a file's bytes, a path, or standard input for the path "-".

    `language` settles which Windows code page an old file is in, and which rows count in a table
    with a "language" column. The result may be empty.
    """
    if isinstance(source, bytes):
        name, data = "The file", source
    elif str(source) == "-":
        name, data = "Standard input", sys.stdin.buffer.read(MAX_BYTES + 1)
    else:
        name, data = str(source), _read(Path(source))
    _check_size(name, len(data))
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise WordFileError(f"{name} is {kind}: save the words as plain text or CSV.")
    text, encoding = decode(data, language)
    text, controls = _CONTROL.subn("\ufffd", _INVISIBLE.sub("", text.rstrip("\0")))
    if controls > 1 + len(text) // 100:
        raise WordFileError(f"{name} is not text: save the words as plain text or CSV.")
    return _collect(unicodedata.normalize("NFC", text), encoding, language)


def _read(path: Path) -> bytes:
    try:
        _check_size(str(path), path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WordFileError(
            f"Cannot read {path} ({error.strerror}): give the path of a text file of words."
        ) from error


def _check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise WordFileError(f"{name} is over {MAX_BYTES // 10**6} MB: split it into smaller files.")


def _collect(text: str, encoding: str, language: Language | None) -> WordFile:
    lines: dict[str, int] = {}
    seen: set[str] = set()
    skipped = []
    for line, entry, unwanted in _cells(text, language):
        key = entry if entry.islower() else entry.lower()
        if reason := unwanted or _fault(entry):
            skipped.append(Skipped(line, entry[:MAX_ENTRY], reason))
        elif key in seen:
            skipped.append(Skipped(line, entry, Reason.DUPLICATE))
        else:
            seen.add(key)
            lines[entry] = line
    return WordFile(lines, tuple(skipped), encoding)


def _fault(entry: str) -> Reason | None:
    if len(entry) > MAX_ENTRY:
        return Reason.TOO_LONG
    if "\ufffd" in entry:
        return Reason.UNREADABLE
    return None if any(map(str.isalpha, entry)) else Reason.NO_LETTERS


def _cells(text: str, language: Language | None) -> Iterator[tuple[int, str, Reason | None]]:
    """Line number, text and any reason in its row to skip it. Of a table, only the word column."""
    rows = read_rows(text)
    top = list(islice(rows, _TITLE_ROWS))
    headings = find_headings(top)
    for row in chain(top, rows):
        if headings is None:
            yield from ((row.line, cell, None) for cell in row.cells if cell)
        elif row.line <= headings.line:
            yield row.line, ", ".join(filter(None, row.cells)), Reason.HEADER
        elif word := (named := row.under(headings)).get("word"):
            marked = find_language(named.get("language", ""))
            foreign = language and "language" in named and marked is not language
            yield row.line, word, Reason.OTHER_LANGUAGE if foreign else None
