"""Puzzles that nobody has to tune: of common words for a game, or of someone's list to print."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import isqrt
from random import Random

from engines.snake.generator import Recipe, generate
from engines.snake.grid import MAX_SIDE, Leaning, Puzzle, Rules
from engines.snake.placing import shuffled
from engines.snake.spelling import blocked_words, spell_list
from engines.snake.tidying import chance_meetings, holds_blocked
from engines.snake.tracing import Letters
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

OWN_LENGTHS = range(3, 10)
"""Of the words that a game takes from someone's own list, at any level."""

_DEALS = 200
_OWN_DEALS = 40
_BULKY = 1_000
"""Letters in a list that would take too long to pack tightly."""
_BULKY_TRIES = 1_000


@dataclass(frozen=True)
class Level:
    side: int
    word_count: int
    lengths: range
    rules: Rules
    leaning: Leaning = field(default_factory=Leaning)
    extra_points: int = 0
    """For each word, beyond one a letter."""


LEVELS = {
    "easy": Level(6, 6, range(4, 6), Rules(wrap=False), Leaning((3, 1, 3, 1))),
    "normal": Level(8, 8, range(4, 8), Rules(), extra_points=1),
    "hard": Level(9, 10, range(5, 8), Rules(diagonal=True), extra_points=3),
    "sado": Level(9, 10, range(5, 8), Rules(hop=2), extra_points=5),
}


def deal(
    language: str,
    level: Level,
    rng: Random,
    used: Iterable[str] = (),
    answers: Sequence[str] | None = None,
) -> Puzzle:
    """A grid of common words, or of `answers`, in which no blocked word lies.

    The least `used` words go first.
    """
    blocked = blocked_words(language)
    if answers is None:
        answers = [word for length in level.lengths for word in lexicon(language).answers(length)]
    pool, uses = spell_list(map(LANGUAGES[language].upper, answers), umlauts=True), Counter(used)
    recipe = Recipe(level.side, level.side, level.rules, level.leaning)
    for _ in range(_DEALS):
        words = _hand(sorted(shuffled(rng, pool), key=uses.__getitem__), level.word_count, blocked)
        puzzle = generate(words, recipe, blocked, rng)
        if len(puzzle.paths) == len(words) and not Letters.of(puzzle).hidden(blocked):
            return puzzle
    raise RuntimeError(f"The {language} answers gave no clean grid in {_DEALS} deals")


def deal_own(
    language: str,
    words: Sequence[str],
    level: Level,
    rng: Random,
    used: Iterable[str] = (),
    *,
    in_order: bool = False,
) -> Puzzle | None:
    """Like `deal`, for a list that may have no word to spare. Long words get a larger grid.

    GRAPE is taken though a blocked word lies along it. None if the words keep forming others.
    """
    blocked, uses = blocked_words(language), Counter(used)
    for attempt in range(_OWN_DEALS):
        # The order is given up only if its next words will not go together.
        ordered = in_order and 2 * attempt < _OWN_DEALS
        hand = sorted(words if ordered else shuffled(rng, words), key=uses.__getitem__)[
            : level.word_count
        ]
        hand.sort(key=lambda word: (len(word), word))
        side = _side(hand, level, least=level.side)
        puzzle = generate(hand, Recipe(side, side, level.rules, level.leaning), blocked, rng)
        whole = len(puzzle.paths) == len(hand)
        if whole and not chance_meetings(Letters.of(puzzle), hand, blocked):
            return puzzle
    return None


def _hand(candidates: Iterable[str], count: int, blocked: Sequence[str]) -> list[str]:
    """Shortest first and then by alphabet, which is how their clues are listed."""
    words: list[str] = []
    for word in candidates:
        if not holds_blocked(word, blocked) and not any(w in word or word in w for w in words):
            words.append(word)
        if len(words) == count:
            break
    return sorted(words, key=lambda word: (len(word), word))


def worksheet(language: str, words: Sequence[str], level: Level, rng: Random) -> Puzzle:
    """A grid about three quarters full, and as much larger as it takes to hold every word."""
    side, leaning, tries = _side(words, level, least=7), level.leaning, None
    if sum(map(len, words)) > _BULKY:
        # With more room and no favoured direction, the first pass through the list succeeds.
        side, leaning, tries = min(MAX_SIDE, side * 9 // 8 | 1), Leaning(), _BULKY_TRIES
    recipe = Recipe(side, side, level.rules, leaning, tries, fit=True)
    return generate(words, recipe, blocked_words(language, among=words), rng)


def _side(words: Sequence[str], level: Level, *, least: int) -> int:
    side = max(least, isqrt(sum(map(len, words)) * 4 // 3) + 1)
    # Hops of two round an even grid would never leave a quarter of its cells.
    return min(MAX_SIDE, side | 1 if level.rules.hop > 1 else side)
