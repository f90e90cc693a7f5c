"""A4 pages fit to print: the puzzle with its words and rules, then its key. Lengths are in mm."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from itertools import cycle
from typing import Any, cast

from fpdf import FPDF

from bot.locales.speaker import Speaker, speaker
from bot.pictures import canvas
from bot.pictures.canvas import Box, Point
from bot.pictures.snake import figure as figures
from bot.pictures.snake.figure import INK, LEADING, PENCIL, Entry, Figure, Label, Path, Shape, Tile
from bot.pictures.snake.wording import default_title, listed_words, rule_sentences
from engines.snake.grid import DOWN, RIGHT, UP, Direction, Puzzle, Rules
from engines.snake.spelling import spell

_LEFT, _RIGHT, _TOP, _BOTTOM = 16, 194, 36, 282
_WIDTH = _RIGHT - _LEFT
_RULES_HEIGHT = 32
_LARGEST_CELL = 17
_LIST_SIZES = (4.2, 3.8, 3.4, 3.0, 2.7, 2.4, 2.1)
_TEXT_SIZES = (3.2, 3.0, 2.8, 2.6)
_LONGEST_HOP_SHOWN = 4
_LINE = 80
_POINTS_PER_MM = 72 / 25.4


def draw(description: Mapping[str, Any]) -> bytes:
    puzzle, _ = Puzzle.from_data(description["puzzle"]), speaker(description["language"])
    return pdf(puzzle, _, key=description.get("key", True), clues=description.get("clues"))


def pdf(
    puzzle: Puzzle,
    _: Speaker,
    *,
    key: bool,
    title: str | None = None,
    clues: Mapping[str, str] | None = None,
) -> bytes:
    """With `clues`, a word that has one is listed by it, and the key gives each one's number."""
    sheet = _Sheet(title or default_title(_, puzzle.rules), _.language)
    words, routes = [Entry(word) for word in listed_words(puzzle)], figures.key_entries(puzzle)
    if clues:
        words, by_word = _clue_entries(puzzle, clues), {entry.word: entry for entry in routes}
        routes = [replace(by_word[w], word=f"{n}. {w}") for n, w in enumerate(puzzle.paths, 1)]
    sheet.begin(_.plural("Find {n} word", "Find these {n} words", len(puzzle.paths)).unescape())
    grid = figures.paper_figure(puzzle)
    words = sheet.grid_and_list(grid, words, bottom=_BOTTOM - _RULES_HEIGHT - 4)
    _rules(sheet, puzzle, _)
    sheet.list_on_new_pages(words, _.plain("More words"))
    if key:
        sheet.begin(_.plain("Answers: each word's first cell, then its steps"))
        routes = sheet.grid_and_list(figures.key_figure(puzzle), routes, bottom=_BOTTOM)
        sheet.list_on_new_pages(routes, _.plain("More answers"))
    return bytes(sheet.document.output())


def _rules(sheet: "_Sheet", puzzle: Puzzle, _: Speaker) -> None:
    top = _BOTTOM - _RULES_HEIGHT
    sheet.put([Tile((_LEFT, top, _RIGHT, _BOTTOM), 4, "#f1f2fa")])
    sentences = rule_sentences(_, puzzle.rules)
    sentences.append(_.plain("Words may share letters, but no word uses a cell twice."))
    sheet.put([Label((_LEFT + 6, top + 6.5), _.plain("How to play"), 3.8, INK, anchor="start")])
    sheet.paragraph(" ".join(sentences), (_LEFT + 6, top + 10.5, _RIGHT - 60, _BOTTOM - 2))
    word = spell(_.plain("Snake"), umlauts=True)
    if word and puzzle.rules.hop <= _LONGEST_HOP_SHOWN:
        shown = figures.paper_figure(example(word, puzzle.rules), key=True)
        sheet.fit(shown, (_RIGHT - 58, top + 1.5, _RIGHT - 2, _BOTTOM - 1.5))


class _Sheet:
    def __init__(self, title: str, language: str) -> None:
        self.document = FPDF(format="A4")
        self.document.set_auto_page_break(False)
        self.document.set_title(title)
        self.document.set_lang(language)
        # A fixed date, so that one seed gives one file.
        self.document.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))
        self.document.c_margin = 0
        self._title = canvas.drawable(title)

    def begin(self, subtitle: str) -> None:
        self.document.add_page()
        size = min(9, _WIDTH / max(1, figures.text_width(self._title, bold=True)))
        self.put([Label((_LEFT, 20), self._title, size, INK, anchor="start")])
        self.put([Label((_LEFT, 29), subtitle, 4, PENCIL, bold=False, anchor="start")])

    def grid_and_list(self, grid: Figure, entries: list[Entry], bottom: float) -> list[Entry]:
        """The grid has at least three fifths of the room. Returns the entries left over."""
        room = bottom - _TOP
        natural = grid.height * min(_LARGEST_CELL, _WIDTH / grid.width)
        needed = _height(entries, _LIST_SIZES[2], figures.widest(entries)) + 4
        height = min(natural, max(room - needed, room * 3 / 5))
        self.fit(grid, (_LEFT, _TOP, _RIGHT, _TOP + height))
        return self.list_within(entries, _TOP + height + 3, bottom)

    def list_on_new_pages(self, entries: list[Entry], subtitle: str) -> None:
        while entries:
            self.begin(subtitle)
            entries = self.list_within(entries, _TOP, _BOTTOM)

    def list_within(self, entries: list[Entry], top: float, bottom: float) -> list[Entry]:
        """In the largest type that fits, or the smallest. Returns the entries left over."""
        if not entries:
            return []
        unit = figures.widest(entries)
        sizes = [min(size, _WIDTH / unit) for size in _LIST_SIZES]
        size = next((s for s in sizes if _height(entries, s, unit) <= bottom - top), sizes[-1])
        columns = _columns(size, unit)
        rows = min(math.ceil(len(entries) / columns), int((bottom - top) / (size * LEADING)))
        here = entries[: rows * columns]
        column_width = _WIDTH / math.ceil(len(here) / rows)
        self.put([*figures.listing(here, (_LEFT + 4, top), rows, column_width, size)])
        return entries[len(here) :]

    def paragraph(self, text: str, box: Box) -> None:
        """In the largest type that fits."""
        left, top, right, bottom = box
        self.document.set_text_color(INK)
        self.document.set_xy(left, top)
        for size in _TEXT_SIZES:
            self._use_font(text, size, bold=False)
            write = partial(self.document.multi_cell, right - left, size * 1.4, text, align="L")
            if cast(float, write(dry_run=True, output="HEIGHT")) <= bottom - top:
                break
        write()

    def fit(self, figure: Figure, box: Box) -> None:
        left, top, right, bottom = box
        scale = min((right - left) / figure.width, (bottom - top) / figure.height)
        x = (left + right - figure.width * scale) / 2 - figure.box[0] * scale
        y = (top + bottom - figure.height * scale) / 2 - figure.box[1] * scale
        self.put(figure.shapes, (x, y), scale)

    def put(self, shapes: Sequence[Shape], origin: Point = (0, 0), scale: float = 1) -> None:
        document = self.document

        def placed(*points: Point) -> list[Point]:
            return [(origin[0] + x * scale, origin[1] + y * scale) for x, y in points]

        with document.local_context(stroke_cap_style="round", stroke_join_style="round"):
            for shape in shapes:
                match shape:
                    case Path(points, colour, width):
                        self._path(placed(*points), colour, width * scale, "D" if width else "F")
                    case Tile((left, top, _, _), radius, colour) if shape.is_disc:
                        # A disc is a line of no length.
                        centre = (left + radius, top + radius)
                        self._path(placed(centre, centre), colour, 2 * radius * scale, "D")
                    case Tile((left, top, right, bottom), radius, colour):
                        # A smaller rectangle, drawn with a thick round pen, has round corners.
                        x0, x1 = left + radius, right - radius
                        y0, y1 = top + radius, bottom - radius
                        corners = placed((x0, y0), (x1, y0), (x1, y1), (x0, y1))
                        self._path(corners, colour, 2 * radius * scale, "DF")
        for label in (shape for shape in shapes if isinstance(shape, Label)):
            self._use_font(label.text, label.size * scale, bold=label.bold)
            document.set_text_color(label.colour)
            x = label.at[0]
            if label.anchor == "middle":
                x -= label.size * figures.text_width(label.text, bold=label.bold) / 2
            document.text(*placed((x, label.baseline))[0], label.text)

    def _path(self, points: list[Point], colour: str, width: float, style: str) -> None:
        self.document.set_draw_color(colour)
        self.document.set_fill_color(colour)
        self.document.set_line_width(width)
        self.document.polyline(points, polygon=style != "D", style=style)

    def _use_font(self, text: str, size: float, *, bold: bool) -> None:
        face = canvas.face_for(text, bold=bold)
        if face.stem.lower() not in self.document.fonts:
            self.document.add_font(face.stem, fname=face)
        self.document.set_font(face.stem, size=size * _POINTS_PER_MM)


def _columns(size: float, unit: float) -> int:
    return max(1, int(_WIDTH / (size * unit)))


def _height(entries: list[Entry], size: float, unit: float) -> float:
    """Of a list whose columns are `unit` font sizes wide."""
    return math.ceil(len(entries) / _columns(size, unit)) * size * LEADING


def _clue_entries(puzzle: Puzzle, clues: Mapping[str, str]) -> list[Entry]:
    """Numbered, each with its word's length. A long clue takes several lines."""
    entries = []
    for number, word in enumerate(puzzle.paths, 1):
        clue = canvas.drawable(clues.get(word, ""))
        text = f"{number}. {clue} ({len(word)})" if clue else f"{number}. {word}"
        first, *rest = textwrap.wrap(text, _LINE)
        # A white bullet is none to the eye.
        entries += [Entry(first), *(Entry(line, figures.WHITE) for line in rest)]
    return entries


def example(word: str, rules: Rules) -> Puzzle:
    """A tiny puzzle whose one word shows off the rules."""
    spots = [(0, 0)]
    for _, (across, down) in zip(word[1:], cycle(_moves(rules)), strict=False):
        spots.append((spots[-1][0] + across * rules.hop, spots[-1][1] + down * rules.hop))
    span = max(x for x, _ in spots) + 1
    width, height = span + 2, max(y for _, y in spots) + 3
    # Where words wrap, the last column of this one falls off the right edge.
    left = 3 if rules.wrap else 1
    path = tuple((y + 1) * width + (x + left) % width for x, y in spots)
    letters = dict(zip(path, word, strict=True))
    rows = ("".join(letters.get(y * width + x, " ") for x in range(width)) for y in range(height))
    return Puzzle(tuple(rows), rules, {word: path})


def _moves(rules: Rules) -> tuple[Direction, ...]:
    if rules.straight:
        return ((1, 1),) if rules.diagonal else (RIGHT,)
    return (RIGHT, (1, 1), UP) if rules.diagonal else (RIGHT, DOWN, RIGHT, UP)
