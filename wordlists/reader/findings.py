"""What the reader skipped and assumed, and why it may refuse a whole file."""

from collections import Counter
from enum import Enum
from typing import NamedTuple


class WordFileError(Exception):
    """The file cannot be used. The message is one line, with the cause and the cure."""


class TooLarge(WordFileError):
    """The file, or the workbook once it is unpacked, is past the limit."""


class Reason(Enum):
    DUPLICATE = "duplicate"
    NO_LETTERS = "no letters"
    TOO_LONG = "too long"
    UNREADABLE = "damaged characters"
    SEVERAL_WORDS = "more than one word"
    OTHER_LANGUAGE = "not marked as this language"
    OTHER_ALPHABET = "not in the language's alphabet"
    BLOCKED = "blocked"
    VETOED = "vetoed"
    TOO_SHORT = "a single letter"
    NOT_A_NOUN = "not a noun in its dictionary form"


class Assumed(Enum):
    HEADING = "a heading, and left it out"
    HEADER_ROW = "a header row, and left it out"
    ONE_SHEET = "that the words are on this sheet, and left out the others"
    ALL_WORDS = "that every column holds words, not notes"
    SPACED_WORDS = "separate words between the spaces"


class Skipped(NamedTuple):
    line: int
    text: str
    reason: Reason


class Assumption(NamedTuple):
    kind: Assumed
    line: int
    text: str


class Findings:
    """Counts every case, and keeps the first `keep` of each kind, or all of them."""

    def __init__(self, keep: int | None = None) -> None:
        self.skipped: list[Skipped] = []
        self.assumed: list[Assumption] = []
        self.counts: Counter[Reason | Assumed] = Counter()
        self._keep = keep

    def skip(self, line: int, text: str, reason: Reason) -> None:
        if self._count(reason):
            self.skipped.append(Skipped(line, text[:200], reason))

    def assume(self, kind: Assumed, line: int, text: str) -> None:
        if self._count(kind):
            self.assumed.append(Assumption(kind, line, " ".join(text[:200].split())))

    @property
    def skip_count(self) -> int:
        return sum(self.counts[reason] for reason in Reason)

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
            else:
                skipped.append(f"Skipped {count:,}, {kind.value}: {shown}")
        return assumed + skipped

    def _count(self, kind: Reason | Assumed) -> bool:
        self.counts[kind] += 1
        return self._keep is None or self.counts[kind] <= self._keep
