"""From a list of words to a puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from engines.snake.arranging import in_order, packed
from engines.snake.decency import filled, tidied
from engines.snake.layout import Layout
from engines.snake.placing import Placer
from engines.snake.puzzle import Puzzle
from engines.snake.rules import MAX_SIDE, Leaning, Rules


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


def generate(words: Sequence[str], recipe: Recipe, blocked: Sequence[str], rng: Random) -> Puzzle:
    """`words` are spelt for the grid, distinct, and at least one; `blocked` are sorted."""
    for attempt in count():
        tries = recipe.max_tries or 10 * recipe.width * recipe.height
        placer = Placer(recipe.width, recipe.height, recipe.rules, recipe.leaning, tries, rng)
        layout = (packed if recipe.pack else in_order)(placer, words, recipe.effort)
        missing = sum(map(len, words)) - layout.letter_count
        if not (recipe.fit and missing) or recipe.width == recipe.height == MAX_SIDE:
            break
        recipe = _enlarged(recipe, missing, attempt)
    return _finished(placer, layout, words, recipe, blocked)


def _enlarged(recipe: Recipe, missing_letters: int, attempt: int) -> Recipe:
    """Room for a third of what is missing, since words overlap; faster if that never suffices."""
    width, height = recipe.width, recipe.height
    area = width * height + max(1, missing_letters // 3, width * height * (attempt - 6) // 20)
    while width * height < area and min(width, height) < MAX_SIDE:
        width, height = (width + 1, height) if width <= height else (width, height + 1)
    return replace(recipe, width=width, height=height)


def _finished(
    placer: Placer, layout: Layout, words: Sequence[str], recipe: Recipe, blocked: Sequence[str]
) -> Puzzle:
    layout = tidied(placer, layout, blocked)
    letters = filled(placer.lattice, layout, "".join(words), blocked, placer.rng)
    rows = tuple(letters[at : at + recipe.width] for at in range(0, len(letters), recipe.width))
    return Puzzle(rows, recipe.rules, {w: layout.paths[w] for w in words if w in layout.paths})
