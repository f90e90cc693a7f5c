"""The one reader of users' word lists, as people write them and as programs save them.

docs/use-your-own-words.md has the rules, with examples. The steps are in `wordlists.reader`.
"""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from wordlists.language import Language
from wordlists.languages import find_language
from wordlists.reader import columns, headwords
from wordlists.reader.findings import Assumption, Findings, Reason, Skipped, TooLarge, WordFileError
from wordlists.reader.headwords import Headword, article_in, is_known, read_cell, with_article
from wordlists.reader.table import SAMPLE_LINES, make_table
from wordlists.reader.text import read_lines

__all__ = ["Entry", "Reason", "WordFileError", "WordStream", "read_word_file", "stream_word_file"]

MAX_BYTES = 50_000_000
MAX_ENTRY = 200
MAX_NOTE = 4096
"""A note is cut here. Any lower limit is the caller's to judge."""

_DICTIONARY_FORM = re.compile(r"\w\w+(?:[ /]\w+|, [\w¨-]+| ?\(\w+\)\w*| / \w+)*|\w \w{3,}")
"""In Wordnight's own form a cell stands as it is, unless it is plainly a dictionary's entry."""


class Entry(NamedTuple):
    line: int
    text: str
    note: str = ""
    article: str = ""


class WordStream:
    """Entries to go through once, repeats included. `findings` is complete after the last."""

    def __init__(
        self,
        source: bytes | str | Path,
        language: Language | None = None,
        *,
        usual: Language | None = None,
        column: int | str | None = None,
        keep: int | None = 20,
    ) -> None:
        """Unless a `language` is asked for, it is the `usual` one or plainly another.

        `column` is the column of words, by its header or by its number from 1.
        """
        name = "The file" if isinstance(source, bytes) else str(source)
        name = "Standard input" if name == "-" else name
        self.findings = Findings(keep)
        lines = read_lines(read_bytes(source, name), name, self.findings)
        self._table = table = make_table(lines, self.findings, in_columns=column is not None)
        top = list(islice(table.rows, SAMPLE_LINES))
        self.rows = chain(top, table.rows)
        self._names = [name.lower() for name in table.header]
        self._asked = language
        sample = [cells for _, cells in top if not self._is_foreign(cells)]
        chosen = self._find(column, sample, name)
        self.layout = columns.choose(sample, table.header, language, usual, chosen)
        self.language = self.layout.language
        if table.split:
            choices = columns.choose(table.split, (), language, usual, None).choices
            self.layout = replace(self.layout, word=-1, choices=choices)

    def __iter__(self) -> Iterator[Entry]:
        return filter(None, (self.entry(*row) for row in self.rows))

    def entry(self, line: int, cells: Sequence[str]) -> Entry | None:
        """One of `rows`. A bad row is noted in `findings`, and costs nothing but itself."""
        cell = _cell(cells, max(self.layout.word, 0))
        word, note, article = self._headword(cell[: 2 * MAX_NOTE], cells)
        if len(word) > MAX_ENTRY or (word.count(" ") > 6 and not self._table.exact):
            self.findings.skip(line, word, Reason.TOO_LONG)
        elif "\ufffd" in word:
            self.findings.skip(line, word, Reason.UNREADABLE)
        elif not headwords.has_letters(word):
            self.findings.skip(line, cell or " ".join(filter(None, cells)), Reason.NO_LETTERS)
        elif self._is_foreign(cells):
            self.findings.skip(line, word, Reason.OTHER_LANGUAGE)
        else:
            return Entry(line, word, note[:MAX_NOTE], article)
        return None

    def in_language(self, language: Language) -> Iterator[tuple[str, Entry]]:
        """The single words that this alphabet spells, normalised, each with its entry."""
        for entry in self:
            word = language.normalise(entry.text)
            if language.spells(word):
                yield word, entry
            else:
                reason = Reason.SEVERAL_WORDS if " " in word else Reason.OTHER_ALPHABET
                self.findings.skip(entry.line, entry.text, reason)

    def _headword(self, cell: str, cells: Sequence[str]) -> Headword:
        language, layout = self.language, self.layout
        meaning = " ".join(_cell(cells, layout.note).split()) if len(cells) > 1 else ""
        article = layout.article is not None and article_in(_cell(cells, layout.article), language)
        if article and cell and not cell.lower().startswith(with_article(article, "")):
            cell = with_article(article, cell)
        read = read_cell(cell, language, meaning)
        if not self._table.exact:
            return read
        if read.word != cell and _DICTIONARY_FORM.fullmatch(cell) and is_known(read.word, language):
            return read
        # An exported pack has a noun's article at the start of its note.
        written = read_cell(meaning.partition(":")[0], language)
        return Headword(" ".join(cell.split()), meaning, written.article * (written.word == cell))

    def _is_foreign(self, cells: Sequence[str]) -> bool:
        """Whether a `language` column marks the row as in another than the one asked for."""
        if not self._asked or "language" not in self._names[: len(cells)]:
            return False
        return find_language(cells[self._names.index("language")]) is not self._asked

    def _find(
        self, column: int | str | None, rows: Sequence[Sequence[str]], name: str
    ) -> int | None:
        if column is None:
            return None
        wanted, width = str(column).strip().lower(), max(map(len, rows), default=1)
        if wanted in self._names:
            return self._names.index(wanted)
        if wanted in map(str, range(1, width + 1)):
            return int(wanted) - 1
        named = "".join(f", {one!r}" for one in self._table.header if one)
        raise WordFileError(f"{name} has no column {column!r}: choose 1 to {width}{named}.")


@dataclass(frozen=True)
class WordFile:
    entries: tuple[str, ...]
    """Whole and in the file's own letter case: "ice cream", "T-shirt"."""
    notes: Mapping[str, str]
    articles: Mapping[str, str]
    language: Language
    skipped: tuple[Skipped, ...]
    assumed: tuple[Assumption, ...]
    report: Callable[..., list[str]]
    """Gives one line for each kind of assumption and each reason to skip, for a terminal."""


stream_word_file = WordStream
"""Like `read_word_file`, but holds only a few cases of each skip and assumption."""


def read_word_file(source: bytes | str | Path, language: Language | None = None) -> WordFile:
    """Reads a file's or a message's bytes, a path, or standard input for the path "-"."""
    stream = WordStream(source, language, keep=None)
    found: dict[str, Entry] = {}
    for entry in stream:
        if first := found.get(entry.text.lower()):
            stream.findings.skip(entry.line, entry.text, Reason.DUPLICATE)
            entry = first._replace(note=first.note or entry.note)
        found[entry.text.lower()] = entry
    return WordFile(
        tuple(entry.text for entry in found.values()),
        {entry.text: entry.note for entry in found.values() if entry.note},
        {entry.text: entry.article for entry in found.values() if entry.article},
        stream.language,
        tuple(stream.findings.skipped),
        tuple(sorted(stream.findings.assumed, key=lambda assumption: assumption.line)),
        stream.findings.report,
    )


def read_bytes(source: bytes | str | Path, name: str, most: int = MAX_BYTES) -> bytes:
    """The path "-" is standard input."""
    try:
        if isinstance(source, bytes):
            content = source
        elif str(source) == "-":
            content = sys.stdin.buffer.read(most + 1)
        else:
            with Path(source).open("rb") as file:
                content = file.read(most + 1)
    except OSError as error:
        raise WordFileError(f"Cannot read {name} ({error.strerror}): check its path.") from None
    if len(content) > most:
        raise TooLarge(f"{name} is over {most // 10**6} MB: split it into smaller files.")
    return content


def _cell(cells: Sequence[str], index: int | None) -> str:
    return cells[index] if index is not None and index < len(cells) else ""
