"""Wordnight's look: its palette, its fonts, and the few strokes that every picture shares."""

import io
import math
import random
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageChops, ImageDraw
from PIL.ImageFont import FreeTypeFont

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

NIGHT = "#0e1330"
DUSK = "#232a5c"
TILE = "#2c3468"
STARLIGHT = "#f4f5ff"
MIST = "#a3abd9"
MOON = "#ffd873"

GREEN = "#4caf62"
YELLOW = "#d9b23c"
GREY = "#4a5072"
# In place of green and yellow, for colour-blind players.
ORANGE = "#f5793a"
BLUE = "#5aa9f0"

_FONTS = Path(__file__).parent / "fonts"
REGULAR = _FONTS / "Inter-Regular.ttf"
BOLD = _FONTS / "Inter-Bold.ttf"
# Inter has Latin, Cyrillic and Greek; this adds Armenian, Georgian, Hebrew, Arabic and more.
FALLBACK = _FONTS / "DejaVuSans.ttf"
CAPITAL_HEIGHT = 0.727
"""As a share of the font's size."""

# Pillow draws shapes without anti-aliasing, so they are drawn this much larger and reduced.
_OVERSAMPLING = 4
_LARGE_TILE = 200
_BAR, _BAR_GAP, _STUB, _COUNT_ROOM = "#6570b8", 14, 8, 40


def font(size: int, *, bold: bool = False, text: str = "") -> FreeTypeFont:
    """The font at `size` pixels. Give the `text` where it may be in any script."""
    return _sized(face_for(text, bold=bold), size)


def face_for(text: str, *, bold: bool) -> Path:
    face = BOLD if bold else REGULAR
    lacking = set(text) - _characters(face)
    return FALLBACK if lacking and lacking & _characters(FALLBACK) else face


def drawable(text: str) -> str:
    """On one line, and without the characters that no bundled font has."""
    missing = undrawable(text)
    return " ".join("".join(c for c in text if c not in missing or c.isspace()).split())


def undrawable(text: str) -> set[str]:
    """The characters that no bundled font has, such as emoji and Chinese."""
    return set(text) - _characters(REGULAR) - _characters(FALLBACK)


def night_sky(width: int, height: int) -> Image.Image:
    """The background of every card: night fading to dusk, with the same faint stars each time."""
    fade = Image.linear_gradient("L").resize((1, height))
    column = Image.composite(
        Image.new("RGB", fade.size, DUSK), Image.new("RGB", fade.size, NIGHT), fade
    )
    sky = column.resize((width, height), Image.Resampling.NEAREST)
    stars = random.Random(0)
    for _ in range(width * height // 14_000):
        x, y, size = stars.random() * width, stars.random() * height, stars.choice((2, 2, 3, 4))
        tile(sky, (x, y, x + size, y + size), stars.choice((GREY, GREY, MIST)), radius=size / 2)
    return sky


def tile(image: Image.Image, box: Box, colour: str, *, radius: float, outline: int = 0) -> None:
    """A rounded rectangle with smooth corners: filled, or only `outline` pixels of its rim."""
    left, top, right, bottom = map(round, box)
    if right > left and bottom > top:
        image.paste(colour, (left, top), _tile_mask(right - left, bottom - top, radius, outline))


def path(image: Image.Image, points: Sequence[Point], colour: str, width: float = 0) -> None:
    """A smooth line with round ends and joints, or without a `width` a filled polygon."""
    left, top = (math.floor(min(axis) - width / 2) for axis in zip(*points, strict=True))
    within = tuple(
        (round((x - left) * _OVERSAMPLING), round((y - top) * _OVERSAMPLING)) for x, y in points
    )
    image.paste(colour, (left, top), _path_mask(within, round(width * _OVERSAMPLING)))


def crescent(image: Image.Image, corner: tuple[int, int], size: int) -> None:
    side = size * _OVERSAMPLING
    moon, shadow = Image.new("L", (side, side)), Image.new("L", (side, side))
    ImageDraw.Draw(moon).ellipse((0, 0, side - 1, side - 1), 255)
    ImageDraw.Draw(shadow).ellipse((side * 0.3, -side * 0.1, side * 1.12, side * 0.72), 255)
    image.paste(MOON, corner, ImageChops.subtract(moon, shadow).reduce(_OVERSAMPLING))


def centred_text(
    image: Image.Image, centre: Point, text: str, size: int, colour: str, *, bold: bool = True
) -> None:
    """Text whose capitals are centred on a point, so that accents do not shift a row of tiles."""
    baseline = (centre[0], centre[1] + size * CAPITAL_HEIGHT / 2)
    write(image, baseline, text, font(size, bold=bold, text=text), colour, "ms")


def write(
    image: Image.Image, at: Point, text: str, face: FreeTypeFont, colour: str, anchor: str
) -> None:
    mask, left, top = _text_mask(text, face, anchor)
    image.paste(colour, (round(at[0]) + left, round(at[1]) + top), mask)


def fitted_text(
    image: Image.Image,
    at: Point,
    text: str,
    size: int,
    colour: str,
    *,
    width: float,
    bold: bool = False,
    anchor: str = "lm",
) -> None:
    """One line within `width`: shrunk by up to a third, then cut. `anchor` is Pillow's."""
    text = drawable(text)
    face = face_for(text, bold=bold)
    for smaller in range(size, size * 2 // 3, -1):
        if _sized(face, smaller).getlength(text) <= width:
            break
    while len(text) > 1 and _sized(face, smaller).getlength(text) > width:
        text = text[:-2].rstrip() + "…"
    write(image, at, text, _sized(face, smaller), colour, anchor)


def bars(
    image: Image.Image, box: Box, counts: Sequence[tuple[str, int]], accent: str, size: int
) -> None:
    """A row of bars and their counts within `box`, above labels of `size` pixels."""
    start, ceiling, end, floor = box
    most = max(count for _, count in counts)
    step, room = (end - start + _BAR_GAP) / len(counts), floor - ceiling - _COUNT_ROOM - _STUB
    for place, (label, count) in enumerate(counts):
        left, right = start + place * step, start + (place + 1) * step - _BAR_GAP
        middle, top = (left + right) / 2, floor - _STUB - room * count / most
        colour = accent if count == most else _BAR if count else DUSK
        tile(image, (left, top, right, floor), colour, radius=min(10, (floor - top) / 2))
        if count:
            centred_text(image, (middle, top - size * 0.75), str(count), size, STARLIGHT)
        centred_text(image, (middle, floor + size * 1.1), label, size, MIST, bold=False)


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


# A picture repeats a few shapes and letters many times, so their masks are kept.
@lru_cache(maxsize=128)
def _tile_mask(width: int, height: int, radius: float, outline: int) -> Image.Image:
    scale = _OVERSAMPLING if min(width, height) < _LARGE_TILE else 2
    mask = Image.new("L", (width * scale, height * scale))
    box, fill = (0, 0, mask.width - 1, mask.height - 1), None if outline else 255
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * scale, fill, 255, outline * scale)
    return mask.reduce(scale)


@lru_cache(maxsize=256)
def _path_mask(points: tuple[tuple[int, int], ...], width: int) -> Image.Image:
    right, bottom = (max(axis) + width // 2 + _OVERSAMPLING for axis in zip(*points, strict=True))
    pen = ImageDraw.Draw(mask := Image.new("L", (right, bottom)))
    if width:
        pen.line(points, 255, width)
        for joint in points:
            pen.circle(joint, max(width / 2 - 1, 0), 255)
    else:
        pen.polygon(points, 255)
    return mask.reduce(_OVERSAMPLING)


@lru_cache(maxsize=512)
def _text_mask(text: str, face: FreeTypeFont, anchor: str) -> tuple[Image.Image, int, int]:
    """With its left and top edge, counted from the anchor."""
    left, top, right, bottom = map(int, face.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor)
    return mask, left, top


@lru_cache(maxsize=64)
def _sized(face: Path, size: int) -> FreeTypeFont:
    return FreeTypeFont(face, size)


@cache
def _characters(face: Path) -> frozenset[str]:
    with TTFont(face, lazy=True) as file:
        return frozenset(map(chr, file.getBestCmap()))
