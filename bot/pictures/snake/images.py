"""A puzzle on a screen: as PNG or SVG, as the chat game's picture, and as a web page."""

import base64
import io
import json
import math
import pathlib
from collections.abc import Mapping
from dataclasses import asdict
from itertools import cycle
from string import Template
from typing import Any

from fontTools import subset
from fontTools.ttLib import TTFont
from markupsafe import escape
from PIL import Image

from bot.locales.speaker import Speaker
from bot.pictures import canvas
from bot.pictures.canvas import MIST, MOON, STARLIGHT, Point, fitted_text
from bot.pictures.snake.figure import COLOURS, INK, Figure, Label, Path, Shape, Tile, night_figure
from bot.pictures.snake.wording import default_title, listed_words, rule_sentences
from engines.snake.grid import MAX_SIDE, Puzzle, Rules
from engines.snake.spelling import letter_table

_CELL = 48
_ANCHORS = {"middle": "ms", "start": "ls"}
_WEIGHTS = {False: 400, True: 700}

_WIDTH = 960
_MARGIN = 44
_HEADER = 140
_GRID = _WIDTH - 24
_CLUE_HEIGHT, _GAP = 68, 12
_CLUE_WIDTH = (_WIDTH - 2 * _MARGIN - _GAP) // 2
_SLOT = 38
_HERE = pathlib.Path(__file__).parent
_SCRIPTS = ("page_rules.js", "page_tracing.js", "page.js")


def png(figure: Figure) -> bytes:
    cell = round(min(96, max(24, 2400 / max(figure.width, figure.height))))
    image = Image.new("RGB", (round(figure.width * cell), round(figure.height * cell)), "white")
    paint(image, figure, (0, 0), cell)
    return canvas.png(image)


def paint(image: Image.Image, figure: Figure, corner: tuple[int, int], cell: float) -> None:
    """Draw over what is there, `cell` pixels to a cell."""
    left, top = corner[0] - figure.box[0] * cell, corner[1] - figure.box[1] * cell

    def pixels(*points: Point) -> list[Point]:
        return [(left + x * cell, top + y * cell) for x, y in points]

    for shape in figure.shapes:
        match shape:
            case Tile(box, radius, colour):
                start, end = pixels(box[:2], box[2:])
                canvas.tile(image, (*start, *end), colour, radius=radius * cell)
            case Path(points, colour, width):
                canvas.path(image, pixels(*points), colour, width * cell)
            case Label((x, _), text, size, colour, bold, anchor):
                font = canvas.font(round(size * cell), bold=bold, text=text)
                [start] = pixels((x, shape.baseline))
                canvas.write(image, start, text, font, colour, _ANCHORS[anchor])


def svg(figure: Figure) -> bytes:
    left, top = _px(figure.box[0]), _px(figure.box[1])
    size = f'width="{_px(figure.width)}" height="{_px(figure.height)}"'
    labels = [shape for shape in figure.shapes if isinstance(shape, Label)]
    weights = sorted({label.bold for label in labels})
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="{left} {top} {_px(figure.width)} {_px(figure.height)}" '
        'font-family="Inter, DejaVu Sans, Arial, sans-serif" '
        'stroke-linecap="round" stroke-linejoin="round">',
        f"<style>{' '.join(_font_face(labels, bold=bold) for bold in weights)}</style>",
        f'<rect x="{left}" y="{top}" {size} fill="white"/>',
        *map(_element, figure.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _element(shape: Shape) -> str:
    match shape:
        case Tile((left, top, right, bottom), radius, colour):
            return (
                f'<rect x="{_px(left)}" y="{_px(top)}" width="{_px(right - left)}" '
                f'height="{_px(bottom - top)}" rx="{_px(radius)}" fill="{colour}"/>'
            )
        case Path(points, colour, width):
            corners = " ".join(f"{_px(x)},{_px(y)}" for x, y in points)
            return (
                f'<polyline points="{corners}" fill="{"none" if width else colour}" '
                f'stroke="{colour}" stroke-width="{_px(width)}"/>'
            )
        case Label():
            return (
                f'<text x="{_px(shape.at[0])}" y="{_px(shape.baseline)}" fill="{shape.colour}" '
                f'font-size="{_px(shape.size)}" font-weight="{_WEIGHTS[shape.bold]}" '
                f'text-anchor="{shape.anchor}">{escape(shape.text)}</text>'
            )


def _px(cells: float) -> str:
    return f"{round(cells * _CELL, 1):g}"


def _font_face(labels: list[Label], *, bold: bool) -> str:
    subsetter = subset.Subsetter(subset.Options(drop_tables=["GSUB", "GPOS", "GDEF", "FFTM"]))
    subsetter.populate(text="".join(label.text for label in labels if label.bold == bold))
    file = io.BytesIO()
    with TTFont(canvas.BOLD if bold else canvas.REGULAR, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
    source = f"url(data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()})"
    return f"@font-face {{ font-family: Inter; font-weight: {_WEIGHTS[bold]}; src: {source} }}"


def board(description: Mapping[str, Any]) -> bytes:
    words = description["words"]
    rows = math.ceil(len(words) / 2)
    clues_top = _HEADER + _GRID + _GAP
    height = clues_top + rows * (_CLUE_HEIGHT + _GAP) + _MARGIN - _GAP
    image = canvas.night_sky(_WIDTH, height)
    _header(image, description)
    grid = night_figure(Puzzle.from_data(description["puzzle"]), [word["path"] for word in words])
    paint(image, grid, ((_WIDTH - _GRID) // 2, _HEADER), _GRID / grid.width)
    for index, (word, colour) in enumerate(zip(words, cycle(COLOURS), strict=False)):
        column, row = divmod(index, rows)
        left, top = _MARGIN + column * (_CLUE_WIDTH + _GAP), clues_top + row * (_CLUE_HEIGHT + _GAP)
        _clue(image, word, colour, left, top)
    return canvas.png(image)


def _header(image: Image.Image, description: Mapping[str, Any]) -> None:
    room = _WIDTH - 2 * _MARGIN
    title, progress, rule = (description[part] for part in ("title", "progress", "rule"))
    fitted_text(image, (_MARGIN, 60), title, 52, STARLIGHT, width=room - 200, bold=True)
    fitted_text(
        image, (_WIDTH - _MARGIN, 60), progress, 52, MOON, width=190, bold=True, anchor="rm"
    )
    fitted_text(image, (_MARGIN, 116), rule, 32, MIST, width=room)


def _clue(image: Image.Image, word: Mapping[str, Any], colour: str, left: int, top: int) -> None:
    box = (left, top, left + _CLUE_WIDTH, top + _CLUE_HEIGHT)
    found, letters, middle = word["found"], word["letters"], top + _CLUE_HEIGHT / 2
    canvas.tile(image, box, colour if found else canvas.NIGHT, radius=20)
    if word["path"] and not found:
        canvas.tile(image, box, colour, radius=20, outline=3)
    ink = INK if found else colour if word["path"] else STARLIGHT
    for index, letter in enumerate(letters):
        x = left + 16 + (index + 0.5) * _SLOT
        if letter == "_":
            canvas.tile(image, (x - 13, middle + 10, x + 13, middle + 14), MIST, radius=2)
        else:
            canvas.centred_text(image, (x, middle), letter, 38, ink)
    note = word["finder"] if found else str(len(letters))
    room = _CLUE_WIDTH - 48 - len(letters) * _SLOT
    at = (left + _CLUE_WIDTH - 20, middle)
    fitted_text(image, at, note, 30, INK if found else MIST, width=room, anchor="rm")


def page(puzzle: Puzzle, _: Speaker, *, key: bool, title: str | None = None) -> bytes:
    """One self-contained web page on which a puzzle is solved or checked."""
    data = {
        "rows": puzzle.rows,
        "rules": asdict(puzzle.rules),
        "words": listed_words(puzzle),
        "key": dict(puzzle.paths) if key else None,
        "colours": COLOURS,
        "umlauts": letter_table("written_out"),
        "maxSide": MAX_SIDE,
        "text": _messages(_),
    }
    text = {
        "language": _.language,
        "title": title or default_title(_, puzzle.rules),
        "rules": " ".join(rule_sentences(_, puzzle.rules)),
        "prompt": _.plain("Type a word"),
        "idle": _.plain("Drag along a word, or tap its letters."),
        "how": " ".join(_advice(_, puzzle.rules)),
        "keys": _.plain("Keys: arrows move, Space takes a letter, Backspace undoes, Esc clears."),
        "clear": _.plain("Clear"),
        "restart": _.plain("Start over"),
        "reveal": _.plain("Show the answers"),
        "another": _.plain("Check another grid"),
        "paste": _.plain("Paste a grid, one row a line"),
        "wrap": _.plain("Over the edges"),
        "diagonal": _.plain("Diagonals"),
        "must_turn": _.plain("Turn at every letter"),
        "straight": _.plain("Straight lines"),
        "hop": _.plain("Cells to the next letter"),
        "use": _.plain("Use this grid"),
    }
    html = Template(_read("page.html")).substitute(
        {name: escape(value) for name, value in text.items()},
        style=_read("page.css"),
        script="\n".join(map(_read, _SCRIPTS)).replace("\nexport ", "\n"),
        data=json.dumps(data, ensure_ascii=False).replace("<", "\\u003c"),
    )
    return html.encode()


def _advice(_: Speaker, rules: Rules) -> list[str]:
    advice = [_.plain("Tap the last letter again to take it back.")]
    if rules.wrap:
        advice.append(_.plain("At an edge, let go and carry on from the other side."))
    return advice


def _messages(_: Speaker) -> dict[str, str]:
    """The page's script fills in each {name}."""
    return {
        "found": _.plain("Found {word}!", word="{word}"),
        "traced": _.plain("{word} is in the grid.", word="{word}"),
        "untraced": _.plain("{word} is there. Trace it to tick it off.", word="{word}"),
        "unlisted": _.plain("{word} is not on the list.", word="{word}"),
        "restart": _.plain("Forget the words you have found?"),
        "lost": _.plain("{word} is not in the grid.", word="{word}"),
        "tangled": _.plain("There are too many paths to try."),
        "done": _.plain("You found them all!"),
        "ragged": _.plain(
            "Give every row the same number of letters, {most} at most.", most=MAX_SIDE
        ),
    }


def _read(name: str) -> str:
    return (_HERE / name).read_text("utf-8")
