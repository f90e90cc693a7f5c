"""Wordnight's look: its palette, its fonts, and the few strokes that every picture shares."""

import io
import random
from functools import cache, lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageChops, ImageDraw, ImageFont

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

# Pillow draws shapes without anti-aliasing, so they are drawn this much larger and reduced.
_OVERSAMPLING = 4


def font(size: int, *, bold: bool = False, text: str = "") -> ImageFont.FreeTypeFont:
    """The font at `size` pixels. Give the `text` where it may be in any script."""
    return _sized(face_for(text, bold=bold), size)


def face_for(text: str, *, bold: bool) -> Path:
    face = BOLD if bold else REGULAR
    lacking = set(text) - _characters(face)
    return FALLBACK if lacking and lacking & _characters(FALLBACK) else face


def undrawable(text: str) -> set[str]:
    """The characters that no bundled font has, such as emoji and Chinese."""
    return set(text) - _characters(REGULAR) - _characters(FALLBACK)


def night_sky(width: int, height: int) -> Image.Image:
    """The background of every card: night fading to dusk, with the same faint stars each time."""
    return _sky(width, height).copy()


@lru_cache(maxsize=1)
def _sky(width: int, height: int) -> Image.Image:
    fade = Image.linear_gradient("L").resize((width, height))
    sky = Image.composite(
        Image.new("RGB", fade.size, DUSK), Image.new("RGB", fade.size, NIGHT), fade
    )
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
    face = font(size, bold=bold, text=text)
    capital_height = -face.getbbox("H", anchor="ls")[1]
    baseline = (centre[0], centre[1] + capital_height / 2)
    ImageDraw.Draw(image).text(baseline, text, colour, face, anchor="ms")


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
    missing = undrawable(text)
    text = " ".join("".join(c for c in text if c not in missing or c.isspace()).split())
    for smaller in range(size, size * 2 // 3, -1):
        face = font(smaller, bold=bold, text=text)
        if face.getlength(text) <= width:
            break
    while len(text) > 1 and face.getlength(text) > width:
        text = text[:-2].rstrip() + "…"
    ImageDraw.Draw(image).text(at, text, colour, face, anchor=anchor)


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


@lru_cache(maxsize=64)
def _sized(face: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, size)


@cache
def _characters(face: Path) -> frozenset[str]:
    with TTFont(face, lazy=True) as file:
        return frozenset(map(chr, file.getBestCmap()))


@lru_cache(maxsize=32)
def _tile_mask(width: int, height: int, radius: float, outline: int) -> Image.Image:
    mask = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))
    ImageDraw.Draw(mask).rounded_rectangle(
        (0, 0, mask.width - 1, mask.height - 1),
        radius * _OVERSAMPLING,
        fill=None if outline else 255,
        outline=255,
        width=outline * _OVERSAMPLING,
    )
    return mask.reduce(_OVERSAMPLING)
