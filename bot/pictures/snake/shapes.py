"""What a figure is made of. Lengths are in cells, from the top left corner of the grid."""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

CAPITAL_HEIGHT = 0.727
"""Of the bundled font, as a share of its size."""


@dataclass(frozen=True)
class Tile:
    box: Box
    radius: float
    colour: str


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    colour: str


@dataclass(frozen=True)
class Line:
    """With round ends and joints."""

    points: tuple[Point, ...]
    width: float
    colour: str


@dataclass(frozen=True)
class Label:
    """One line of text, its capitals centred on the height of `at`."""

    at: Point
    text: str
    size: float
    colour: str
    bold: bool = True
    anchor: Literal["start", "middle"] = "middle"

    @property
    def baseline(self) -> float:
        return self.at[1] + self.size * CAPITAL_HEIGHT / 2


Shape = Tile | Polygon | Line | Label


@dataclass(frozen=True)
class Figure:
    box: Box
    shapes: tuple[Shape, ...]
    """From the bottom up."""

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]


def disc(centre: Point, radius: float, colour: str) -> Tile:
    x, y = centre
    return Tile((x - radius, y - radius, x + radius, y + radius), radius, colour)
