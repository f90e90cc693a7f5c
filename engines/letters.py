"""The rules of Letters: dealing a long word, what the words in it score, and what players see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import chain, combinations
from random import Random

from wordlists.lexicon import ANSWER_LENGTHS
from wordlists.words import Pack, WordChoice, words_of

SHORTEST = 4
LONG_LENGTHS = range(7, 9)
FEWEST_GOALS, MOST_GOALS = 12, 24
PRIZE, EXTRA, HINT_PRICE = 10, 1, 3
RANK_SHARES = (0.0, 0.2, 0.4, 0.7)
"""The part of the goals' points that each rank takes. The one above these takes every goal."""
WINNING_RANK = 2
COMMON_WORDS = 4000
"""How many of a language's commonest words are familiar, unless its `letters.toml` differs."""


def can_make(word: str, letters: str) -> bool:
    return Counter(word) <= Counter(letters)


def in_order(letters: str) -> str:
    """What all anagrams of a word have in common."""
    return "".join(sorted(letters))


class Anagrams:
    """Finds the words within some letters by looking up each choice of them: 163 at most."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words: dict[str, list[str]] = {}
        for word in words:
            self._words.setdefault(in_order(word), []).append(word)

    def within(self, letters: str) -> set[str]:
        lengths = range(SHORTEST, len(letters) + 1)
        choices = {"".join(some) for n in lengths for some in combinations(sorted(letters), n)}
        return {word for choice in choices for word in self._words.get(choice, ())}


@dataclass(frozen=True)
class Deal:
    long_word: str
    letters: str
    """In the order in which they are shown."""
    goals: tuple[str, ...]
    """By length, and then by the alphabet. The long word is one of them."""
    finders: dict[str, int] = field(default_factory=dict)
    """Who found each word, in the order of finding."""
    hints: tuple[int, ...] = ()
    """Who bought each."""

    @property
    def missing(self) -> list[str]:
        return [word for word in self.goals if word not in self.finders]

    def points(self, word: str) -> int:
        """Any word of all the letters takes the prize, since nobody can tell which was meant."""
        if len(word) == len(self.letters):
            return PRIZE
        return len(word) - 2 if word in self.goals else EXTRA

    @property
    def scores(self) -> Counter[int]:
        scores = Counter[int]()
        for word, player in self.finders.items():
            scores[player] += self.points(word)
        scores.subtract(self.hints * HINT_PRICE)
        return Counter({player: max(points, 0) for player, points in scores.items()})

    @property
    def thresholds(self) -> list[int]:
        """The points at which each of `RANK_SHARES` is reached."""
        most = sum(map(self.points, self.goals))
        return [round(share * most) for share in RANK_SHARES]

    @property
    def rank(self) -> int:
        """Of all players together, from 0."""
        if not self.missing:
            return len(RANK_SHARES)
        return sum(self.scores.total() >= points for points in self.thresholds[1:])

    def uncovered(self, goal: str) -> str:
        """Each hint shows one more letter of every goal, but never its last two."""
        return goal[: min(len(self.hints), len(goal) - 2)]

    def found(self, word: str, player: int) -> "Deal":
        return replace(self, finders={**self.finders, word: player})

    def hinted(self, player: int) -> "Deal | None":
        """None if a hint would show nothing new."""
        after = replace(self, hints=(*self.hints, player))
        helps = any(after.uncovered(goal) != self.uncovered(goal) for goal in self.missing)
        return after if helps else None


@dataclass(frozen=True)
class WordView:
    letters: str
    """With _ for each one that is still secret."""
    length: int
    """In tiles, since a word is shown with its hyphens and ligatures."""
    finder: int | None
    points: int


@dataclass(frozen=True)
class View:
    """All that players may see of a game."""

    letters: str
    goals: tuple[WordView, ...]
    extras: tuple[WordView, ...]
    scores: Mapping[int, int]
    rank: int
    to_next_rank: int
    """Points; 0 once only finding every goal leads higher."""


@dataclass(frozen=True)
class Jumble:
    choice: WordChoice
    deal: Deal

    def read(self, typed: str) -> list[str]:
        """The words of a message, which may hold several."""
        words = self.choice.words
        whole = words.read(typed)
        pieces = typed.replace(",", " ").split()
        return [whole] if words.language.spells(whole) else list(map(words.read, pieces))

    def fits(self, word: str) -> bool:
        return len(word) >= SHORTEST and can_make(word, self.deal.letters)

    def mostly_fits(self, typed: str) -> bool:
        """Not all of its words need to, since a list may hold an "and" or a slip."""
        words = self.read(typed)
        return 2 * sum(map(self.fits, words)) > len(words)

    def shuffled(self, random: Random) -> "Jumble":
        """Never into a goal."""
        letters = self.deal.letters
        orders = ("".join(random.sample(letters, len(letters))) for _ in range(100))
        fresh = (order for order in orders if order not in (letters, *self.deal.goals))
        return replace(self, deal=replace(self.deal, letters=next(fresh, letters)))

    def view(self, *, over: bool = False) -> View:
        deal, upper = self.deal, self.choice.words.language.upper
        extras = (word for word in deal.finders if word not in deal.goals)
        lacking = (points - deal.scores.total() for points in deal.thresholds[deal.rank + 1 :])
        return View(
            upper(deal.letters),
            tuple(self.word_view(word, over=over) for word in deal.goals),
            tuple(map(self.word_view, extras)),
            dict(deal.scores),
            deal.rank,
            next(lacking, 0),
        )

    def word_view(self, word: str, *, over: bool = False) -> WordView:
        words, finder = self.choice.words, self.deal.finders.get(word)
        blanks = words.language.upper(self.deal.uncovered(word)).ljust(len(word), "_")
        shown = words.shown(word) if over or finder is not None else blanks
        return WordView(shown, len(word), finder, self.deal.points(word))


def new_jumble(
    choice: WordChoice, random: Random, used: Iterable[str], ordered: bool = False
) -> Jumble | None:
    """Repeats the letters of a `used` word only if it must. None if no word will do.

    For the worker.
    """
    candidates, had = long_words(choice), set(map(in_order, used))
    if not ordered:
        random.shuffle(candidates)
    candidates.sort(key=lambda word: in_order(word) in had)
    if not (deal := next(deals(choice, candidates), None)):
        return None
    if (pack := choice.pack) and pack.entries:
        # The state keeps only the entries that these letters make.
        letters_of = choice.words.language.letters_of
        kept = (one for one in pack.entries if can_make(letters_of(one[0]), deal.letters))
        choice = replace(choice, pack=Pack(pack.name, tuple(kept)))
    return Jumble(choice, deal).shuffled(random)


def long_words(choice: WordChoice) -> list[str]:
    if not choice.pack:
        return [word for word in _familiar(choice.language) if len(word) in LONG_LENGTHS]
    words = choice.words
    listed = words.chain if choice.pack.entries else words.lists.by_theme.get(choice.pack.name, ())
    return [word for word in listed if len(word) in LONG_LENGTHS]


def deals(choice: WordChoice, candidates: Iterable[str]) -> Iterator[Deal]:
    """Of those candidates that hold enough familiar words."""
    words, anagrams = choice.words, _anagrams(choice.language)
    for long_word in candidates:
        within = anagrams.within(long_word) | {long_word}
        # A pack has few words to choose from, so one with too many goals will do there.
        if len(within) < FEWEST_GOALS or (len(within) > MOST_GOALS and not choice.pack):
            continue
        others = [word for word in within - {long_word} if _is_decent(choice.language, word)]
        commonest = sorted(others, key=_familiar(choice.language).__getitem__)[: MOST_GOALS - 1]
        goals = sorted([long_word, *commonest], key=lambda word: (len(word), word))
        if len(goals) >= FEWEST_GOALS and not words.upsets(long_word):
            yield Deal(long_word, long_word, tuple(goals))


@cache
def _familiar(code: str) -> Mapping[str, int]:
    """The commonest words, the secrets of other games and the themes, numbered in that order."""
    lists = words_of(code).lists
    # A language without a list of familiar words does not know which are common.
    usual = COMMON_WORDS if lists.word_set("familiar") else 0
    common = lists.chain[: lists.language.table("letters").get("common_words", usual)]
    secrets = (lists.answers(n) or lists.accepted.of_length(n) for n in ANSWER_LENGTHS)
    words = dict.fromkeys(chain(common, *secrets, *lists.by_theme.values()))
    return {word: at for at, word in enumerate(words) if SHORTEST <= len(word) <= LONG_LENGTHS[-1]}


@cache
def _anagrams(code: str) -> Anagrams:
    return Anagrams(_familiar(code))


@lru_cache(maxsize=4096)
def _is_decent(code: str, word: str) -> bool:
    return not words_of(code).upsets(word)
