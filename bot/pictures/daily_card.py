"""The card of a daily post: the game's emblem, the puzzle's number, and how the last one went."""

from datetime import date
from itertools import pairwise
from typing import Any

from babel.dates import format_skeleton
from PIL import Image

from bot.pictures import canvas, chart

_WIDTH, _HEIGHT, _CHART_HEIGHT, _MARGIN = 1280, 640, 400, 72
_CELL, _GAP = 92, 12
_STEP = _CELL + _GAP
_EMBLEM = (_WIDTH - _MARGIN - 5 * _STEP + _GAP, (_HEIGHT - 4 * _STEP + _GAP) // 2)
_PEGS = ("#f2615c", "#f59b42", canvas.MOON, canvas.GREEN, canvas.BLUE, "#a884f3")


def draw(description: dict[str, Any]) -> bytes:
    """The keys are `game`, `language`, `number`, `date` (ISO), the translated `title` and
    `kicker`, and perhaps `chart`, with `title`, `unit` and `bars` (pairs of label and count).
    """
    results = description.get("chart")
    image = canvas.night_sky(_WIDTH, _HEIGHT + _CHART_HEIGHT * bool(results))
    _EMBLEMS.get(description["game"], _moon)(image)
    day = date.fromisoformat(description["date"])
    texts = (
        (description["kicker"].upper(), 140, 36, canvas.MIST, True),
        (description["title"], 240, 112, canvas.STARLIGHT, True),
        (f"#{description['number']}", 376, 132, canvas.MOON, True),
        (
            format_skeleton("yMMMMd", day, locale=description["language"]),
            500,
            44,
            canvas.MIST,
            False,
        ),
    )
    room = _EMBLEM[0] - _MARGIN - 40
    for text, line, size, colour, bold in texts:
        canvas.fitted_text(image, (_MARGIN, line), text, size, colour, width=room, bold=bold)
    if results:
        _results(image, results)
    return canvas.png(image)


def _results(image: Image.Image, results: dict[str, Any]) -> None:
    top, left, right = _HEIGHT - 40, _MARGIN + 36, _WIDTH - _MARGIN - 36
    bottom = image.height - 56
    canvas.tile(image, (_MARGIN, top, _WIDTH - _MARGIN, bottom), canvas.TILE, radius=32)
    line = top + 56
    canvas.fitted_text(
        image, (left, line), results["title"], 42, canvas.STARLIGHT, width=760, bold=True
    )
    canvas.fitted_text(
        image, (right, line), results["unit"], 36, canvas.MIST, width=260, anchor="rm"
    )
    chart.bars(image, (left, top + 110, right, bottom - 80), results["bars"], canvas.MOON, 36)


def _cell(column: float, row: float, inset: float = 0) -> canvas.Box:
    left, top = _EMBLEM[0] + column * _STEP, _EMBLEM[1] + row * _STEP
    return left + inset, top + inset, left + _CELL - inset, top + _CELL - inset


def _ask(image: Image.Image, column: int, row: int, colour: str = canvas.STARLIGHT) -> None:
    left, top, right, bottom = _cell(column, row)
    canvas.centred_text(image, ((left + right) / 2, (top + bottom) / 2), "?", 54, colour)


def _tiles(image: Image.Image) -> None:
    colours = {".": canvas.GREY, "y": canvas.YELLOW, "g": canvas.GREEN}
    for row, marks in enumerate((".y..y", "yg.y.", ".gg.g", "ggggg")):
        for column, mark in enumerate(marks):
            canvas.tile(image, _cell(column, row), colours[mark], radius=16)
    for column in range(5):
        _ask(image, column, 3)


def _pegs(image: Image.Image) -> None:
    for row, (code, hits) in enumerate((("0123", "wb"), ("4103", "wbb"), ("4530", "wwb"))):
        for column, colour in enumerate(code):
            canvas.tile(image, _cell(column, row, 6), _PEGS[int(colour)], radius=_CELL)
        canvas.tile(image, _cell(4, row), canvas.GREY, radius=20)
        for place, hit in enumerate(hits):
            spot = _cell(3.81 + place % 2 * 0.38, row - 0.19 + place // 2 * 0.38, 32)
            canvas.tile(image, spot, canvas.NIGHT if hit == "b" else canvas.STARLIGHT, radius=20)
    for column in range(4):
        canvas.tile(image, _cell(column, 3, 6), canvas.MIST, radius=_CELL, outline=5)
        _ask(image, column, 3)


def _snake(image: Image.Image) -> None:
    for row in range(4):
        for column in range(5):
            canvas.tile(image, _cell(column, row), canvas.TILE, radius=16)
    turns = ((0, 3), (0, 1), (2, 1), (2, 3), (4, 3), (4, 0), (3, 0))
    for one, other in pairwise(turns):
        first, last = sorted((one, other))
        body = (*_cell(*first, 12)[:2], *_cell(*last, 12)[2:])
        canvas.tile(image, body, canvas.GREEN, radius=_CELL / 2 - 12)
    for column, row in turns[:-1]:
        _ask(image, column, row)
    for side in (-0.13, 0.13):
        canvas.tile(image, _cell(3, side, 36), canvas.STARLIGHT, radius=_CELL)
        canvas.tile(image, _cell(2.97, side, 41), canvas.NIGHT, radius=_CELL)


def _moon(image: Image.Image) -> None:
    canvas.crescent(image, (_EMBLEM[0] + _STEP, _EMBLEM[1] + _STEP // 2), 3 * _STEP)


_EMBLEMS = {"wordle": _tiles, "mastermind": _pegs, "snake": _snake}
