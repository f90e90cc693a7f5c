"""The chain words of a language or a pack, arranged by the letter that they begin with."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import cached_property, lru_cache

from wordlists.language import Language
from wordlists.storage import ChainList
from wordlists.words import Words, words_of

ENOUGH = 20
"""A turn asks for nothing that fewer words than this can answer."""
_PACK_WORDS_PER_ANSWER = 180
"""In a pack, a turn has one sure answer, and one more for each so many words."""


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
        )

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
    if not words.pack:
        return ChainIndex(words.language, words.chain)
    # Someone's own pack may have an entry of one letter, which is no move.
    playable = [word for word in words.chain if len(word) > 1]
    enough = 1 + len(playable) // _PACK_WORDS_PER_ANSWER
    return ChainIndex(words.language, playable, min(enough, ENOUGH))


def chain_index(code: str) -> ChainIndex:
    return index_of(words_of(code))
