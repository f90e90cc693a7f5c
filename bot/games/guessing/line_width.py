"""Keeps a row with a name beside it on one line of a phone that is 390 px wide."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

LINE = 300
"""The room for text in a group's message, in pixels, at the usual size of type."""
_SHORTEST_NAME = 5
_NARROW, _WIDE = " .,:·'!iljI1", "mwMWжмфшщыюЖМФШЩЫЮ…→@"
_NO_TILES = str.maketrans("", "", "🟩🟨⬛🟧🟦⚫⚪")


class Credited(NamedTuple):
    row: str
    name: str
    after_name: str = ""


def credited_rows(rows: Sequence[Credited]) -> list[str]:
    """Long names are cut. Where that would leave too little of one, all go under their rows.

    A space follows a row either way, so that its guess is always found between two spaces.
    """
    beside = [_beside(*row) for row in rows]
    if all(beside):
        return beside
    return [f"{row} \n{_with_name('↳ ', without_tiles(name), after)}" for row, name, after in rows]


def _beside(row: str, name: str, after: str) -> str:
    """Empty if the name does not fit."""
    name = without_tiles(name)
    whole = f"{row} · {name}{after}"
    if width(whole) <= LINE:
        return whole
    fits = width(f"{row} · {name[:_SHORTEST_NAME]}…{after}") <= LINE
    return _with_name(f"{row} · ", name, after) if fits else ""


def without_tiles(name: str) -> str:
    """In a name on a board, tiles and pegs would pass for feedback."""
    return name.translate(_NO_TILES)


def width(text: str) -> float:
    """An estimate in pixels, since the font is the reader's."""
    return sum(map(_width_of, text))


def _with_name(before: str, name: str, after: str) -> str:
    shown = name
    while name and width(before + shown + after) > LINE:
        name = name[:-1].rstrip()
        shown = name + "…"
    return before + shown + after


@lru_cache(maxsize=1024)
def _width_of(character: str) -> float:
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So" or unicodedata.east_asian_width(character) in "WF":
        return 20
    if character in _NARROW:
        return 6.5 if character == "1" else 4.5
    latin = 15.5 if character in _WIDE else 11.5 if character.isupper() else 9.5
    return latin if character.isascii() else latin + 1
