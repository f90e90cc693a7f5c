"""A figure in pixels. A grid repeats a few shapes, so each one's mask is drawn once and kept."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures import canvas
from bot.pictures.snake.shapes import Figure, Label, Line, Point, Polygon, Tile

_OVERSAMPLING = 4

_Pixel = tuple[int, int]
_Stamp = tuple[Image.Image, _Pixel]
"""A mask, and its top left corner as seen from the point at which the shape is put."""


def png(figure: Figure) -> bytes:
    cell = round(min(96, max(24, 2400 / max(figure.width, figure.height))))
    image = Image.new("RGB", (round(figure.width * cell), round(figure.height * cell)), "white")
    paint(image, figure, (0, 0), cell)
    return canvas.png(image)


def paint(image: Image.Image, figure: Figure, corner: tuple[int, int], cell: float) -> None:
    """Draw over what is there, `cell` pixels to a cell."""
    pen = _Pen(image, (corner[0] - figure.box[0] * cell, corner[1] - figure.box[1] * cell), cell)
    for shape in figure.shapes:
        match shape:
            case Tile():
                pen.tile(shape)
            case Polygon(points, colour):
                pen.outline(points, None, colour)
            case Line(points, width, colour):
                pen.outline(points, width, colour)
            case Label():
                pen.label(shape)


class _Pen:
    def __init__(self, image: Image.Image, origin: Point, scale: float) -> None:
        self._image, self._origin, self._scale = image, origin, scale

    def tile(self, tile: Tile) -> None:
        """Four corners and a solid cross, so that a page-sized tile needs no page-sized mask."""
        left, top, right, bottom = tile.box
        inner = (left + tile.radius, top + tile.radius, right - tile.radius, bottom - tile.radius)
        (x0, y0), (x1, y1) = self._px(inner[:2]), self._px(inner[2:])
        radius = round(tile.radius * self._scale)
        centres = ((x0, y0), (x1, y0), (x0, y1), (x1, y1))
        for quarter, centre in zip(_quarters(radius), centres, strict=True):
            self._put(quarter, centre, tile.colour)
        if x0 < x1:
            self._image.paste(tile.colour, (x0, y0 - radius, x1, y1 + radius))
        if y0 < y1:
            self._image.paste(tile.colour, (x0 - radius, y0, x0, y1))
            self._image.paste(tile.colour, (x1, y0, x1 + radius, y1))

    def outline(self, points: tuple[Point, ...], width: float | None, colour: str) -> None:
        """A line of this width, or without one a filled polygon."""
        (x0, y0), fine = points[0], self._scale * _OVERSAMPLING
        offsets = tuple((_whole((x - x0) * fine), _whole((y - y0) * fine)) for x, y in points)
        stamp = _polygon(offsets) if width is None else _stroke(offsets, round(width * fine))
        self._put(stamp, self._px(points[0]), colour)

    def label(self, label: Label) -> None:
        stamp = _text(label.text, label.size * self._scale, label.bold, label.anchor)
        self._put(stamp, self._px((label.at[0], label.baseline)), label.colour)

    def _put(self, stamp: _Stamp, at: _Pixel, colour: str) -> None:
        mask, (left, top) = stamp
        self._image.paste(colour, (at[0] + left, at[1] + top), mask)

    def _px(self, point: Point) -> _Pixel:
        x, y = self._origin
        return _whole(x + point[0] * self._scale), _whole(y + point[1] * self._scale)


def _whole(value: float) -> int:
    """Halves always go up, whatever rounding error they carry, so that shapes stay concentric."""
    return round(value + 1e-6)


@lru_cache(maxsize=32)
def _quarters(radius: int) -> list[_Stamp]:
    """Of a disc, in reading order."""
    disc, _ = _stroke(((0, 0),), 2 * radius * _OVERSAMPLING)
    corners = [(x, y) for y in (0, radius) for x in (0, radius)]
    return [
        (disc.crop((x, y, x + radius, y + radius)), (x - radius, y - radius)) for x, y in corners
    ]


@lru_cache(maxsize=256)
def _stroke(points: tuple[_Pixel, ...], width: int) -> _Stamp:
    mask, corner, inside = _blank(points, width // 2)
    draw, reach = ImageDraw.Draw(mask), width / 2
    draw.line(inside, 255, width)
    for x, y in inside:
        draw.ellipse((x - reach, y - reach, x + max(reach - 1, 0), y + max(reach - 1, 0)), 255)
    return mask.reduce(_OVERSAMPLING), corner


@lru_cache(maxsize=32)
def _polygon(points: tuple[_Pixel, ...]) -> _Stamp:
    mask, corner, inside = _blank(points, 0)
    ImageDraw.Draw(mask).polygon(inside, 255)
    return mask.reduce(_OVERSAMPLING), corner


@lru_cache(maxsize=512)
def _text(text: str, size: float, bold: bool, alignment: str) -> _Stamp:
    face = canvas.font(round(size * _OVERSAMPLING), bold=bold, text=text)
    anchor = "ms" if alignment == "middle" else "ls"
    left, top, right, bottom = map(int, face.getbbox(text, anchor=anchor))
    mask, corner, inside = _blank(((0, 0), (left, top), (right, bottom)), 0)
    ImageDraw.Draw(mask).text(inside[0], text, 255, face, anchor=anchor)
    return mask.reduce(_OVERSAMPLING), corner


def _blank(points: tuple[_Pixel, ...], margin: int) -> tuple[Image.Image, _Pixel, list[_Pixel]]:
    """An oversampled mask with room for the points, its corner, and where they lie within it."""
    xs, ys = zip(*points, strict=True)
    left, top = ((min(some) - margin) // _OVERSAMPLING for some in (xs, ys))
    right, bottom = ((max(some) + margin) // _OVERSAMPLING + 1 for some in (xs, ys))
    mask = Image.new("L", ((right - left) * _OVERSAMPLING, (bottom - top) * _OVERSAMPLING))
    inside = [(x - left * _OVERSAMPLING, y - top * _OVERSAMPLING) for x, y in points]
    return mask, (left, top), inside
