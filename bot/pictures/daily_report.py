"""A subscription's last days: its players, new and returning, and the share who solved it."""

from typing import Any

from PIL import Image

from bot.pictures import canvas

_WIDTH, _HEIGHT, _MARGIN = 1280, 1120, 56
_LEFT, _RIGHT, _GAP = 190, _WIDTH - _MARGIN - 44, 8
_PLAYERS, _SOLVED = (270, 600), (810, 970)
"""The top and the floor of each row of bars."""


def draw(description: dict[str, Any]) -> bytes:
    """`days` has each day's label, players, newcomers and solvers. `title`, `players`, `new`,
    `returning` and `solved` are labels."""
    image, days = canvas.night_sky(_WIDTH, _HEIGHT), description["days"]
    room = _WIDTH - 2 * _MARGIN
    title = description["title"]
    canvas.fitted_text(image, (_MARGIN, 84), title, 60, canvas.STARLIGHT, width=room, bold=True)
    most = _round_up(max(players for _, players, *_counts in days))
    _panel(image, _PLAYERS, description["players"], [str(most), str(most // 2), "0"], days)
    _panel(image, _SOLVED, description["solved"], ["100%", "50%", "0"], days)
    for left, key, colour in ((660, "returning", canvas.BLUE), (980, "new", canvas.MOON)):
        line = _PLAYERS[0] - 66
        canvas.tile(image, (left, line - 14, left + 28, line + 14), colour, radius=7)
        label, width = description[key], 260 if key == "returning" else 170
        canvas.fitted_text(image, (left + 40, line), label, 34, canvas.MIST, width=width)
    step = (_RIGHT - _LEFT) / len(days)
    for at, (_, players, new, solvers) in enumerate(days):
        if players:
            span = (_LEFT + at * step + _GAP / 2, _LEFT + (at + 1) * step - _GAP / 2)
            _bar(image, span, _PLAYERS, players / most, canvas.MOON if new else canvas.BLUE)
            _bar(image, span, _PLAYERS, (players - new) / most, canvas.BLUE)
            _bar(image, span, _SOLVED, solvers / players, canvas.GREEN)
    return canvas.png(image)


def _round_up(count: int) -> int:
    """To a round number that has a whole half."""
    step = 2 * 10 ** max(len(str(count)) - 2, 0)
    step = step if count < 20 else max(step, 10 ** (len(str(count)) - 1))
    return int(max(-(-count // step), 1) * step)


def _panel(
    image: Image.Image, rows: tuple[int, int], title: str, scale: list[str], days: list[Any]
) -> None:
    top, floor = rows
    canvas.tile(image, (_MARGIN, top - 120, _WIDTH - _MARGIN, floor + 70), canvas.TILE, radius=32)
    at = (_MARGIN + 36, top - 66)
    canvas.fitted_text(image, at, title, 42, canvas.STARLIGHT, width=540, bold=True)
    for place, label in enumerate(scale):
        line = top + (floor - top) * place / (len(scale) - 1)
        canvas.tile(image, (_LEFT, line - 1, _RIGHT, line + 1), canvas.GREY, radius=0)
        canvas.fitted_text(
            image, (_LEFT - 14, line), label, 30, canvas.MIST, width=100, anchor="rm"
        )
    step = (_RIGHT - _LEFT) / len(days)
    for day in range(len(days) - 1, -1, -7):
        middle = min(_LEFT + (day + 0.5) * step, _RIGHT - 34)
        canvas.centred_text(image, (middle, floor + 34), days[day][0], 28, canvas.MIST, bold=False)


def _bar(
    image: Image.Image, span: tuple[float, float], rows: tuple[int, int], share: float, colour: str
) -> None:
    top, floor = rows
    canvas.tile(image, (span[0], floor - (floor - top) * share, span[1], floor), colour, radius=4)
