"""What the opponents know without being taught, of a dictionary or a pack."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import filterfalse, islice

from engines.chain.index import index_of
from wordlists.words import Words

FIRST_WORDS = 10
COMMON = 4000
STOCK = 15
"""Normal knows at least this many answers to any turn, so no single word beats it."""
_LUCKY_TURNS = 100
"""About how long normal's weak spot holds against a player who is not aiming at it."""


class Stock:
    def __init__(self, words: Words) -> None:
        self.words = words
        self.index = index_of(words)
        self.homely = frozenset(words.homely)
        self._sayable: dict[str, list[str]] = {}

    def decent(self, words: Iterable[str]) -> Iterator[str]:
        """Those that the bot may bring up by itself."""
        return filterfalse(self.words.upsets, words)

    @cached_property
    def first_words(self) -> tuple[str, ...]:
        """The apprentice's own: an easy word for each letter that it is most often handed."""
        easy = (next(self._easiest(letter), None) for letter, _ in self._handed.most_common())
        return tuple(islice(filter(None, easy), FIRST_WORDS))

    @cached_property
    def by_letter(self) -> dict[str, list[str]]:
        """Normal's own. It has the whole of a pack, and a few thousand of a dictionary.

        Beyond a letter's first few, some are upsetting: to check all would hold up every chat.
        """
        index = self.index
        if self.words.pack:
            letters = sorted(set(map(index.initial, index.words)))
            return {letter: list(index.beginning_with(letter)) for letter in letters}
        stock = {}
        for letter, size in self._sizes().items():
            words = index.beginning_with(letter)
            sure = islice(self.decent(words), STOCK)
            wanted = dict.fromkeys((*sure, *self._homely_on[letter], *words[:size]))
            stock[letter] = list(wanted)[:size]
        return stock

    def sayable_on(self, letter: str) -> list[str]:
        """Those of `by_letter` that normal may say."""
        if letter not in self._sayable:
            self._sayable[letter] = list(self.decent(self.by_letter.get(letter, ())))
        return self._sayable[letter]

    @cached_property
    def common(self) -> frozenset[str]:
        return frozenset(word for words in self.by_letter.values() for word in words)

    def is_familiar(self, word: str) -> bool:
        """Whether it would be hard to believe that a grown-up opponent had never met the word."""
        if self.words.pack:
            return self.words.is_entry(word)
        word = self.words.usual(word)
        everyday = word in self.homely or word in self.words.lists.hyphenated
        return everyday or word in self.words.lists.familiar or self._is_inflection(word)

    def _is_inflection(self, word: str) -> bool:
        """Whether it is a listed word made of a chain word and a short ending, as "teapots" is."""
        stems = (word[:end] for end in range(max(len(word) - 3, 4), len(word)))
        listed = word not in self.index and self.words.accepts(word)
        return listed and any(stem in self.index for stem in stems)

    @cached_property
    def _handed(self) -> Counter[str]:
        """How many of the commonest words hand on each letter."""
        return Counter(map(self.index.link, self.index.words[:COMMON]))

    def _sizes(self) -> dict[str, int]:
        """For each link letter, its share of the commonest words; and one weak spot.

        The weak spot is the letter that normal would run out of first anyway, cut down so that a
        player who aims at it wins in some twenty turns. Without it, German takes over sixty.
        """
        index, letters = self.index, sorted(self.index.links)
        handed, supply = self._handed, Counter(map(index.initial, index.words[:COMMON]))
        weak = max(letters, key=lambda one: handed[one] / max(supply[one], STOCK), default="")
        supply[weak] = min(supply[weak], handed[weak] * _LUCKY_TURNS // COMMON)
        return {letter: max(supply[letter], STOCK) for letter in letters}

    @cached_property
    def _homely_on(self) -> defaultdict[str, list[str]]:
        by_initial = defaultdict(list)
        for word in filter(self.index.__contains__, self.words.homely):
            by_initial[self.index.initial(word)].append(word)
        return by_initial

    def _easiest(self, letter: str) -> Iterator[str]:
        words = self._homely_on[letter] or self.index.beginning_with(letter)
        return self.decent(words)


@lru_cache(maxsize=64)
def stock_of(words: Words) -> Stock:
    return Stock(words)
