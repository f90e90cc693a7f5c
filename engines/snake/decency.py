"""Keeping blocked words out of a grid: by moving words. The filler keeps clear of them too."""

from collections.abc import Iterable, Sequence
from functools import cache

from engines.snake.chance import below, pick
from engines.snake.filler import filled as filled
from engines.snake.lattice import Lattice, Path
from engines.snake.layout import Layout
from engines.snake.placing import Placer
from engines.snake.spelling import every_spelling
from engines.snake.tracing import Letters
from wordlists.lexicon import lexicon

SHORTEST_BLOCKED = 4
"""Shorter words turn up in almost any grid, and nobody notices them."""

TIDYING_ROUNDS = 12


@cache
def blocked_words(*languages: str) -> list[str]:
    """What these languages block, sorted and spelt for a grid."""
    spellings = every_spelling(word for code in languages for word in lexicon(code).blocked)
    return [word for word in spellings if len(word) >= SHORTEST_BLOCKED]


def holds_blocked(word: str, blocked: Sequence[str]) -> bool:
    """Whether a blocked word lies along this one, as RAPE does in GRAPE."""
    return any(bad in word or bad in word[::-1] for bad in blocked)


def tidied(
    placer: Placer, layout: Layout, blocked: Sequence[str], rounds: int = TIDYING_ROUNDS
) -> Layout:
    """The same words, moved about so that together they form fewer blocked words."""
    formed = _avoidable(placer.lattice, layout, blocked) if rounds else []
    for _ in range(rounds):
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
