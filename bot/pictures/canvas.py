"""Wordnight's look: its palette, its fonts, and the few strokes that every picture shares."""

import math
import random
import struct
import zlib
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont

from wordlists.cache import cached_json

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
# A picture is encoded this many rows at a time, which stay in the processor's cache.
_BAND = 32


def font(size: int, *, bold: bool = False, text: str = "") -> ImageFont.FreeTypeFont:
    """The font at `size` pixels. Give the `text` where it may be in any script."""
    return _sized(face_for(text, bold=bold), size)


@lru_cache(maxsize=256)
def face_for(text: str, *, bold: bool) -> Path:
    face = BOLD if bold else REGULAR
    lacking = set(text) - _characters(face)
    return FALLBACK if lacking and lacking & _characters(FALLBACK) else face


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
    face = face_for(text, bold=bold)
    baseline = (centre[0], centre[1] + _capital_height(face, size) / 2)
    _write(image, baseline, text, colour, face, size, "ms")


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
    face = face_for(text, bold=bold)
    for smaller in range(size, size * 2 // 3, -1):
        if _length(text, face, smaller) <= width:
            break
    while len(text) > 1 and _length(text, face, smaller) > width:
        text = text[:-2].rstrip() + "…"
    _write(image, at, text, colour, face, smaller, anchor)


def png(image: Image.Image) -> bytes:
    """Pillow's encoder tries four filters on each row, at thrice the cost and for no less size."""
    packer, packed, stride = zlib.compressobj(1, memLevel=6), [], 3 * image.width
    for top in range(0, image.height, _BAND):
        band = image.crop((0, top, image.width, min(top + _BAND, image.height)))
        pixels = (band if band.mode == "RGB" else band.convert("RGB")).tobytes()
        # The zero before each row says that it is not filtered.
        rows = (b"\0" + pixels[at : at + stride] for at in range(0, len(pixels), stride))
        packed.append(packer.compress(b"".join(rows)))
    eight_bit_rgb = struct.pack(">IIBBBBB", *image.size, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + eight_bit_rgb, b"".join([b"IDAT", *packed, packer.flush()]), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _write(
    image: Image.Image, at: Point, text: str, colour: str, face: Path, size: int, anchor: str
) -> None:
    x, y = map(math.floor, at)
    mask, left, top = _text_mask(text, face, size, anchor, (at[0] - x, at[1] - y))
    image.paste(colour, (x + left, y + top), mask)


@lru_cache(maxsize=256)
def _text_mask(
    text: str, face: Path, size: int, anchor: str, fraction: Point
) -> tuple[Image.Image, int, int]:
    """With its left and top edge, counted from the anchor."""
    sized = _sized(face, size)
    left, top, right, bottom = map(int, sized.getbbox(text, anchor=anchor))
    left, top = min(left, 0), min(top, 0)
    mask = Image.new("L", (right - left + 2, bottom - top + 2))
    at = (fraction[0] - left, fraction[1] - top)
    ImageDraw.Draw(mask).text(at, text, 255, sized, anchor=anchor)
    return mask, left, top


@lru_cache(maxsize=256)
def _length(text: str, face: Path, size: int) -> float:
    return _sized(face, size).getlength(text)


@lru_cache(maxsize=64)
def _capital_height(face: Path, size: int) -> float:
    return -_sized(face, size).getbbox("H", anchor="ls")[1]


@lru_cache(maxsize=64)
def _sized(face: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, size)


@cache
def _characters(face: Path) -> frozenset[str]:
    def read() -> list[int]:
        from fontTools.ttLib import TTFont  # Megabytes that the worker would keep.

        with TTFont(face, lazy=True) as file:
            return list(file.getBestCmap())

    return frozenset(map(chr, cached_json(f"font.{face.stem}", [face], read)))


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
