"""A printed puzzle's list with clues in place of words, and the key that goes with it."""

import textwrap
from collections.abc import Mapping
from dataclasses import replace

from bot.pictures import canvas
from bot.pictures.snake.figure import WHITE, Entry, key_entries
from engines.snake.puzzle import Puzzle

_LINE = 80


def clue_entries(puzzle: Puzzle, clues: Mapping[str, str]) -> list[Entry]:
    """Numbered, each with its word's length. A long clue takes several lines."""
    entries = []
    for number, word in enumerate(puzzle.paths, 1):
        clue = clues.get(word, "")
        clue = clue.translate(dict.fromkeys(map(ord, canvas.undrawable(clue)))).strip()
        text = f"{number}. {clue} ({len(word)})" if clue else f"{number}. {word}"
        first, *rest = textwrap.wrap(" ".join(text.split()), _LINE)
        # A white bullet is none to the eye.
        entries += [Entry(first), *(Entry(line, WHITE) for line in rest)]
    return entries


def numbered_routes(puzzle: Puzzle) -> list[Entry]:
    routes = {entry.word: entry for entry in key_entries(puzzle)}
    return [replace(routes[w], word=f"{n}. {w}") for n, w in enumerate(puzzle.paths, 1)]
