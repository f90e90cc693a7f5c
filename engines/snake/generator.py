"""From a list of words to a puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from engines.snake.arranging import in_order, longest_first, packed
from engines.snake.decency import TIDYING_ROUNDS, tidied
from engines.snake.filler import filled
from engines.snake.layout import Layout
from engines.snake.placing import Placer
from engines.snake.puzzle import Puzzle
from engines.snake.quick_placing import QuickPlacer
from engines.snake.repeats import avoidable_repeats, separated, thinned
from engines.snake.rules import MAX_SIDE, Leaning, Rules

_CLASSIC_ROUNDS = 40
# A round of moving words searches the whole grid, so a larger grid gets fewer of them.
_CELLS_TO_SEARCH = 8_000
_CLASSIC_CELLS_TO_SEARCH = 20_000
_ENLARGEMENTS_FOR_REPEATS = 2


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
    quick: bool = False
    """For a bulky list with `fit`: words share fewer cells, and their order gives no priority."""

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
            recipe = _enlarged(recipe, max(missing, area // 10) if recipe.quick else more)
            continue
        layout = _improved(placer, layout, recipe, blocked, complete=not missing)
        may_retry = recipe.can_grow and enlargements < _ENLARGEMENTS_FOR_REPEATS
        may_retry &= recipe.rules.straight and area < _CLASSIC_CELLS_TO_SEARCH // 10
        if not (may_retry and avoidable_repeats(placer.lattice, layout)):
            break
        recipe, enlargements = _enlarged(recipe, area // 2), enlargements + 1
    if missing and recipe.rules.straight:
        # Some words are left out anyway, and one more matters less than an ambiguous key.
        layout = thinned(placer.lattice, layout, words)
    letters = filled(placer.lattice, layout, "".join(words), blocked, rng)
    rows = tuple(letters[at : at + recipe.width] for at in range(0, len(letters), recipe.width))
    return Puzzle(rows, recipe.rules, {w: layout.paths[w] for w in words if w in layout.paths})


def _arranged(words: Sequence[str], recipe: Recipe, rng: Random) -> tuple[Placer, Layout]:
    tries = recipe.max_tries or 10 * recipe.width * recipe.height
    settings = (recipe.width, recipe.height, recipe.rules, recipe.leaning, tries, rng)
    if not recipe.quick:
        placer = Placer(*settings)
        return placer, (packed if recipe.pack else in_order)(placer, words, recipe.effort)
    quick = QuickPlacer(*settings)
    layout = longest_first(quick, words)
    if len(layout.paths) < len(words) and not recipe.can_grow:
        quick.from_the_top = True
        layout = longest_first(quick, words)
        quick.from_the_top = False
    return quick, layout


def _enlarged(recipe: Recipe, more_cells: int) -> Recipe:
    width, height = recipe.width, recipe.height
    area = width * height + max(1, more_cells)
    while width * height < area and min(width, height) < MAX_SIDE:
        width, height = (width + 1, height) if width <= height else (width, height + 1)
    return replace(recipe, width=width, height=height)


def _improved(
    placer: Placer, layout: Layout, recipe: Recipe, blocked: Sequence[str], *, complete: bool
) -> Layout:
    """Moves words that form a blocked one, and then those that spell a hidden one again."""
    if recipe.rules.straight:
        rounds = min(_CLASSIC_ROUNDS, _CLASSIC_CELLS_TO_SEARCH // placer.size)
    else:
        rounds = min(TIDYING_ROUNDS, _CELLS_TO_SEARCH // placer.size)
    tidying = min(rounds, TIDYING_ROUNDS) if recipe.quick else TIDYING_ROUNDS
    layout = tidied(placer, layout, blocked, tidying)
    if recipe.rules.straight:
        return separated(placer, layout, blocked, rounds if recipe.quick else _CLASSIC_ROUNDS)
    # In a snake grid that is too full for the list, a move only trades one second path for another.
    return separated(placer, layout, blocked, rounds) if complete else layout
