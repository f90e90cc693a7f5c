"""The chat game's picture: the grid under the night sky, above a clue for each word."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from typing import Any

from PIL import Image

from bot.pictures import canvas
from bot.pictures.snake.figure import COLOURS, INK, NIGHT, grid_figure
from bot.pictures.snake.raster import paint
from bot.pictures.snake.shapes import Figure
from engines.snake.puzzle import Puzzle
from engines.snake.rules import Rules

_WIDTH = 960
_MARGIN = 44
_HEADER = 140
_GRID = _WIDTH - 24
_CLUE_HEIGHT, _GAP = 68, 12
_CLUE_WIDTH = (_WIDTH - 2 * _MARGIN - _GAP) // 2
_SLOT = 38


def draw(description: Mapping[str, Any]) -> bytes:
    words = description["words"]
    rows = math.ceil(len(words) / 2)
    clues_top = _HEADER + _GRID + _GAP
    height, grid = (
        clues_top + rows * (_CLUE_HEIGHT + _GAP) + _MARGIN - _GAP,
        description["puzzle"]["grid"],
    )
    image = _backdrop(height, len(grid[0]), len(grid)).copy()
    _header(image, description)
    _grid(image, description)
    for index, (word, colour) in enumerate(zip(words, cycle(COLOURS), strict=False)):
        column, row = divmod(index, rows)
        left, top = _MARGIN + column * (_CLUE_WIDTH + _GAP), clues_top + row * (_CLUE_HEIGHT + _GAP)
        _clue(image, word, colour, left, top)
    return canvas.png(image)


@lru_cache(maxsize=1)
def _backdrop(height: int, columns: int, rows: int) -> Image.Image:
    """The sky and the empty cells. Only one is kept, since it takes 6 MB."""
    image = canvas.night_sky(_WIDTH, height)
    _paint(image, grid_figure(Puzzle((" " * columns,) * rows, Rules()), NIGHT, {}))
    return image


def _paint(image: Image.Image, grid: Figure) -> None:
    paint(image, grid, ((_WIDTH - _GRID) // 2, _HEADER), _GRID / grid.width)


def _header(image: Image.Image, description: Mapping[str, Any]) -> None:
    room = _WIDTH - 2 * _MARGIN
    title, progress, rule = (description[part] for part in ("title", "progress", "rule"))
    canvas.fitted_text(
        image, (_MARGIN, 60), title, 52, canvas.STARLIGHT, width=room - 200, bold=True
    )
    canvas.fitted_text(
        image, (_WIDTH - _MARGIN, 60), progress, 52, canvas.MOON, width=190, bold=True, anchor="rm"
    )
    canvas.fitted_text(image, (_MARGIN, 116), rule, 32, canvas.MIST, width=room)


def _grid(image: Image.Image, description: Mapping[str, Any]) -> None:
    # By number, since two hinted words may show the same letters.
    paths = {str(n): tuple(word["path"]) for n, word in enumerate(description["words"])}
    shown = {n: colour for n, colour in zip(paths, cycle(COLOURS), strict=False) if paths[n]}
    puzzle = replace(Puzzle.from_data(description["puzzle"]), paths=paths)
    _paint(image, grid_figure(puzzle, NIGHT, shown, cells=False))


def _clue(image: Image.Image, word: Mapping[str, Any], colour: str, left: int, top: int) -> None:
    box = (left, top, left + _CLUE_WIDTH, top + _CLUE_HEIGHT)
    found, letters, middle = word["found"], word["letters"], top + _CLUE_HEIGHT / 2
    canvas.tile(image, box, colour if found else canvas.NIGHT, radius=20)
    if word["path"] and not found:
        canvas.tile(image, box, colour, radius=20, outline=3)
    ink = INK if found else colour if word["path"] else canvas.STARLIGHT
    for index, letter in enumerate(letters):
        x = left + 16 + (index + 0.5) * _SLOT
        if letter == "_":
            canvas.tile(image, (x - 13, middle + 10, x + 13, middle + 14), canvas.MIST, radius=2)
        else:
            canvas.centred_text(image, (x, middle), letter, 38, ink)
    note = word["finder"] if found else str(len(letters))
    room = _CLUE_WIDTH - 48 - len(letters) * _SLOT
    at = (left + _CLUE_WIDTH - 20, middle)
    canvas.fitted_text(image, at, note, 30, INK if found else canvas.MIST, width=room, anchor="rm")
