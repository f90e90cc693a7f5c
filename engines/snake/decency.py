"""Keeping blocked words out of a grid: by moving words, and by the choice of filler."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from random import Random
from string import ascii_uppercase, digits

from engines.snake.chance import below, pick
from engines.snake.lattice import Lattice, Path, each
from engines.snake.layout import Layout
from engines.snake.placing import Placer
from engines.snake.spelling import every_spelling
from engines.snake.tracing import Letters
from wordlists.lexicon import lexicon

SHORTEST_BLOCKED = 4
"""Shorter words turn up in almost any grid, and nobody notices them."""

_TIDYING_ROUNDS = 12
# A list of very few letters may leave a cell no decent one. No blocked word has a digit.
_REDRAWS = 30
_SPARE_LETTERS = ascii_uppercase + digits


@cache
def blocked_words(*languages: str) -> list[str]:
    """What these languages block, sorted and spelt for a grid."""
    spellings = every_spelling(word for code in languages for word in lexicon(code).blocked)
    return [word for word in spellings if len(word) >= SHORTEST_BLOCKED]


def holds_blocked(word: str, blocked: Sequence[str]) -> bool:
    """Whether a blocked word lies along this one, as RAPE does in GRAPE."""
    return any(bad in word or bad in word[::-1] for bad in blocked)


def tidied(placer: Placer, layout: Layout, blocked: Sequence[str]) -> Layout:
    """The same words, moved about so that together they form fewer blocked words."""
    formed = _avoidable(placer.lattice, layout, blocked)
    for _ in range(_TIDYING_ROUNDS):
        if not formed:
            break
        trial = Layout(placer.size, layout.paths)
        for path in formed:
            if culprits := trial.words_at(path):
                _move(placer, trial, pick(placer.rng, culprits))
        if len(still := _avoidable(placer.lattice, trial, blocked)) <= len(formed):
            layout, formed = trial, still
    return layout


def _avoidable(lattice: Lattice, layout: Layout, blocked: Sequence[str]) -> list[Path]:
    return chance_meetings(Letters(lattice, layout.letters), layout.paths, blocked)


def chance_meetings(grid: Letters, words: Iterable[str], blocked: Sequence[str]) -> list[Path]:
    """The paths of blocked words, but for those along one word, which no layout avoids."""
    own = " ".join(words)
    return [path for bad, path in grid.hidden(blocked).items() if not holds_blocked(own, [bad])]


def _move(placer: Placer, layout: Layout, word: str) -> None:
    path = layout.remove(word)
    if not placer.place(layout, word, sharing=below(placer.rng, len(word))):
        layout.add(word, path)


def filled(lattice: Lattice, layout: Layout, pool: str, blocked: Sequence[str], rng: Random) -> str:
    """Every cell's letter. Filler is drawn from `pool`, and is part of no blocked word."""
    letters, redraws = list(layout.letters), Counter[int]()
    grid = Letters(lattice, letters)
    fresh = layout.empty
    while fresh:
        for cell in each(fresh):
            letters[cell] = pick(rng, pool if redraws[cell] < _REDRAWS else _SPARE_LETTERS)
            grid.cells[letters[cell]] |= 1 << cell
            redraws[cell] += 1
        struck: set[int] = set()
        for word in list(grid.suspects(blocked)):
            # Any path that is new since the last round runs through a fresh cell.
            while paths := list(grid.paths_through(word, fresh)):
                for path in filter(struck.isdisjoint, paths):
                    cell = pick(rng, [cell for cell in path if fresh >> cell & 1])
                    grid.cells[letters[cell]] ^= 1 << cell
                    struck.add(cell)
        fresh = sum(1 << cell for cell in struck)
    return "".join(letters)
