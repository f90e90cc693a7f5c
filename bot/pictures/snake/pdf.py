"""A4 pages fit to print: the puzzle with its words and rules, then its key. Lengths are in mm."""

import math
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Any, cast

from fpdf import FPDF

from bot.locales.speaker import Speaker, speaker
from bot.pictures import canvas
from bot.pictures.snake import figure as figures
from bot.pictures.snake.clues import clue_entries, numbered_routes
from bot.pictures.snake.example import example
from bot.pictures.snake.figure import INK, LEADING, PAPER, PENCIL, Entry
from bot.pictures.snake.pdf_pen import Pen, use_font
from bot.pictures.snake.shapes import Box, Figure, Label, Point, Shape, Tile
from bot.pictures.snake.wording import default_title, listed_words, rule_sentences
from engines.snake.puzzle import Puzzle
from engines.snake.spelling import spell

_LEFT, _RIGHT, _TOP, _BOTTOM = 16, 194, 36, 282
_WIDTH = _RIGHT - _LEFT
_RULES_HEIGHT = 32
_LARGEST_CELL = 17
_LIST_SIZES = (4.2, 3.8, 3.4, 3.0, 2.7, 2.4, 2.1)
_TEXT_SIZES = (3.2, 3.0, 2.8, 2.6)
_LONGEST_HOP_SHOWN = 4


def draw(description: Mapping[str, Any]) -> bytes:
    puzzle, _ = Puzzle.from_data(description["puzzle"]), speaker(description["language"])
    return pdf(puzzle, _, key=True, clues=description.get("clues"))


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
        words, routes = clue_entries(puzzle, clues), numbered_routes(puzzle)
    sheet.begin(_.plural("Find {n} word", "Find these {n} words", len(puzzle.paths)).unescape())
    grid = figures.grid_figure(puzzle, PAPER, {})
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
        shown = figures.grid_figure(example(word, puzzle.rules), PAPER, {word: figures.COLOURS[0]})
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
        missing = canvas.undrawable(title)
        self._title = "".join(character for character in title if character not in missing)

    def begin(self, subtitle: str) -> None:
        self.document.add_page()
        use_font(self.document, self._title, 9, bold=True)
        size = 9 * min(1, _WIDTH / max(1, self.document.get_string_width(self._title)))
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
        self.put(figures.listing(here, (_LEFT + 4, top), rows, column_width, size))
        return entries[len(here) :]

    def paragraph(self, text: str, box: Box) -> None:
        """In the largest type that fits."""
        left, top, right, bottom = box
        self.document.set_text_color(INK)
        self.document.set_xy(left, top)
        for size in _TEXT_SIZES:
            use_font(self.document, text, size, bold=False)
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

    def put(self, shapes: Iterable[Shape], origin: Point = (0, 0), scale: float = 1) -> None:
        Pen(self.document, origin, scale).draw(shapes)


def _columns(size: float, unit: float) -> int:
    return max(1, int(_WIDTH / (size * unit)))


def _height(entries: list[Entry], size: float, unit: float) -> float:
    """Of a list whose columns are `unit` font sizes wide."""
    return math.ceil(len(entries) / _columns(size, unit)) * size * LEADING
