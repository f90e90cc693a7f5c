"""A player's statistics as a card: a panel for each game, with its figures and its tries."""

from itertools import cycle
from typing import Any

from PIL import Image

from bot.pictures import canvas
from bot.pictures.canvas import MIST, MOON, STARLIGHT, fitted_text

_WIDTH, _MARGIN, _GAP, _PADDING = 1080, 44, 22, 36
_HEADER, _FOOTER = 230, 96
_LEFT, _RIGHT = _MARGIN + _PADDING, _WIDTH - _MARGIN - _PADDING
_FIGURES_HEIGHT, _CHART_HEIGHT = 236, 210
_ACCENTS = ("#7fdc95", "#b9a5ff", "#7cc0ff", "#ffa877", "#ffe08a")
_CROWN = ((0, 8), (13, 20), (24, 0), (35, 20), (48, 8), (43, 36), (5, 36))
_CROWNS_HEIGHT = 56


def draw(description: dict[str, Any]) -> bytes:
    """All text arrives translated.

    The keys are `title`, `subtitle`, `footer`, perhaps `crowns`, and `panels`, each with `title`,
    `aside`, `figures` (pairs of value and label) and `bars` (pairs of label and count).
    """
    panels = description["panels"]
    crowns = description.get("crowns")
    top = _HEADER + _CROWNS_HEIGHT * bool(crowns)
    height = top + sum(_height(panel) + _GAP for panel in panels) - _GAP + _FOOTER
    image = canvas.night_sky(_WIDTH, height)
    _header(image, description["title"], description["subtitle"])
    if crowns:
        _crowns(image, crowns)
    for panel, accent in zip(panels, cycle(_ACCENTS)):
        _panel(image, top, panel, accent)
        top += _height(panel) + _GAP
    middle = (_WIDTH / 2, height - _FOOTER / 2)
    canvas.centred_text(image, middle, description["footer"], 30, MIST, bold=False)
    return canvas.png(image)


def _height(panel: dict[str, Any]) -> int:
    return _FIGURES_HEIGHT + _CHART_HEIGHT * bool(panel["bars"])


def _header(image: Image.Image, title: str, subtitle: str) -> None:
    if not canvas.drawable(title):
        title = "Wordnight"  # The name is all emoji, or in a script that no bundled font has.
    room = _RIGHT - _LEFT - 160
    fitted_text(image, (_LEFT, 96), title, 76, STARLIGHT, width=room, bold=True)
    fitted_text(image, (_LEFT, 168), subtitle, 36, MOON, width=room)
    canvas.crescent(image, (_RIGHT - 124, 58), 124)


def _crowns(image: Image.Image, text: str) -> None:
    line = _HEADER - 2
    canvas.path(image, [(_LEFT + x, line - 20 + y) for x, y in _CROWN], MOON)
    fitted_text(image, (_LEFT + 64, line), text, 36, MOON, width=_RIGHT - _LEFT - 64)


def _panel(image: Image.Image, top: int, panel: dict[str, Any], accent: str) -> None:
    box = (_MARGIN, top, _WIDTH - _MARGIN, top + _height(panel))
    canvas.tile(image, box, canvas.TILE, radius=28)
    line, third = top + 52, (_RIGHT - _LEFT) / 3
    fitted_text(image, (_LEFT, line), panel["title"], 42, accent, width=third, bold=True)
    fitted_text(image, (_RIGHT, line), panel["aside"], 30, MIST, width=2 * third - 20, anchor="rm")
    _figures(image, top + 134, panel["figures"])
    if panel["bars"]:
        box = (_LEFT, top + _FIGURES_HEIGHT - 8, _RIGHT, top + _height(panel) - 66)
        canvas.bars(image, box, panel["bars"], accent, 28)


def _figures(image: Image.Image, line: int, figures: list[tuple[str, str]]) -> None:
    step = (_RIGHT - _LEFT) / len(figures)
    for place, (value, label) in enumerate(figures):
        middle, room = _LEFT + (place + 0.5) * step, step - 16
        fitted_text(image, (middle, line), value, 68, STARLIGHT, width=room, bold=True, anchor="mm")
        fitted_text(image, (middle, line + 60), label, 28, MIST, width=room, anchor="mm")
