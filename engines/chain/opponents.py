"""The bot's three ways to play: what each knows, and which word it picks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import filterfalse, islice
from random import Random

from engines.chain.graph import plan
from engines.chain.rules import Demands, Mode, Rules, index_of
from wordlists.words import Pack, Words, words_of

FIRST_WORDS = 10
COMMON = 4000
STOCK = 15
"""Normal knows at least this many answers to any turn, so no single word beats it."""
_LONG_GAME = 400
"""In turns. Normal has words for a game this long on every letter but its weak spot."""
RECENT = 250
"""The bot would rather not repeat any of its last so many words, which is about ten games."""
_PAUSE = 8
"""For so many moves, normal avoids a link that it has used, and a second older learned word."""
_SPARE = 6
"""Normal would rather not hand on a letter for which it has fewer words left than this."""


class Stock:
    """What the opponents know without being taught, of a dictionary or a pack."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.index = index_of(words)
        self.homely = frozenset(words.homely)
        self._sayable: dict[str, list[str]] = {}
        self.loading = self._load()
        """Works out, a step at a time, what a first move needs. It is empty once that is done."""

    def _load(self) -> Iterator[object]:
        word = self.words.language.alphabet[0]
        yield self.words.blocks(word)
        yield self.words.upsets(word)
        yield self.first_words
        yield self.common
        yield self.words.lists.spelling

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
        lists, base = self.words.lists, self.words.usual(word)
        is_everyday = base in self.homely or word in lists.hyphenated
        return is_everyday or word in lists.familiar or base in lists.familiar

    @cached_property
    def _handed(self) -> Counter[str]:
        """How many of the commonest words hand on each letter."""
        return Counter(map(self.index.link, self.index.words[:COMMON]))

    def _sizes(self) -> dict[str, int]:
        """For each link letter, its share of the commonest words; and one weak spot.

        A player who aims at the weak spot wins in some twenty turns. It is never a letter that a
        tenth of all words end in, since normal would then lose by chance, nor, if there is a
        choice, one so rare that players cannot reach it.
        """
        index, letters = self.index, sorted(self.index.links)
        handed, supply = self._handed, Counter(map(index.initial, index.words[:COMMON]))
        sizes = {
            one: max(supply[one], handed[one] * _LONG_GAME // COMMON, STOCK) for one in letters
        }
        rarer = (one for one in letters if handed[one] < COMMON / 10)
        scarcity = {one: handed[one] / max(supply[one], STOCK) for one in rarer}
        weak = max(scarcity, key=lambda one: (handed[one] > COMMON / 30, scarcity[one]), default="")
        return sizes | {weak: STOCK}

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


class Opponent(StrEnum):
    APPRENTICE = "apprentice"
    NORMAL = "normal"
    MASTER = "master"

    @property
    def lives(self) -> int:
        return 3 if self is Opponent.APPRENTICE else 1

    def has(self, words: Words, word: str) -> bool:
        """Whether it can play the word without being taught."""
        stock = stock_of(words)
        if self is Opponent.MASTER:
            return word in stock.index
        if self is Opponent.APPRENTICE:
            return word in stock.first_words
        return word in stock.common and not words.upsets(word)

    def would_learn(self, words: Words, word: str) -> bool:
        """The apprentice learns all that it lacks; the others, only what is out of the ordinary."""
        ordinary = self is not Opponent.APPRENTICE and stock_of(words).is_familiar(word)
        return not ordinary and not self.has(words, word)


@dataclass(frozen=True)
class Position:
    """All that an opponent sees. It is plain data, so that another process can think about it."""

    code: str
    rules: Rules
    demands: Demands
    chain: Sequence[str]
    taught: Sequence[str] = ()
    """Words that this chat taught."""
    shared: Sequence[str] = ()
    """Words that every chat has, and that may be said to strangers."""
    fresh: Sequence[str] = ()
    """Words that this chat taught, and that the bot has yet to play back."""
    recent: Sequence[str] = ()
    """The bot's last words in this chat, oldest first, whichever game they were in."""
    pack: Pack | None = None

    @cached_property
    def stock(self) -> Stock:
        return stock_of(words_of(self.code, self.pack))

    @cached_property
    def used(self) -> frozenset[str]:
        return frozenset(self.chain)


def reply(opponent: Opponent, position: Position, random: Random) -> str | None:
    """The opponent's word, or None if it is stuck. A newly taught word comes first."""

    def any_of(words: Iterable[str]) -> str | None:
        shuffled = list(words)
        random.shuffle(shuffled)
        return next(_playable(position, shuffled), None)

    if opponent is Opponent.MASTER:
        return _strongest(_on_nearest_letter(position), random)
    if fresh := any_of(position.fresh):
        return fresh
    recent, stock = set(position.recent).__contains__, position.stock
    if opponent is Opponent.APPRENTICE:
        words = (*position.taught, *stock.first_words)
        rested = any_of(filterfalse(recent, position.taught))
        return rested or any_of(filterfalse(recent, words)) or any_of(words)
    learned = (*position.taught, *position.shared)
    due = stock.common.issuperset(position.recent[-_PAUSE:])
    if due and (rested := any_of(filterfalse(recent, learned))):
        return rested
    return _sociable(_on_nearest_letter(position), random) or any_of(learned)


def words_left(position: Position) -> int:
    """How many answers normal has to this turn."""
    learned = _playable(position, (*position.fresh, *position.taught, *position.shared))
    return len({*islice(learned, STOCK), *_own_answers(position)})


def hint(source: Words, demands: Demands, used: set[str], random: Random) -> str | None:
    """A common word that would do, long enough that its first half does not give it away."""
    words = list(islice(filterfalse(source.upsets, demands.answers(index_of(source), used)), 30))
    return random.choice([word for word in words if len(word) >= 5] or words) if words else None


def _playable(position: Position, learned: Iterable[str]) -> Iterator[str]:
    """Those that answer the turn. Since it was learned, a word may have been blocked or dropped."""
    words, used = position.stock.words, position.used
    for word in position.demands.met_by(words.language, learned, used):
        allowed = words.is_entry(word) if words.is_closed else not words.blocks(word)
        if allowed and words.usual(word) not in used and not words.insults(word):
            yield word


def _on_nearest_letter(position: Position) -> Position:
    """A pack has many scarce letters. The bot answers on one while it can, as a person would."""
    demands = position.demands
    for count in range(1, len(demands.starts)) if position.pack else ():
        nearer = replace(demands, starts=demands.starts[:count])
        if any(nearer.answers(position.stock.index, position.used)):
            return replace(position, demands=nearer)
    return position


def _own_answers(position: Position) -> list[str]:
    """Normal's: those of its stock, and the commonest however hard the turn's demands are."""
    stock, demands = position.stock, position.demands
    commonest = islice(stock.decent(demands.answers(stock.index)), STOCK)
    # Where any start will do, a dictionary's homely words are choice enough.
    anywhere = stock.decent(stock.index.words) if position.pack else stock.words.homely
    on_letter = stock.sayable_on(demands.start[0]) if demands.start else anywhere
    stocked = demands.narrowed(stock.words.language, on_letter)
    return [word for word in dict.fromkeys((*commonest, *stocked)) if word not in position.used]


def _sociable(position: Position, random: Random) -> str | None:
    """Normal's own choice: a word that keeps the game going, and is pleasant to hear."""
    stock, words = position.stock, _own_answers(position)
    if not words:
        return None
    links = {word: stock.index.link(word) for word in words}
    ample = {
        link
        for link in set(links.values())
        if any(islice(_unused(position, stock.by_letter.get(link, ())), _SPARE - 1, None))
    }
    recent, tired = set(position.recent), set(map(stock.index.link, position.recent[-_PAUSE:]))
    wishes: list[Callable[[str], bool]] = [
        lambda word: links[word] in ample,
        lambda word: word not in recent,
        lambda word: links[word] not in tired,
        lambda word: word in stock.homely,
        lambda word: word in stock.homely or len(word) >= 4,
    ]
    for wish in wishes:
        words = list(filter(wish, words)) or words
    # Without the weights, a third of its Russian words would end in а.
    alike = Counter(links[word] for word in words)
    return random.choices(words, [alike[links[word]] ** -0.75 for word in words])[0]


def _unused(position: Position, words: Iterable[str]) -> Iterator[str]:
    return filterfalse(position.used.__contains__, words)


def _strongest(position: Position, random: Random) -> str | None:
    """The word for the best move; among equals a newly taught one, or one of the commonest."""
    stock = position.stock
    learned = list(_playable(position, (*position.fresh, *position.taught, *position.shared)))
    words = dict.fromkeys((*position.demands.answers(stock.index, position.used), *learned))
    while words:
        best = _best_moves(position, list(words))
        if fresh := [word for word in position.fresh if word in best and word in learned]:
            return fresh[0]
        sayable = (word for word in best if word in learned or not stock.words.upsets(word))
        if choices := list(islice(sayable, 24)):
            return random.choice([one for one in choices if one not in position.recent] or choices)
        words = {word: None for word in words if word not in best}
    return None


def _best_moves(position: Position, words: list[str]) -> list[str]:
    index = position.stock.index
    if position.rules.mode is Mode.ELIMINATION:
        most = max(map(position.rules.points, words))
        return [word for word in words if position.rules.points(word) == most]
    letter = position.demands.start[0] if position.demands.start else index.initial(words[0])
    # Only the words that meet this turn's demands lead out of `letter`, but under twists and
    # minimum lengths the later turns are still judged as in a plain game.
    links = {word: index.link(word) for word in words}
    moves = Counter((letter, link) for link in links.values())
    spent = Counter(index.edge(word) for word in position.chain if word in index)
    later = {edge: count for edge, count in (index.edges - spent).items() if edge[0] != letter}
    link = plan({**later, **moves}, letter).link
    return [word for word in words if links[word] == link]
