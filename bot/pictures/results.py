"""Pictures of how a game went: the coach's analysis of a Wordle, and a game night's podium."""

import math
from typing import Any

from PIL import Image

from bot.pictures import canvas
from bot.pictures.canvas import MIST, MOON, STARLIGHT, fitted_text
from engines import wordle
from engines.solver import TOP

_MARGIN, _GAP, _PADDING = 36, 16, 24
_HEADER = 190
_CARD_WIDTH, _CARD_HEIGHT = 888, 164
_ROW_WIDTH, _TILE_GAP, _LARGEST_TILE = 470, 8, 76
_METER_WIDTH = 156
_CARDS_IN_ONE_COLUMN = 12
"""Telegram shrinks a taller picture until it cannot be read."""
_SKILL, _LUCK = "#b9a5ff", MOON

_PODIUM_WIDTH, _PODIUM_HEIGHT, _FLOOR = 1080, 840, 790
_STEP_WIDTH, _STEP_GAP, _NAME_HEIGHT = 316, 16, 56
_NAMES_SHOWN = 3
# By place: the step's column from the middle, its height and its colour.
_STEPS = {1: (0, 380, MOON), 2: (-1, 290, "#c9d0ee"), 3: (1, 220, "#e0a070")}


def analysis(description: dict[str, Any]) -> bytes:
    """All text arrives translated.

    The keys are `title`, `subtitle`, `skill_label`, `luck_label`, `skill`, `luck`, `colour_blind`
    and `rows`, each with `guess`, `tiles`, `left`, `advice`, `skill` and `luck`.
    """
    rows = description["rows"]
    columns = 1 if len(rows) <= _CARDS_IN_ONE_COLUMN else 2
    depth = math.ceil(len(rows) / columns)
    image = canvas.night_sky(
        2 * _MARGIN + columns * (_CARD_WIDTH + _GAP) - _GAP,
        _HEADER + depth * (_CARD_HEIGHT + _GAP) - _GAP + _MARGIN,
    )
    _analysis_header(image, description)
    for number, row in enumerate(rows):
        column, level = divmod(number, depth)
        left = _MARGIN + column * (_CARD_WIDTH + _GAP)
        _card(image, left, _HEADER + level * (_CARD_HEIGHT + _GAP), row, description)
    return canvas.png(image)


def _analysis_header(image: Image.Image, description: dict[str, Any]) -> None:
    left = _MARGIN + _PADDING
    title, subtitle = description["title"], description["subtitle"]
    fitted_text(image, (left, 76), title, 54, STARLIGHT, width=_ROW_WIDTH, bold=True)
    fitted_text(image, (left, 138), subtitle, 32, MIST, width=_ROW_WIDTH)
    for at, key, colour in _meters(image.width - _MARGIN):
        middle = at + _METER_WIDTH / 2
        canvas.centred_text(image, (middle, 76), str(description[key]), 76, colour)
        label = description[f"{key}_label"]
        fitted_text(image, (middle, 138), label, 32, colour, width=_METER_WIDTH, anchor="mm")


def _card(
    image: Image.Image, left: int, top: int, row: dict[str, Any], description: dict[str, Any]
) -> None:
    right = left + _CARD_WIDTH
    canvas.tile(image, (left, top, right, top + _CARD_HEIGHT), canvas.TILE, radius=22)
    middle, footer = top + 22 + _LARGEST_TILE / 2, top + 130
    _tiles(image, left + _PADDING, middle, row, colour_blind=description["colour_blind"])
    for at, key, colour in _meters(right):
        _meter(image, at, middle, row[key], colour)
    start, end, half = (left + _PADDING, footer), (right - _PADDING, footer), _CARD_WIDTH / 2 - 30
    fitted_text(image, start, row["left"], 30, MIST, width=half)
    fitted_text(image, end, row["advice"], 30, STARLIGHT, width=half, anchor="rm")


def _meters(right: int) -> list[tuple[int, str, str]]:
    luck = right - _PADDING - _METER_WIDTH
    return [(luck - _PADDING - _METER_WIDTH, "skill", _SKILL), (luck, "luck", _LUCK)]


def _meter(image: Image.Image, left: int, middle: float, value: int, colour: str) -> None:
    canvas.centred_text(image, (left + _METER_WIDTH / 2, middle - 14), str(value), 42, colour)
    top, bottom = middle + 18, middle + 32
    canvas.tile(image, (left, top, left + _METER_WIDTH, bottom), canvas.NIGHT, radius=7)
    if value:
        filled = max(bottom - top, _METER_WIDTH * value / TOP)
        canvas.tile(image, (left, top, left + filled, bottom), colour, radius=7)


def _tiles(
    image: Image.Image, left: int, middle: float, row: dict[str, Any], *, colour_blind: bool
) -> None:
    colours = {
        wordle.GREEN: canvas.ORANGE if colour_blind else canvas.GREEN,
        wordle.YELLOW: canvas.BLUE if colour_blind else canvas.YELLOW,
        wordle.GREY: canvas.GREY,
    }
    side = min(_LARGEST_TILE, (_ROW_WIDTH + _TILE_GAP) // len(row["guess"]) - _TILE_GAP)
    for place, (letter, tile) in enumerate(zip(row["guess"], row["tiles"], strict=True)):
        at = left + place * (side + _TILE_GAP)
        box = (at, middle - side / 2, at + side, middle + side / 2)
        canvas.tile(image, box, colours[tile], radius=side / 7)
        ink = STARLIGHT if tile == wordle.GREY else canvas.NIGHT
        canvas.centred_text(image, (at + side / 2, middle), letter, side * 3 // 5, ink)


def podium(description: dict[str, Any]) -> bytes:
    """The keys are `title` and `steps`, each with its `place`, `points` and `names`."""
    image = canvas.night_sky(_PODIUM_WIDTH, _PODIUM_HEIGHT)
    title = description["title"]
    fitted_text(image, (60, 100), title, 76, STARLIGHT, width=800, bold=True)
    canvas.crescent(image, (_PODIUM_WIDTH - 184, 42), 124)
    for place in _STEPS:  # A tie, or a night of two, leaves a step empty.
        canvas.tile(image, _step_box(place), canvas.TILE, radius=24)
    for step in description["steps"]:
        _step(image, step["place"], step["points"], step["names"])
    canvas.tile(image, (30, _FLOOR - 14, _PODIUM_WIDTH - 30, _FLOOR + 14), canvas.TILE, radius=14)
    return canvas.png(image)


def _step_box(place: int) -> canvas.Box:
    column, height, _colour = _STEPS[place]
    middle = _PODIUM_WIDTH / 2 + column * (_STEP_WIDTH + _STEP_GAP)
    return (middle - _STEP_WIDTH / 2, _FLOOR - height, middle + _STEP_WIDTH / 2, _FLOOR + 10)


def _step(image: Image.Image, place: int, points: int, names: list[str]) -> None:
    left, top, right, _bottom = box = _step_box(place)
    middle = (left + right) / 2
    canvas.tile(image, box, _STEPS[place][2], radius=24)
    canvas.centred_text(image, (middle, top + 76), str(place), 110, canvas.NIGHT)
    canvas.centred_text(image, (middle, top + 160), f"★ {points}", 44, canvas.DUSK)
    shown = [canvas.drawable(name) or "★" for name in names]
    if len(shown) > _NAMES_SHOWN:
        shown[_NAMES_SHOWN - 1 :] = [f"+{len(shown) - _NAMES_SHOWN + 1}"]
    for row, name in enumerate(reversed(shown)):
        at = (middle, top - 42 - row * _NAME_HEIGHT)
        fitted_text(image, at, name, 50, STARLIGHT, width=_STEP_WIDTH - 8, bold=True, anchor="mm")
