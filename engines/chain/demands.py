"""What a turn asks of its word, and how that is eased when too few words would do."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice

from engines.chain.index import ChainIndex
from wordlists.language import Language

SHORTEST = 2

Start = tuple[str, ...]
"""The link letters that a word must begin with. Any word has the empty start."""


class Breach(Enum):
    WRONG_START = auto()
    TOO_SHORT = auto()
    BANNED_LETTER = auto()
    MISSING_LETTER = auto()


@dataclass(frozen=True)
class Demands:
    starts: tuple[Start, ...] = ((),)
    """Each is accepted. The prompt names the last; the others were skipped as too rare."""
    min_length: int = SHORTEST
    banned: tuple[str, ...] = ()
    required: str = ""

    @property
    def start(self) -> Start:
        return self.starts[-1]

    def breach(self, language: Language, word: str) -> Breach | None:
        letters = language.link_letters(word)
        if not any(letters[: len(start)] == start for start in self.starts):
            return Breach.WRONG_START
        if len(word) < self.min_length:
            return Breach.TOO_SHORT
        if any(letter in letters for letter in self.banned):
            return Breach.BANNED_LETTER
        if self.required and self.required not in letters:
            return Breach.MISSING_LETTER
        return None

    def met_by(
        self, language: Language, words: Iterable[str], used: Container[str] = ()
    ) -> Iterator[str]:
        return (
            word
            for word in words
            if len(word) >= self.min_length and word not in used and not self.breach(language, word)
        )

    def answers(self, index: ChainIndex, used: Container[str] = ()) -> Iterator[str]:
        """The chain words on the named start that would do, commonest first."""
        words = index.beginning_with(self.start[0]) if self.start else index.words
        return self.narrowed(index.language, words, used)

    def narrowed(
        self, language: Language, words: Iterable[str], used: Container[str] = ()
    ) -> Iterator[str]:
        """Like `met_by` on the named start, and quicker, for words on its first letter."""
        if len(self.start) <= 1 and not self.banned and not self.required:
            return (word for word in words if len(word) >= self.min_length and word not in used)
        return replace(self, starts=(self.start,)).met_by(language, words, used)


def eased(wanted: Demands, index: ChainIndex, used: Container[str]) -> Demands:
    """As much of `wanted` as enough unused words meet. Its starts are tried in their order.

    The start matters most, then the banned letters, the length and the required letter.
    """

    def first_fair(choices: Iterable[Demands], otherwise: Demands) -> Demands:
        last = index.enough - 1
        fair = (one for one in choices if any(islice(one.answers(index, used), last, None)))
        return next(fair, otherwise)

    starts = (wanted.starts[: count + 1] for count in range(len(wanted.starts)))
    demands = first_fair(map(Demands, starts), Demands())
    for letter in wanted.banned:
        demands = first_fair([replace(demands, banned=(*demands.banned, letter))], demands)
    lengths = range(wanted.min_length, SHORTEST, -1)
    demands = first_fair([replace(demands, min_length=length) for length in lengths], demands)
    if wanted.required:
        demands = first_fair([replace(demands, required=wanted.required)], demands)
    return demands
