"""The one reader of users' word lists, as people write them and as programs save them.

docs/word-files.md gives the rules, with examples.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from wordlists.entries import Entry, read_entries
from wordlists.findings import Assumed, Assumption, Findings, Reason, Skipped
from wordlists.language import Language
from wordlists.rows import has_letters
from wordlists.textlines import MAX_BYTES, WordFileError, open_lines

__all__ = [
    "MAX_BYTES",
    "MAX_ENTRY",
    "MAX_NOTE",
    "Assumed",
    "Assumption",
    "Entry",
    "Reason",
    "Skipped",
    "WordFile",
    "WordFileError",
    "WordStream",
    "read_word_file",
    "stream_word_file",
]

MAX_ENTRY = 200
MAX_NOTE = 4096
"""A note is cut here. Any lower limit is the caller's to judge."""


@dataclass(frozen=True)
class WordFile:
    lines: Mapping[str, int]
    """Each entry, in file order, with the number of its line."""
    skipped: tuple[Skipped, ...]
    encoding: str
    notes: Mapping[str, str] = field(default_factory=dict)
    """The note of each entry that has one."""
    assumed: tuple[Assumption, ...] = ()

    @property
    def entries(self) -> tuple[str, ...]:
        """Whole and in the file's own letter case: "ice cream", "T-shirt"."""
        return tuple(self.lines)

    def in_language(self, language: Language) -> "WordFile":
        """Only the single words that this alphabet spells, normalised as a player's move is."""
        lines: dict[str, int] = {}
        notes: dict[str, str] = {}
        skipped = list(self.skipped)
        for entry, line in self.lines.items():
            word = language.normalise(entry)
            if reason := _misspelling(word, language):
                skipped.append(Skipped(line, entry, reason))
                continue
            if word in lines:
                skipped.append(Skipped(line, entry, Reason.DUPLICATE))
            lines.setdefault(word, line)
            if entry in self.notes:
                notes.setdefault(word, self.notes[entry])
        skipped.sort(key=lambda skip: skip.line)
        return WordFile(lines, tuple(skipped), self.encoding, notes, self.assumed)

    def report(self, examples: int = 3) -> list[str]:
        """One line for each kind of assumption and each reason to skip, for a terminal."""
        return Findings.of(self.skipped, self.assumed).report(examples)


@dataclass
class WordStream:
    """Entries to go through once. `findings` and `encoding` are complete after the last.

    Repeated entries are passed on, since finding them takes memory for every word.
    """

    source: bytes | str | Path
    language: Language | None
    findings: Findings
    encoding: str = ""

    def __iter__(self) -> Iterator[Entry]:
        with open_lines(self.source, self.language) as (lines, self.encoding):
            for entry in read_entries(lines, self.language, self.findings):
                if reason := _fault(entry.text):
                    self.findings.skip(entry.line, entry.text, reason)
                elif len(entry.note) > MAX_NOTE:
                    yield entry._replace(note=entry.note[:MAX_NOTE])
                else:
                    yield entry

    def in_language(self, language: Language) -> Iterator[tuple[str, Entry]]:
        """The single words that this alphabet spells, normalised, each with its entry."""
        for entry in self:
            word = language.normalise(entry.text)
            if reason := _misspelling(word, language):
                self.findings.skip(entry.line, entry.text, reason)
            else:
                yield word, entry


def stream_word_file(
    source: bytes | str | Path, language: Language | None = None, keep: int | None = 20
) -> WordStream:
    """Like `read_word_file`, but holds only `keep` cases of each skip and assumption.

    A file on disk is read in parts; a pipe's bytes are held whole. WordFileError is raised
    while the entries are gone through.
    """
    return WordStream(source, language, Findings(keep))


def read_word_file(source: bytes | str | Path, language: Language | None = None) -> WordFile:
    """Read a file's or a message's bytes, a path, or standard input for the path "-".

    `language` settles which Windows code page an old file is in, which rows or column count in a
    table of several languages, and whether a second column is a translation. The result may be
    empty.
    """
    stream = stream_word_file(source, language, keep=None)
    findings = stream.findings
    lines: dict[str, int] = {}
    notes: dict[str, str] = {}
    first_spelling: dict[str, str] = {}
    for line, text, note in stream:
        key = text if text.islower() else text.lower()
        if key in first_spelling:
            findings.skip(line, text, Reason.DUPLICATE)
        else:
            first_spelling[key] = text
            lines[text] = line
        if note:
            notes.setdefault(first_spelling[key], note)
    assumed = sorted(findings.assumed, key=lambda assumption: assumption.line)
    return WordFile(lines, tuple(findings.skipped), stream.encoding, notes, tuple(assumed))


def _fault(entry: str) -> Reason | None:
    if len(entry) > MAX_ENTRY:
        return Reason.TOO_LONG
    if "\ufffd" in entry:
        return Reason.UNREADABLE
    return None if entry.isalpha() or has_letters(entry) else Reason.NO_LETTERS


def _misspelling(word: str, language: Language) -> Reason | None:
    if " " in word:
        return Reason.SEVERAL_WORDS
    return None if language.spells(word) else Reason.OTHER_ALPHABET
