"""Which words can follow which: a list by first letters, and what a turn demands of its word."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import islice

from wordlists.language import Language
from wordlists.storage import ChainList
from wordlists.words import Words

ENOUGH = 20
"""A turn asks for nothing that fewer words than this can answer."""
_WORDS_PER_ANSWER = 180
"""In a small list, a turn has one sure answer, and one more for each so many words."""
SHORTEST = 2

Start = tuple[str, ...]
"""The link letters that a word must begin with. Any word has the empty start."""


class ChainIndex:
    def __init__(self, language: Language, words: Sequence[str], enough: int = ENOUGH) -> None:
        """`words` come commonest first, and every view of them keeps that order."""
        self.language = language
        self.words = words
        self.enough = enough
        self._digraph_starts = {digraph[0] for digraph in language.digraphs}
        self._digraph_ends = {digraph[-1] for digraph in language.digraphs}
        self._members: Container[str] = words if isinstance(words, ChainList) else frozenset(words)
        self._by_initial = words.by_link() if isinstance(words, ChainList) else self._grouped()
        self.links = frozenset(
            letter for letter, words in self._by_initial.items() if len(words) >= enough
        ).difference(language.scarce_links)

    def __contains__(self, word: str) -> bool:
        return word in self._members

    def beginning_with(self, letter: str) -> Sequence[str]:
        return self._by_initial.get(letter, ())

    def initial(self, word: str) -> str:
        if word[0] in self._digraph_starts:
            return self.language.link_letters(word[:3])[0]
        return self.language.links_as.get(word[0], word[0])

    def linkable(self, word: str) -> tuple[str, ...]:
        """The word's letters, less those that never link."""
        letters = self.language.link_letters(word)
        return tuple(letter for letter in letters if letter not in self.language.never_links)

    def link(self, word: str) -> str:
        """The letter that the word hands on in a plain game, or "" if it has none."""
        if word[-1] in self.links and word[-1] not in self._digraph_ends:
            return word[-1]
        return next((letter for letter in self.linkable(word)[::-1] if letter in self.links), "")

    def edge(self, word: str) -> tuple[str, str]:
        """A chain word's place in the letter graph."""
        return self.initial(word), self.link(word)

    @cached_property
    def edges(self) -> Counter[tuple[str, str]]:
        """The letter graph: how many words lead from each letter to each link.

        This reads every word, so for a dictionary only the master asks for it, in a worker.
        """
        return Counter(map(self.edge, self.words))

    @cached_property
    def usual_letters(self) -> tuple[str, ...]:
        """The twenty letters that most words begin with: what twists choose among."""
        by_use = sorted(self.links, key=lambda letter: (-len(self._by_initial[letter]), letter))
        return tuple(by_use[:20])

    def _grouped(self) -> Mapping[str, Sequence[str]]:
        by_initial = defaultdict(list)
        for word in self.words:
            by_initial[self.initial(word)].append(word)
        return by_initial


@lru_cache(maxsize=64)
def index_of(words: Words) -> ChainIndex:
    # Someone's own pack may have an entry of one letter, which is no move.
    playable = [word for word in words.chain if len(word) > 1] if words.pack else words.chain
    enough = 1 + len(playable) // _WORDS_PER_ANSWER
    return ChainIndex(words.language, playable, min(enough, ENOUGH))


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
    scarce = {(letter,) for letter in index.language.scarce_links}
    demands = first_fair((Demands(one) for one in starts if one[-1] not in scarce), Demands())
    for letter in wanted.banned:
        demands = first_fair([replace(demands, banned=(*demands.banned, letter))], demands)
    lengths = range(wanted.min_length, SHORTEST, -1)
    demands = first_fair([replace(demands, min_length=length) for length in lengths], demands)
    if wanted.required:
        demands = first_fair([replace(demands, required=wanted.required)], demands)
    return demands
