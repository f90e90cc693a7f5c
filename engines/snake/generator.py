"""From a list of words to a puzzle: which words go in, and how large the grid must be.

`generate` follows a recipe. `deal`, `deal_own` and `worksheet` work one out from a level.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, takewhile
from math import isqrt
from random import Random

from engines.snake import grid, tidying
from engines.snake.grid import MAX_SIDE, MAX_WORD_LENGTH, RIGHT, Leaning, Puzzle, Rules
from engines.snake.placing import Layout, Placer, below, pick, shuffled
from engines.snake.spelling import blocked_words, spell_list
from engines.snake.tracing import Letters
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

# Work is counted in the placer's steps, never in seconds, so that a seed gives the same puzzle on
# any machine. These are the budgets at effort 1.
_ORDERED_STEPS = 60_000
_PACKING_STEPS = 750_000
_MOST_PASSES = 30

# What packing values, in letters: a word is worth its own and this many more.
_WORD_WORTH = 4
_EMPTY_CELL_WORTH = 2
_FIRST_TEMPERATURE = 6
_NEWCOMERS = 2

# How often words are moved to undo a blocked word or a second path. Each round searches the
# whole grid, so a larger grid gets fewer of them.
_MOST_ROUNDS = 40
_CELLS_TO_SEARCH = 16_000
_ENLARGEMENTS_FOR_REPEATS = 2
OWN_LENGTHS = range(3, 10)
"""Of the words that a game takes from someone's own list, at any level."""

_DEALS = 200
_OWN_DEALS = 40
_BULKY = 1_000
"""Letters in a list that would take too long to pack tightly."""
_BULKY_TRIES = 1_000


@dataclass(frozen=True)
class Recipe:
    width: int = 10
    height: int = 10
    rules: Rules = field(default_factory=Rules)
    leaning: Leaning = field(default_factory=Leaning)
    max_tries: int | None = None
    """Dead ends before a word is left out; ten a cell unless given."""
    pack: bool = False
    effort: int = 1
    fit: bool = False
    """Enlarge the grid until every word is in, or it can grow no more."""

    @property
    def can_grow(self) -> bool:
        return self.fit and min(self.width, self.height) < MAX_SIDE


def generate(words: Sequence[str], recipe: Recipe, blocked: Sequence[str], rng: Random) -> Puzzle:
    """`words` are spelt for the grid, distinct, and at least one; `blocked` are sorted."""
    enlargements = 0
    for attempt in count():
        placer, layout = _arranged(words, recipe, rng)
        area, missing = placer.size, sum(map(len, words)) - layout.letter_count
        if missing and recipe.can_grow:
            # Room for a third of what is missing, since words overlap; more if that never suffices.
            more = max(1, missing // 3, area * (attempt - 6) // 20)
            recipe = _enlarged(recipe, more)
            continue
        if missing and recipe.fit and (side_by_side := _in_rows(placer, words)):
            layout, missing = side_by_side, 0
            break
        rounds = min(_MOST_ROUNDS, _CELLS_TO_SEARCH // area)
        # In a snake grid that is too full, a move only trades one second path for another.
        repeats = recipe.rules.straight or not missing
        layout = tidying.tidied(placer, layout, blocked, rounds, repeats=repeats)
        may_retry = recipe.can_grow and enlargements < _ENLARGEMENTS_FOR_REPEATS
        may_retry &= recipe.rules.straight and area < _CELLS_TO_SEARCH // 8
        if not (may_retry and tidying.avoidable_repeats(placer.lattice, layout)):
            break
        recipe, enlargements = _enlarged(recipe, area // 2), enlargements + 1
    if missing and recipe.rules.straight:
        # Some words are left out anyway, and one more matters less than an ambiguous key.
        layout = tidying.thinned(placer.lattice, layout, words)
    letters = tidying.filled(placer.lattice, layout, "".join(words), blocked, rng)
    rows = tuple(letters[at : at + recipe.width] for at in range(0, len(letters), recipe.width))
    return Puzzle(rows, recipe.rules, {w: layout.paths[w] for w in words if w in layout.paths})


def _arranged(words: Sequence[str], recipe: Recipe, rng: Random) -> tuple[Placer, Layout]:
    tries = recipe.max_tries or 10 * recipe.width * recipe.height
    placer = Placer(recipe.width, recipe.height, recipe.rules, recipe.leaning, tries, rng)
    return placer, (_packed if recipe.pack else _in_order)(placer, words, recipe.effort)


def _enlarged(recipe: Recipe, more_cells: int) -> Recipe:
    width, height = recipe.width, recipe.height
    area = width * height + max(1, more_cells)
    while width * height < area and min(width, height) < MAX_SIDE:
        width, height = (width + 1, height) if width <= height else (width, height + 1)
    return replace(recipe, width=width, height=height)


def _in_order(placer: Placer, words: Sequence[str], effort: int) -> Layout:
    """The best of several passes through the list, none of which moves a word for a later one."""
    best = Layout(placer.size)
    for sharing in _sharing_by_pass(placer, words, effort):
        layout = Layout(placer.size)
        for word in words:
            loosely = sharing < MAX_WORD_LENGTH
            placer.place(layout, word, below(placer.rng, sharing + 1) if loosely else sharing)
        best = max(best, layout, key=lambda candidate: _priority(candidate, words))
        if len(best.paths) == len(words):
            break
    return best


def _sharing_by_pass(placer: Placer, words: Sequence[str], effort: int) -> Iterator[int]:
    """Words spread out where there is room, since the tightest paths make one clump of them."""
    neutral, roomy = placer.leaning.is_neutral, sum(map(len, words)) <= placer.size
    loose = ([1, 2, 4] if neutral else [0, 1]) if roomy else []
    # The tightest path leaves next to no choice of direction, which would undo any leaning.
    tight = [MAX_WORD_LENGTH if neutral else 3] * effort * _MOST_PASSES
    stop = placer.steps + effort * _ORDERED_STEPS
    for sharing in loose + tight:
        yield sharing
        if placer.steps >= stop:
            return


def _in_rows(placer: Placer, words: Sequence[str]) -> Layout | None:
    """The last resort in the largest grid: words side by side, which wastes the least room."""
    if placer.lattice.rules.must_turn or RIGHT not in placer.weights:
        return None
    layout, lattice = Layout(placer.size), placer.lattice
    rightwards = grid.lattice_of(lattice.width, lattice.height, lattice.rules, (RIGHT,))
    for word in sorted(words, key=len, reverse=True):
        starts = layout.empty
        for _ in word[1:]:
            starts = rightwards.before(starts) & layout.empty
        if not starts:
            return None
        path = [grid.nth(starts, 0)]
        for _ in word[1:]:
            path.append(rightwards.steps[path[-1]][0][1])
        if len(set(path)) < len(word):
            return None
        layout.add(word, tuple(path))
    return layout


def _priority(layout: Layout, words: Sequence[str]) -> tuple[int, int]:
    unbroken = list(takewhile(layout.paths.__contains__, words))
    return len(unbroken), layout.letter_count


def _packed(placer: Placer, words: Sequence[str], effort: int) -> Layout:
    """Simulated annealing: lift the words at one spot, put in what fits, and keep or undo that."""
    layout = _in_order(placer, words, effort=1)
    if len(layout.paths) == len(words):
        return layout
    best, best_worth = dict(layout.paths), _worth(layout)
    layout = Layout(placer.size)
    for word in sorted(words, key=len):
        placer.place(layout, word)
    budget = effort * _PACKING_STEPS
    stop = placer.steps + budget
    while placer.steps < stop and len(layout.paths) < len(words):
        _rearrange(placer, layout, words, _FIRST_TEMPERATURE * (stop - placer.steps) / budget)
        if _worth(layout) > best_worth:
            best, best_worth = dict(layout.paths), _worth(layout)
    return layout if len(layout.paths) == len(words) else Layout(placer.size, best)


def _rearrange(placer: Placer, layout: Layout, words: Sequence[str], temperature: float) -> None:
    rng, before = placer.rng, _promise(layout)
    lifted = {word: layout.remove(word) for word in layout.words_at([below(rng, placer.size)])}
    drawn = [pick(rng, words) for _ in range(_NEWCOMERS)]
    waiting = [word for word in dict.fromkeys([*lifted, *drawn]) if word not in layout.paths]
    added = [word for word in shuffled(rng, waiting) if placer.place(layout, word)]
    if _promise(layout) < before - temperature * rng.random():
        for word in added:
            layout.remove(word)
        for word, path in lifted.items():
            layout.add(word, path)


def _worth(layout: Layout) -> int:
    return _WORD_WORTH * len(layout.paths) + layout.letter_count


def _promise(layout: Layout) -> int:
    return _worth(layout) + _EMPTY_CELL_WORTH * layout.empty.bit_count()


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
        if whole and not tidying.chance_meetings(Letters.of(puzzle), hand, blocked):
            return puzzle
    return None


def _hand(candidates: Iterable[str], count: int, blocked: Sequence[str]) -> list[str]:
    """Shortest first and then by alphabet, which is how their clues are listed."""
    words: list[str] = []
    for word in candidates:
        if not tidying.holds_blocked(word, blocked) and not any(
            w in word or word in w for w in words
        ):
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
