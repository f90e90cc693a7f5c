"""The letters of the cells that no word uses."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from string import ascii_uppercase, digits

from engines.snake.chance import pick
from engines.snake.lattice import Lattice, each
from engines.snake.layout import Layout
from engines.snake.tracing import Letters
from wordlists.language import capitals
from wordlists.languages import LANGUAGES

# Each round of redrawing looks for every word again, so a longer list gets fewer draws from `pool`.
_LETTERS_TO_CHECK = 8_000
_MOST_DRAWS = 12


def filled(lattice: Lattice, layout: Layout, pool: str, blocked: Sequence[str], rng: Random) -> str:
    """Every cell's letter. Filler is part of no blocked word, and of no path of a hidden one.

    It is drawn from `pool`, and where that will not do, from the rest of the alphabet.
    """
    letters, refused = list(layout.letters), defaultdict[int, str](str)
    grid, spares = Letters(lattice, letters), _spare_letters(pool)
    draws = min(1 + _LETTERS_TO_CHECK // (1 + layout.letter_count), _MOST_DRAWS)
    fresh = layout.empty
    while fresh:
        for cell in each(fresh):
            sources = [pool, *spares] if len(refused[cell]) < draws else spares
            # A list may use up every letter and digit, and then a cell keeps the last one drawn.
            if letter := _drawn(sources, refused[cell], rng):
                letters[cell] = letter
            else:
                fresh ^= 1 << cell
            grid.cells[letters[cell]] |= 1 << cell
        # Any path that is new since the last round runs through a fresh cell.
        struck = 0
        for word in [*grid.suspects(blocked), *layout.paths]:
            struck |= grid.strike(word, fresh)
        for cell in each(struck):
            refused[cell] += letters[cell]
        fresh = struck
    return "".join(letters)


def _drawn(sources: Sequence[str], refused: str, rng: Random) -> str:
    for source in sources:
        for letter in refused:
            source = source.replace(letter, "")
        if source:
            return pick(rng, source)
    return ""


def _spare_letters(pool: str) -> list[str]:
    """The list's alphabet, its rarer half first, and then digits, which no blocked word has."""
    alphabets = [ascii_uppercase, *(capitals(language.alphabet) for language in LANGUAGES.values())]
    nearest = max(alphabets, key=lambda alphabet: len(set(alphabet) & set(pool)))
    by_rarity = "".join(sorted(nearest, key=pool.count))
    half = len(by_rarity) // 2
    return [by_rarity[:half], by_rarity[half:], digits]
