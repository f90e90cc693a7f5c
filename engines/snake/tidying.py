"""Keeping a grid clean: words are moved, and filler is chosen, so that no blocked word lies in it
and no hidden word lies in it twice.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from random import Random
from string import ascii_uppercase, digits

from engines.snake.grid import Cells, Lattice, Path, Puzzle, cells_of, each
from engines.snake.placing import Layout, Placer, below, pick, shuffled
from engines.snake.tracing import Letters, TooTangledError
from wordlists.languages import LANGUAGES

# Each round of redrawing filler looks for every word again, so a longer list gets fewer draws.
_LETTERS_TO_CHECK = 8_000
_MOST_DRAWS = 12


def holds_blocked(word: str, blocked: Sequence[str]) -> bool:
    """Whether a blocked word lies along this one, as RAPE does in GRAPE."""
    return any(bad in word or bad in word[::-1] for bad in blocked)


def tidied(
    placer: Placer, layout: Layout, blocked: Sequence[str], rounds: int, *, repeats: bool
) -> Layout:
    """The same words, moved about so that they form fewer blocked words, and fewer `repeats`."""

    def faults(layout: Layout) -> tuple[list[Path], list[Path]]:
        rude = chance_meetings(Letters(placer.lattice, layout.letters), layout.paths, blocked)
        return rude, avoidable_repeats(placer.lattice, layout) if repeats else []

    rude, twice = faults(layout) if rounds else ([], [])
    batch = len(rude + twice)
    for _ in range(rounds):
        if not (rude or twice):
            break
        trial = Layout(placer.size, layout.paths)
        for path in [*rude, *shuffled(placer.rng, twice)][:batch]:
            if culprits := trial.words_at(path):
                word = pick(placer.rng, culprits)
                old = trial.remove(word)
                if not placer.place(trial, word, sharing=below(placer.rng, 2)):
                    trial.add(word, old)
        still_rude, still_twice = faults(trial)
        if (len(still_rude), len(still_twice)) <= (len(rude), len(twice)):
            layout, rude, twice = trial, still_rude, still_twice
            batch = len(rude + twice)
        else:
            batch = (batch + 1) // 2
    return layout


def chance_meetings(grid: Letters, words: Iterable[str], blocked: Sequence[str]) -> list[Path]:
    """The paths of blocked words, but for those along one word, which no layout avoids."""
    own = " ".join(words)
    return [path for bad, path in grid.hidden(blocked).items() if not holds_blocked(own, [bad])]


def lying_twice(puzzle: Puzzle) -> list[str]:
    """The hidden words that can also be traced through a cell which the key does not give them."""
    grid = Letters.of(puzzle)
    return [word for word, path in puzzle.paths.items() if _elsewhere(grid, word, cells_of(path))]


def avoidable_repeats(lattice: Lattice, layout: Layout) -> list[Path]:
    """A second path of each word that has one, but for those that lie along a longer word."""
    grid, text = Letters(lattice, layout.letters), " ".join(layout.paths)
    paths = (_elsewhere(grid, word, _own(word, layout.paths, text)) for word in layout.paths)
    return list(filter(None, paths))


def thinned(lattice: Lattice, layout: Layout, words: Sequence[str]) -> Layout:
    """Without the words that spell another again. Of several to blame, the last in `words` goes."""
    layout = Layout(lattice.size, layout.paths)
    while repeats := avoidable_repeats(lattice, layout):
        for path in repeats:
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
    alphabets = [ascii_uppercase, *(each.upper(each.alphabet) for each in LANGUAGES.values())]
    nearest = max(alphabets, key=lambda alphabet: len(set(alphabet) & set(pool)))
    by_rarity = "".join(sorted(nearest, key=pool.count))
    half = len(by_rarity) // 2
    return [by_rarity[:half], by_rarity[half:], digits]
