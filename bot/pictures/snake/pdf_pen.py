"""Shapes on a PDF page.

A large key has 40,000, and a call to fpdf2 for each would take a second. So they are written as
the PDF standard's own operators, and fpdf2 keeps the pages and fonts.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from fpdf import FPDF

from bot.pictures import canvas
from bot.pictures.snake.shapes import Label, Line, Point, Polygon, Shape, Tile

_POINTS_PER_MM = 72 / 25.4
_ROUND_ENDS_AND_JOINTS = "1 J 1 j"
# A Bézier curve is nearest to a quarter circle with its handles this share of the radius long.
_HANDLE = 0.5523


def use_font(document: FPDF, text: str, size: float, *, bold: bool) -> None:
    face = canvas.face_for(text, bold=bold)
    if face.stem.lower() not in document.fonts:
        document.add_font(face.stem, fname=face)
    document.set_font(face.stem, size=size * _POINTS_PER_MM)


class Pen:
    """Draws `scale` millimetres to a cell, from `origin`."""

    def __init__(self, document: FPDF, origin: Point, scale: float) -> None:
        self._document, self._scale = document, scale
        self._unit = scale * _POINTS_PER_MM
        self._left = origin[0] * _POINTS_PER_MM
        self._top = (document.h - origin[1]) * _POINTS_PER_MM

    def draw(self, shapes: Iterable[Shape]) -> None:
        """Text goes on top of all else."""
        areas, looks = [], dict[tuple[object, ...], list[Label]]()
        for shape in shapes:
            match shape:
                case Label():
                    face = canvas.face_for(shape.text, bold=shape.bold)
                    looks.setdefault((face, shape.size, shape.colour), []).append(shape)
                case Line():
                    areas.append(self._line(shape))
                case Tile():
                    areas.append(self._tile(shape))
                case Polygon():
                    areas.append(f"{_rgb(shape.colour)} rg {self._path(shape.points)} f")
        self._write([_ROUND_ENDS_AND_JOINTS, *areas])
        for labels in looks.values():
            self._labels(labels)

    def _tile(self, tile: Tile) -> str:
        left, top, right, bottom = tile.box
        sizes = (round(size * self._unit, 3) for size in (right - left, bottom - top, tile.radius))
        moved = f"1 0 0 1 {self._at(left, bottom)} cm"
        return f"q {moved} {_rgb(tile.colour)} rg {_rounded_rectangle(*sizes)} f Q"

    def _line(self, line: Line) -> str:
        return f"{_rgb(line.colour)} RG {line.width * self._unit:.2f} w {self._path(line.points)} S"

    def _path(self, points: tuple[Point, ...]) -> str:
        first, *others = [self._at(x, y) for x, y in points]
        return f"{first} m {' l '.join(others or [first])} l"

    def _labels(self, labels: list[Label]) -> None:
        """They all have one font, size and colour."""
        document, first = self._document, labels[0]
        use_font(document, first.text, first.size * self._scale, bold=first.bold)
        # Writing nothing makes fpdf2 select the font on this page.
        document.text(0, 0, "")
        assert document.current_font
        shown, width_of = cache(document.current_font.encode_text), cache(document.get_string_width)
        operators = [f"{_rgb(first.colour)} rg"]
        for label in labels:
            shift = width_of(label.text) / 2 / self._scale if label.anchor == "middle" else 0
            at = self._at(label.at[0] - shift, label.baseline)
            operators.append(f"BT {at} Td {shown(label.text)} ET")
        self._write(operators)

    def _at(self, x: float, y: float) -> str:
        return f"{self._left + x * self._unit:.2f} {self._top - y * self._unit:.2f}"

    def _write(self, operators: list[str]) -> None:
        """Between q and Q, so that the colours and widths which fpdf2 remembers stay true."""
        self._document._out("\n".join(["q", *operators, "Q"]))


@lru_cache(maxsize=16)
def _rounded_rectangle(width: float, height: float, radius: float) -> str:
    """From the origin to the right and upwards."""
    corners = [complex(width, 0), complex(width, height), complex(0, height), 0j]
    parts, heading = [f"{radius} 0 m"], complex(radius, 0)
    for corner in corners:
        start, end = corner - heading, corner + heading * 1j
        curve = (start + heading * _HANDLE, end - heading * 1j * _HANDLE, end)
        parts += [f"{start.real:.3f} {start.imag:.3f} l"]
        parts += [*(f"{point.real:.3f} {point.imag:.3f}" for point in curve), "c"]
        heading *= 1j
    return " ".join(parts)


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(colour[1:]))
