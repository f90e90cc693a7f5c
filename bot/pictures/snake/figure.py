"""A grid as shapes, with each shown word a string of coloured beads.

Lengths are in cells, from the top left corner of the grid.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, pairwise, product
from typing import Literal

from bot.pictures import canvas
from bot.pictures.canvas import CAPITAL_HEIGHT, Box, Point
from bot.pictures.snake.wording import column_name, listed_words, route
from engines.snake.grid import Direction, Puzzle

# Light enough for dark letters, and neighbours in this order differ in brightness or widely in hue.
COLOURS = (
    "#ffd45e", "#6cc9ff", "#ff93b6", "#7fe3a4", "#bfa3ff", "#ffa866",
    "#5fe0da", "#d3ec6b", "#f2a6f5", "#9db4ff", "#ff8f85", "#dcc6a0",
)  # fmt: skip
INK = "#171c3f"
PENCIL = "#666d94"
RULING = "#c3c7de"
WHITE = "#ffffff"
_FAINT = "#9a9fbd"

_MARGIN = 0.3
_BEAD = 0.37
_LETTER = 0.5
# With more cells than this, each is too small for a curve in it to need many points.
_FINE_CELLS = 1600
LEADING = 1.65
_BULLET = 1.4
_GAP = 0.6


@dataclass(frozen=True)
class Tile:
    box: Box
    radius: float
    colour: str

    @property
    def is_disc(self) -> bool:
        return math.isclose(self.box[2] - self.box[0], 2 * self.radius)


@dataclass(frozen=True)
class Path:
    """A line with round ends and joints, or without a width a filled polygon."""

    points: tuple[Point, ...]
    colour: str
    width: float = 0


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


Shape = Tile | Path | Label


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


def paper_figure(puzzle: Puzzle, *, key: bool = False) -> Figure:
    width, height = puzzle.width, puzzle.height
    paper: list[Shape] = [
        Tile((-0.04, -0.04, width + 0.04, height + 0.04), 0.2, INK),
        Tile((0, 0, width, height), 0.16, WHITE),
        *(Path(((x, 0.01), (x, height - 0.01)), RULING, 0.02) for x in range(1, width)),
        *(Path(((0.01, y), (width - 0.01, y)), RULING, 0.02) for y in range(1, height)),
    ]
    paths = list(puzzle.paths.values()) if key else []
    return _figure(puzzle, paper, paths, letters=_FAINT if key else INK, heads=INK)


def night_figure(puzzle: Puzzle, paths: Sequence[Sequence[int]]) -> Figure:
    """With as much of each word's path as players know, which may be nothing."""
    cells = product(range(puzzle.width), range(puzzle.height))
    tiles = [Tile((x + 0.04, y + 0.04, x + 0.96, y + 0.96), 0.2, canvas.TILE) for x, y in cells]
    return _figure(puzzle, tiles, paths, letters=canvas.STARLIGHT, heads=WHITE)


def _figure(
    puzzle: Puzzle,
    ground: Sequence[Shape],
    paths: Sequence[Sequence[int]],
    *,
    letters: str,
    heads: str,
) -> Figure:
    """`heads` is the colour of the ring round a word's first letter."""
    beads: dict[int, list[str]] = defaultdict(list)
    for path, colour in zip(paths, cycle(COLOURS)):
        for cell in path:
            beads[cell].append(colour)
    shapes = [*ground, *_strings(puzzle, paths)]
    shapes += [disc(_centre(puzzle, path[0]), _BEAD + 0.06, heads) for path in paths if path]
    for cell, colours in beads.items():
        shapes += _bead(_centre(puzzle, cell), colours)
    for cell, letter in enumerate("".join(puzzle.rows)):
        if not letter.isspace():
            size, colour = (_LETTER * 0.92, INK) if cell in beads else (_LETTER, letters)
            shapes.append(Label(_centre(puzzle, cell), letter, size, colour))
    box = (-_MARGIN, -_MARGIN, puzzle.width + _MARGIN, puzzle.height + _MARGIN)
    return Figure(box, tuple(shapes))


def key_figure(puzzle: Puzzle) -> Figure:
    """Every path, with the columns and rows named so that a route can be followed."""
    grid = paper_figure(puzzle, key=True)
    names = [((x + 0.5, -0.55), column_name(x)) for x in range(puzzle.width)]
    names += [((-0.58, y + 0.5), str(y + 1)) for y in range(puzzle.height)]
    labels = (Label(at, name, 0.3, PENCIL, bold=False) for at, name in names)
    return Figure((-0.9, -0.9, puzzle.width + 0.9, grid.box[3]), (*grid.shapes, *labels))


def sheet_figure(puzzle: Puzzle, *, solution: bool) -> Figure:
    """The whole of an SVG or PNG: the bare grid, or its key above a list of routes."""
    if not solution:
        return paper_figure(puzzle)
    key = key_figure(puzzle)
    entries = key_entries(puzzle)
    size, column_width = 0.3, 0.3 * widest(entries)
    columns = max(1, int(puzzle.width / column_width))
    top, rows = key.box[3] + 0.2, math.ceil(len(entries) / columns)
    legend = listing(entries, (0, top), rows, max(column_width, puzzle.width / columns), size)
    right = max(key.box[2], column_width)
    box = (key.box[0], key.box[1], right, top + rows * size * LEADING + 0.4)
    return Figure(box, (*key.shapes, *legend))


@dataclass(frozen=True)
class Entry:
    """A line of a word list: with a colour and a route in a key, or else with a box to tick."""

    word: str
    colour: str | None = None
    route: str = ""


def key_entries(puzzle: Puzzle) -> list[Entry]:
    colours = dict(zip(puzzle.paths, cycle(COLOURS)))
    return [Entry(w, colours[w], route(puzzle, puzzle.paths[w])) for w in listed_words(puzzle)]


def widest(entries: list[Entry]) -> float:
    """The width of a column of these at a font size of 1."""
    widths = (text_width(e.word, bold=True) + text_width(e.route, bold=False) for e in entries)
    return _BULLET + max(widths, default=0) + 2 * _GAP


def listing(
    entries: list[Entry], corner: Point, rows: int, column_width: float, size: float
) -> Iterator[Shape]:
    for index, entry in enumerate(entries):
        column, row = divmod(index, rows)
        x, y = corner[0] + column * column_width, corner[1] + (row + 0.5) * size * LEADING
        yield disc((x + size / 2, y), size * 0.45, entry.colour or PENCIL)
        if not entry.colour:
            yield disc((x + size / 2, y), size * 0.38, WHITE)
        yield Label((x + size * _BULLET, y), entry.word, size, INK, anchor="start")
        if entry.route:
            x += size * (_BULLET + text_width(entry.word, bold=True) + _GAP)
            yield Label((x, y), entry.route, size, PENCIL, bold=False, anchor="start")


@lru_cache(maxsize=1024)
def text_width(text: str, *, bold: bool) -> float:
    """At a font size of 1."""
    return canvas.font(100, bold=bold, text=text).getlength(text) / 100


def _centre(puzzle: Puzzle, cell: int) -> Point:
    column, row = puzzle.position(cell)
    return column + 0.5, row + 0.5


def _bead(centre: Point, colours: list[str]) -> Iterator[Shape]:
    """A cell that several words share is cut like a cake."""
    yield disc(centre, _BEAD, colours[0])
    for index, colour in enumerate(colours[1:], 1):
        angles = (math.tau * ((index + i / 16) / len(colours) + 1 / 8) for i in range(17))
        rim = ((centre[0] + _BEAD * math.cos(a), centre[1] + _BEAD * math.sin(a)) for a in angles)
        yield Path((centre, *rim), colour)


def _strings(puzzle: Puzzle, paths: Sequence[Sequence[int]]) -> Iterator[Path]:
    """Words that take the same step run side by side."""
    steps: dict[tuple[int, int, Direction], list[str]] = defaultdict(list)
    for path, colour in zip(paths, cycle(COLOURS)):
        for (a, b), way in zip(pairwise(path), puzzle.lattice.directions_along(path), strict=True):
            steps[min((a, b, way), (b, a, (-way[0], -way[1])))].append(colour)
    hop, parts = puzzle.rules.hop, 10 if puzzle.width * puzzle.height <= _FINE_CELLS else 2
    # A string ends a little beyond the edge.
    low, right, bottom = -_MARGIN / 2, puzzle.width + _MARGIN / 2, puzzle.height + _MARGIN / 2
    for (a, b, way), colours in steps.items():
        width = min(0.3, 0.5 / len(colours)) if hop == 1 else 0.1
        (ax, ay), (bx, by) = _centre(puzzle, a), _centre(puzzle, b)
        # Over an edge, a step is drawn twice: leaving one side and entering the other.
        starts = dict.fromkeys([(ax, ay), (bx - way[0] * hop, by - way[1] * hop)])
        for (x0, y0), (lane, colour) in product(starts, enumerate(colours)):
            aside = (lane - (len(colours) - 1) / 2) * width
            course = _course(way, hop, aside, 10 if len(starts) > 1 else parts)
            moved = ((x0 + x, y0 + y) for x, y in course)
            points = tuple((x, y) for x, y in moved if low < x < right and low < y < bottom)
            yield Path(points if hop > 1 else (points[0], points[-1]), colour, width)


def _course(way: Direction, hop: int, aside: float, parts: int) -> tuple[Point, ...]:
    """From the step's start, in so many parts a cell. A hop bends round the letters it skips."""
    length, points = math.hypot(*way), []
    for part in range(parts * hop + 1):
        along = part / parts
        bend = 0.46 * math.sin(min(along, hop - along, 1) * math.pi / 2) if hop > 1 else 0
        out = (aside + bend) / length
        points.append((way[0] * along + way[1] * out, way[1] * along - way[0] * out))
    return tuple(points)
