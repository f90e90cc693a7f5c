"""Words that lie in a grid more than once, and moving words so that they do not."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice, takewhile

from engines.snake.chance import below, pick, shuffled
from engines.snake.decency import chance_meetings
from engines.snake.lattice import Cells, Lattice, Path, cells_of
from engines.snake.layout import Layout
from engines.snake.placing import Placer
from engines.snake.puzzle import Puzzle
from engines.snake.tracing import Letters, TooTangledError

_OFFERS = 8


def lying_twice(puzzle: Puzzle) -> list[str]:
    """The hidden words that can also be traced through a cell which the key does not give them."""
    grid = Letters.of(puzzle)
    return [word for word, path in puzzle.paths.items() if _elsewhere(grid, word, cells_of(path))]


def avoidable_repeats(lattice: Lattice, layout: Layout) -> dict[str, Path]:
    """A second path of each word that has one, but for those that lie along a longer word."""
    grid, text = Letters(lattice, layout.letters), " ".join(layout.paths)
    paths = {word: _elsewhere(grid, word, _own(word, layout.paths, text)) for word in layout.paths}
    return {word: path for word, path in paths.items() if path}


def separated(placer: Placer, layout: Layout, blocked: Sequence[str], rounds: int) -> Layout:
    """The same words, moved so that fewer lie twice, and no more blocked words are formed."""

    def rudeness(layout: Layout) -> int:
        return len(chance_meetings(Letters(placer.lattice, layout.letters), layout.paths, blocked))

    if not rounds or not (repeats := avoidable_repeats(placer.lattice, layout)):
        return layout
    rude, batch = rudeness(layout), len(repeats)
    for _ in range(rounds):
        trial = Layout(placer.size, layout.paths)
        for path in shuffled(placer.rng, repeats.values())[:batch]:
            if culprits := trial.words_at(path):
                _move(placer, trial, pick(placer.rng, culprits))
        still = avoidable_repeats(placer.lattice, trial)
        if len(still) <= len(repeats) and (ruder := rudeness(trial)) <= rude:
            layout, repeats, rude, batch = trial, still, ruder, len(still)
        else:
            batch = (batch + 1) // 2
        if not repeats:
            break
    return layout


def thinned(lattice: Lattice, layout: Layout, words: Sequence[str]) -> Layout:
    """Without the words that spell another again. Of several to blame, the last in `words` goes."""
    layout = Layout(lattice.size, layout.paths)
    while repeats := avoidable_repeats(lattice, layout):
        for path in repeats.values():
            if all(layout.letters[cell] for cell in path):
                layout.remove(max(layout.words_at(path), key=words.index))
    return layout


def _elsewhere(grid: Letters, word: str, own: Cells) -> Path | None:
    with suppress(TooTangledError):
        return grid.path_beyond(word, own)
    return None


def _own(word: str, paths: Mapping[str, Path], text: str) -> Cells:
    """The word's cells, and those of any word that holds it, as CATTLE holds CAT."""
    if text.count(word) == 1 and word[::-1] not in text:
        return cells_of(paths[word])
    holders = (path for other, path in paths.items() if word in other or word[::-1] in other)
    return cells_of(cell for path in holders for cell in path)


def _move(placer: Placer, layout: Layout, word: str) -> None:
    """In a classic grid, to the one of several places that spells the fewest other words."""
    straight = placer.lattice.rules.straight
    words, offers = list(layout.paths), []
    old = layout.remove(word)
    for _ in range(_OFFERS if straight else 1):
        empty = layout.empty
        if not placer.place(layout, word, sharing=below(placer.rng, 2)):
            break
        new = [cell for cell in layout.paths[word] if empty >> cell & 1]
        others = _spelt_through(placer.lattice, layout, new, words) - len(new) if straight else 0
        offers.append((others, layout.remove(word)))
        if others <= 0:
            break
    layout.add(word, min(offers, key=lambda offer: offer[0])[1] if offers else old)


def _spelt_through(lattice: Lattice, layout: Layout, cells: Iterable[int], words: list[str]) -> int:
    """How often a word runs straight through one of the cells."""
    reach, lines = max(map(len, words)) - 1, []
    for cell in cells:
        rays = {
            way: "".join(
                takewhile(bool, (layout.letters[c] for c in islice(lattice.ray(cell, way), reach)))
            )
            for way in lattice.rules.directions
        }
        lines += [(rays[-x, -y][::-1], layout.letters[cell], rays[x, y]) for x, y in rays]
    whole = " ".join(map("".join, lines))
    broken = " ".join(f"{behind} {ahead}" for behind, _, ahead in lines)
    return sum(whole.count(word) - broken.count(word) for word in words if word in whole)
