"""What the reader of a word file skipped, and what it assumed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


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


class Assumed(Enum):
    """Headings and header rows are recorded each time, the other kinds at their first case."""

    HEADING = "a heading, and left it out"
    HEADER_ROW = "a header row, and left it out"
    NOTE_COLUMN = "a column of notes, which are not words"
    NOTE_AFTER_WORD = "a note after the word"
    ALL_WORDS = "that every column holds words, not notes"
    SPACED_WORDS = "separate words between the spaces"
    ONE_PHRASE = "one entry, not two words"


@dataclass(frozen=True)
class Assumption:
    kind: Assumed
    line: int
    text: str
    """The heading, header row, first note or first such line, up to 200 characters."""


class Findings:
    """Counts every case, and keeps the first `keep` of each kind, or all of them."""

    def __init__(self, keep: int | None = None) -> None:
        self.skipped: list[Skipped] = []
        self.assumed: list[Assumption] = []
        self.counts: Counter[Reason | Assumed] = Counter()
        self._keep = keep

    @classmethod
    def of(cls, skipped: Iterable[Skipped], assumed: Iterable[Assumption]) -> "Findings":
        findings = cls()
        for skip in skipped:
            findings.skip(*skip)
        for assumption in assumed:
            findings.assume(assumption.kind, assumption.line, assumption.text)
        return findings

    def skip(self, line: int, text: str, reason: Reason) -> None:
        if self._count(reason):
            self.skipped.append(Skipped(line, text[:200], reason))

    def assume(self, kind: Assumed, line: int, text: str) -> None:
        repeats = kind in (Assumed.HEADING, Assumed.HEADER_ROW)
        if (repeats or kind not in self.counts) and self._count(kind):
            self.assumed.append(Assumption(kind, line, " ".join(text.split())[:200]))

    def report(self, examples: int = 3) -> list[str]:
        """One line for each kind of assumption and each reason to skip, for a terminal."""
        assumed, skipped = [], []
        for kind, count in self.counts.items():
            cases: list[Assumption | Skipped] = [one for one in self.assumed if one.kind is kind]
            cases += [one for one in self.skipped if one.reason is kind]
            shown = ", ".join(f"{one.text[:40]!r} (line {one.line})" for one in cases[:examples])
            shown += ", …" * (count > examples)
            if isinstance(kind, Assumed):
                assumed.append(f"Assumed {kind.value}: {shown}")
            elif kind is not Reason.HEADER or Assumed.HEADER_ROW not in self.counts:
                skipped.append(f"Skipped {count:,}, {kind.value}: {shown}")
        return assumed + skipped

    def _count(self, kind: Reason | Assumed) -> bool:
        self.counts[kind] += 1
        return self._keep is None or self.counts[kind] <= self._keep
