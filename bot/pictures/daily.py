"""The pictures of daily puzzles: a post's card, and a subscription's report on its last days."""

from datetime import date
from typing import Any

from babel.dates import format_skeleton
from PIL import Image

from bot.pictures import canvas
from bot.pictures.canvas import MIST, MOON, STARLIGHT, fitted_text

_WIDTH, _HEIGHT, _CHART_HEIGHT, _MARGIN = 1280, 640, 400, 72
_CELL, _GAP = 92, 12
_STEP = _CELL + _GAP
_EMBLEM = (_WIDTH - _MARGIN - 5 * _STEP + _GAP, (_HEIGHT - 4 * _STEP + _GAP) // 2)
_PEGS = ("#f2615c", "#f59b42", MOON, canvas.GREEN, canvas.BLUE, "#a884f3")

_REPORT_WIDTH, _REPORT_HEIGHT, _REPORT_MARGIN = 1280, 1120, 56
_LEFT, _RIGHT, _DAY_GAP = 190, _REPORT_WIDTH - _REPORT_MARGIN - 44, 8
_PLAYERS, _SOLVED = (270, 600), (810, 970)
"""The top and the floor of each row of bars."""


def card(description: dict[str, Any]) -> bytes:
    """The keys are `game`, `language`, `number`, `date` (ISO), the translated `title` and
    `kicker`, perhaps the word's `length`, and perhaps `chart`, with
    `title`, `unit` and `bars` (pairs of label and count).
    """
    results = description.get("chart")
    image = canvas.night_sky(_WIDTH, _HEIGHT + _CHART_HEIGHT * bool(results))
    if description["game"] == "wordle":
        _tiles(image, description.get("length", 5))
    else:
        {"mastermind": _pegs, "snake": _snake}.get(description["game"], _moon)(image)
    day = format_skeleton(
        "yMMMMd", date.fromisoformat(description["date"]), locale=description["language"]
    )
    texts = (
        (description["kicker"].upper(), 140, 36, MIST, True),
        (description["title"], 240, 112, STARLIGHT, True),
        (f"#{description['number']}", 376, 132, MOON, True),
        (day, 500, 44, MIST, False),
    )
    room = _EMBLEM[0] - _MARGIN - 40
    for text, line, size, colour, bold in texts:
        fitted_text(image, (_MARGIN, line), text, size, colour, width=room, bold=bold)
    if results:
        _results(image, results)
    return canvas.png(image)


def _results(image: Image.Image, results: dict[str, Any]) -> None:
    top, left, right = _HEIGHT - 40, _MARGIN + 36, _WIDTH - _MARGIN - 36
    bottom = image.height - 56
    canvas.tile(image, (_MARGIN, top, _WIDTH - _MARGIN, bottom), canvas.TILE, radius=32)
    line = top + 56
    fitted_text(image, (left, line), results["title"], 42, STARLIGHT, width=760, bold=True)
    fitted_text(image, (right, line), results["unit"], 36, MIST, width=260, anchor="rm")
    canvas.bars(image, (left, top + 110, right, bottom - 80), results["bars"], MOON, 36)


def _cell(column: float, row: float, inset: float = 0) -> canvas.Box:
    left, top = _EMBLEM[0] + column * _STEP, _EMBLEM[1] + row * _STEP
    return left + inset, top + inset, left + _CELL - inset, top + _CELL - inset


def _ask(image: Image.Image, column: int, row: int) -> None:
    canvas.centred_text(image, _cell(column, row, _CELL / 2)[:2], "?", 54, STARLIGHT)


def _tiles(image: Image.Image, length: int) -> None:
    """Four guesses, the last one right, shrunk to the emblem's width if the word is long."""
    colours = {".": canvas.GREY, "y": canvas.YELLOW, "g": canvas.GREEN}
    step = _STEP * min(1, 5 / length)
    side = step * _CELL / _STEP
    for row, marks in enumerate((".y..y", "yg.y.", ".gg.g", "ggggg")):
        for column in range(length):
            left = _WIDTH - _MARGIN - side - (length - 1 - column) * step
            top = _HEIGHT / 2 + (row - 1.5) * step - side / 2
            box = (left, top, left + side, top + side)
            canvas.tile(image, box, colours[marks[column % len(marks)]], radius=side / 6)
            if row == 3:
                middle = (left + side / 2, top + side / 2)
                canvas.centred_text(image, middle, "?", round(side * 0.6), STARLIGHT)


def _pegs(image: Image.Image) -> None:
    for row, (code, hits) in enumerate((("0123", "wb"), ("4103", "wbb"), ("4530", "wwb"))):
        for column, colour in enumerate(code):
            canvas.tile(image, _cell(column, row, 6), _PEGS[int(colour)], radius=_CELL)
        canvas.tile(image, _cell(4, row), canvas.GREY, radius=20)
        for place, hit in enumerate(hits):
            spot = _cell(3.81 + place % 2 * 0.38, row - 0.19 + place // 2 * 0.38, 32)
            canvas.tile(image, spot, canvas.NIGHT if hit == "b" else STARLIGHT, radius=20)
    for column in range(4):
        canvas.tile(image, _cell(column, 3, 6), MIST, radius=_CELL, outline=5)
        _ask(image, column, 3)


def _snake(image: Image.Image) -> None:
    for row in range(4):
        for column in range(5):
            canvas.tile(image, _cell(column, row), canvas.TILE, radius=16)
    turns = ((0, 3), (0, 1), (2, 1), (2, 3), (4, 3), (4, 0), (3, 0))
    canvas.path(image, [_cell(*turn, _CELL / 2)[:2] for turn in turns], canvas.GREEN, _CELL - 24)
    for column, row in turns[:-1]:
        _ask(image, column, row)
    for side in (-0.13, 0.13):
        canvas.tile(image, _cell(3, side, 36), STARLIGHT, radius=_CELL)
        canvas.tile(image, _cell(2.97, side, 41), canvas.NIGHT, radius=_CELL)


def _moon(image: Image.Image) -> None:
    canvas.crescent(image, (_EMBLEM[0] + _STEP, _EMBLEM[1] + _STEP // 2), 3 * _STEP)


def report(description: dict[str, Any]) -> bytes:
    """`days` has each day's label, players, newcomers and solvers. `title`, `players`, `new`,
    `returning` and `solved` are labels."""
    image, days = canvas.night_sky(_REPORT_WIDTH, _REPORT_HEIGHT), description["days"]
    room = _REPORT_WIDTH - 2 * _REPORT_MARGIN
    title = description["title"]
    fitted_text(image, (_REPORT_MARGIN, 84), title, 60, STARLIGHT, width=room, bold=True)
    most = _round_up(max(players for _, players, *_counts in days))
    _panel(image, _PLAYERS, description["players"], [str(most), str(most // 2), "0"], days)
    _panel(image, _SOLVED, description["solved"], ["100%", "50%", "0"], days)
    for left, key, colour in ((660, "returning", canvas.BLUE), (980, "new", MOON)):
        line = _PLAYERS[0] - 66
        canvas.tile(image, (left, line - 14, left + 28, line + 14), colour, radius=7)
        label, width = description[key], 260 if key == "returning" else 170
        fitted_text(image, (left + 40, line), label, 34, MIST, width=width)
    step = (_RIGHT - _LEFT) / len(days)
    for at, (_, players, new, solvers) in enumerate(days):
        if players:
            span = (_LEFT + at * step + _DAY_GAP / 2, _LEFT + (at + 1) * step - _DAY_GAP / 2)
            _bar(image, span, _PLAYERS, players / most, MOON if new else canvas.BLUE)
            _bar(image, span, _PLAYERS, (players - new) / most, canvas.BLUE)
            _bar(image, span, _SOLVED, solvers / players, canvas.GREEN)
    return canvas.png(image)


def _round_up(count: int) -> int:
    """To a round number that has a whole half."""
    step = 2 if count < 20 else 10 ** (len(str(count)) - 1)
    return int(max(-(-count // step), 1) * step)


def _panel(
    image: Image.Image, rows: tuple[int, int], title: str, scale: list[str], days: list[Any]
) -> None:
    top, floor = rows
    box = (_REPORT_MARGIN, top - 120, _REPORT_WIDTH - _REPORT_MARGIN, floor + 70)
    canvas.tile(image, box, canvas.TILE, radius=32)
    at = (_REPORT_MARGIN + 36, top - 66)
    fitted_text(image, at, title, 42, STARLIGHT, width=540, bold=True)
    for place, label in enumerate(scale):
        line = top + (floor - top) * place / (len(scale) - 1)
        canvas.tile(image, (_LEFT, line - 1, _RIGHT, line + 1), canvas.GREY, radius=0)
        fitted_text(image, (_LEFT - 14, line), label, 30, MIST, width=100, anchor="rm")
    step = (_RIGHT - _LEFT) / len(days)
    for day in range(len(days) - 1, -1, -7):
        middle = min(_LEFT + (day + 0.5) * step, _RIGHT - 34)
        canvas.centred_text(image, (middle, floor + 34), days[day][0], 28, MIST, bold=False)


def _bar(
    image: Image.Image, span: tuple[float, float], rows: tuple[int, int], share: float, colour: str
) -> None:
    top, floor = rows
    canvas.tile(image, (span[0], floor - (floor - top) * share, span[1], floor), colour, radius=4)
