"""A figure as PNG or SVG, and the chat game's picture of its grid and clues."""

import base64
import io
import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle
from typing import Any

from fontTools import subset
from fontTools.ttLib import TTFont
from markupsafe import escape
from PIL import Image, ImageDraw, ImageOps

from bot.pictures import canvas
from bot.pictures.canvas import Point
from bot.pictures.snake.figure import (
    COLOURS,
    INK,
    NIGHT,
    Figure,
    Label,
    Line,
    Polygon,
    Shape,
    Tile,
    grid_figure,
)
from engines.snake.grid import Puzzle

_OVERSAMPLING = 2
_BAND = 940
"""Rows of pixels that are oversampled at a time, so that a large grid takes little memory."""
_CELL = 48
_ANCHORS = {"middle": "ms", "start": "ls"}
_WEIGHTS = {False: 400, True: 700}

_WIDTH = 960
_MARGIN = 44
_HEADER = 140
_GRID = _WIDTH - 24
_CLUE_HEIGHT, _GAP = 68, 12
_CLUE_WIDTH = (_WIDTH - 2 * _MARGIN - _GAP) // 2
_SLOT = 38


def png(figure: Figure) -> bytes:
    cell = round(min(96, max(24, 2400 / max(figure.width, figure.height))))
    image = Image.new("RGB", (round(figure.width * cell), round(figure.height * cell)), "white")
    paint(image, figure, (0, 0), cell)
    return canvas.png(image)


def paint(image: Image.Image, figure: Figure, corner: tuple[int, int], cell: float) -> None:
    """Draw over what is there, `cell` pixels to a cell. Text goes on top of all else."""
    left, top = corner[0] - figure.box[0] * cell, corner[1] - figure.box[1] * cell
    # Pillow does not smooth the edges of shapes, so they are drawn larger and reduced.
    for at in range(corner[1], corner[1] + math.ceil(figure.height * cell), _BAND):
        band = image.crop((0, at, image.width, at + _BAND))
        large = ImageOps.scale(band, _OVERSAMPLING, Image.Resampling.NEAREST)
        origin = (left * _OVERSAMPLING, (top - at) * _OVERSAMPLING)
        _shapes(ImageDraw.Draw(large), figure, origin, cell * _OVERSAMPLING)
        image.paste(large.reduce(_OVERSAMPLING), (0, at))
    pen = ImageDraw.Draw(image)
    for label in figure.shapes:
        if isinstance(label, Label):
            font = canvas.font(round(label.size * cell), bold=label.bold, text=label.text)
            start = (left + label.at[0] * cell, top + label.baseline * cell)
            pen.text(start, label.text, label.colour, font, _ANCHORS[label.anchor])


def _shapes(pen: ImageDraw.ImageDraw, figure: Figure, origin: Point, scale: float) -> None:
    def pixels(*points: Point) -> list[Point]:
        return [(origin[0] + x * scale, origin[1] + y * scale) for x, y in points]

    for shape in figure.shapes:
        match shape:
            case Tile(box, radius, colour):
                pen.rounded_rectangle(pixels(box[:2], box[2:]), radius * scale, colour)
            case Polygon(points, colour):
                pen.polygon(pixels(*points), colour)
            case Line(points, width, colour):
                pen.line(pixels(*points), colour, round(width * scale))
                for joint in pixels(*points):
                    pen.circle(joint, max(width * scale / 2 - 1, 0), colour)


def svg(figure: Figure) -> bytes:
    left, top = _px(figure.box[0]), _px(figure.box[1])
    size = f'width="{_px(figure.width)}" height="{_px(figure.height)}"'
    labels = [shape for shape in figure.shapes if isinstance(shape, Label)]
    weights = sorted({label.bold for label in labels})
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="{left} {top} {_px(figure.width)} {_px(figure.height)}" '
        'font-family="Inter, DejaVu Sans, Arial, sans-serif" '
        'stroke-linecap="round" stroke-linejoin="round">',
        f"<style>{' '.join(_font_face(labels, bold=bold) for bold in weights)}</style>",
        f'<rect x="{left}" y="{top}" {size} fill="white"/>',
        *map(_element, figure.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _element(shape: Shape) -> str:
    match shape:
        case Tile((left, top, right, bottom), radius, colour):
            return (
                f'<rect x="{_px(left)}" y="{_px(top)}" width="{_px(right - left)}" '
                f'height="{_px(bottom - top)}" rx="{_px(radius)}" fill="{colour}"/>'
            )
        case Polygon(points, colour):
            return f'<polygon points="{_points(points)}" fill="{colour}"/>'
        case Line(points, width, colour):
            return (
                f'<polyline points="{_points(points)}" fill="none" stroke="{colour}" '
                f'stroke-width="{_px(width)}"/>'
            )
        case Label():
            return (
                f'<text x="{_px(shape.at[0])}" y="{_px(shape.baseline)}" fill="{shape.colour}" '
                f'font-size="{_px(shape.size)}" font-weight="{_WEIGHTS[shape.bold]}" '
                f'text-anchor="{shape.anchor}">{escape(shape.text)}</text>'
            )


def _px(cells: float) -> str:
    return f"{round(cells * _CELL, 1):g}"


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_px(x)},{_px(y)}" for x, y in points)


def _font_face(labels: list[Label], *, bold: bool) -> str:
    subsetter = subset.Subsetter(subset.Options(drop_tables=["GSUB", "GPOS", "GDEF", "FFTM"]))
    subsetter.populate(text="".join(label.text for label in labels if label.bold == bold))
    file = io.BytesIO()
    with TTFont(canvas.BOLD if bold else canvas.REGULAR, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
    source = f"url(data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()})"
    return f"@font-face {{ font-family: Inter; font-weight: {_WEIGHTS[bold]}; src: {source} }}"


def board(description: Mapping[str, Any]) -> bytes:
    words = description["words"]
    rows = math.ceil(len(words) / 2)
    clues_top = _HEADER + _GRID + _GAP
    height = clues_top + rows * (_CLUE_HEIGHT + _GAP) + _MARGIN - _GAP
    image = canvas.night_sky(_WIDTH, height)
    _header(image, description)
    _grid(image, description)
    for index, (word, colour) in enumerate(zip(words, cycle(COLOURS), strict=False)):
        column, row = divmod(index, rows)
        left, top = _MARGIN + column * (_CLUE_WIDTH + _GAP), clues_top + row * (_CLUE_HEIGHT + _GAP)
        _clue(image, word, colour, left, top)
    return canvas.png(image)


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
    grid = grid_figure(puzzle, NIGHT, shown)
    paint(image, grid, ((_WIDTH - _GRID) // 2, _HEADER), _GRID / grid.width)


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
