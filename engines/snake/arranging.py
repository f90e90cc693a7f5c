"""Which words go into the grid: the earliest of the list, or as many as can be."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engines.snake.chance import below, pick, shuffled
from engines.snake.layout import Layout
from engines.snake.placing import Placer
from engines.snake.quick_placing import QuickPlacer
from engines.snake.rules import MAX_WORD_LENGTH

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


def in_order(placer: Placer, words: Sequence[str], effort: int) -> Layout:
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


def longest_first(placer: QuickPlacer, words: Sequence[str]) -> Layout:
    """One pass, which ends at the first word that finds no room."""
    layout = Layout(placer.size)
    for word in sorted(words, key=len, reverse=True):
        if not placer.place(layout, word):
            break
    return layout


def _sharing_by_pass(placer: Placer, words: Sequence[str], effort: int) -> Iterator[int]:
    """Words spread out where there is room, since the tightest paths make one clump of them."""
    if sum(map(len, words)) <= placer.size:
        yield from (1, 2, 4) if placer.leaning.is_neutral else (0, 1)
    stop = placer.steps + effort * _ORDERED_STEPS
    for _ in range(effort * _MOST_PASSES):
        # The tightest path leaves next to no choice of direction, which would undo any leaning.
        yield MAX_WORD_LENGTH if placer.leaning.is_neutral else 3
        if placer.steps >= stop:
            return


def _priority(layout: Layout, words: Sequence[str]) -> tuple[int, int]:
    unbroken = list(takewhile(layout.paths.__contains__, words))
    return len(unbroken), layout.letter_count


def packed(placer: Placer, words: Sequence[str], effort: int) -> Layout:
    """Simulated annealing: lift the words at one spot, put in what fits, and keep or undo that."""
    layout = in_order(placer, words, effort=1)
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
