"""A figure in pixels."""

from PIL import Image, ImageDraw

from bot.pictures import canvas
from bot.pictures.snake.shapes import Figure, Label, Line, Point, Polygon, Tile, disc

_OVERSAMPLING = 2


def png(figure: Figure) -> bytes:
    cell = round(min(96, max(24, 2400 / max(figure.width, figure.height))))
    image = Image.new("RGB", (round(figure.width * cell), round(figure.height * cell)), "white")
    paint(image, figure, (0, 0), cell)
    return canvas.png(image)


def paint(image: Image.Image, figure: Figure, corner: tuple[int, int], cell: float) -> None:
    """Draw over what is there, `cell` pixels to a cell."""
    size = round(figure.width * cell), round(figure.height * cell)
    patch = image.crop((*corner, corner[0] + size[0], corner[1] + size[1]))
    patch = patch.resize(
        (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING), Image.Resampling.NEAREST
    )
    pen = _Pen(patch, figure, cell * _OVERSAMPLING)
    for shape in figure.shapes:
        match shape:
            case Tile():
                pen.tile(shape)
            case Polygon():
                pen.polygon(shape)
            case Line():
                pen.line(shape)
            case Label():
                pen.label(shape)
    image.paste(patch.reduce(_OVERSAMPLING), corner)


class _Pen:
    def __init__(self, image: Image.Image, figure: Figure, scale: float) -> None:
        self._draw, self._origin, self._scale = ImageDraw.Draw(image), figure.box[:2], scale

    def tile(self, tile: Tile) -> None:
        box = (*self._px(tile.box[:2]), *self._px(tile.box[2:]))
        self._draw.rounded_rectangle(box, tile.radius * self._scale, tile.colour)

    def polygon(self, polygon: Polygon) -> None:
        self._draw.polygon(list(map(self._px, polygon.points)), polygon.colour)

    def line(self, line: Line) -> None:
        width = round(line.width * self._scale)
        self._draw.line(list(map(self._px, line.points)), line.colour, width)
        for point in line.points:
            self.tile(disc(point, line.width / 2, line.colour))

    def label(self, label: Label) -> None:
        face = canvas.font(round(label.size * self._scale), bold=label.bold, text=label.text)
        anchor = "ms" if label.anchor == "middle" else "ls"
        at = self._px((label.at[0], label.baseline))
        self._draw.text(at, label.text, label.colour, face, anchor=anchor)

    def _px(self, point: Point) -> Point:
        return (
            round((point[0] - self._origin[0]) * self._scale),
            round((point[1] - self._origin[1]) * self._scale),
        )
