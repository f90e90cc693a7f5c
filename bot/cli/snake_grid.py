"""Reads a grid file: what `wordnight snake` prints, as text or JSON, or bare rows of letters."""

import json
import re
import sys
from collections import Counter
from dataclasses import dataclass, fields
from pathlib import Path

from bot.errors import UsageError
from engines.snake.grid import MAX_SIDE, Rules
from engines.snake.spelling import spell
from wordlists.decoding import decode
from wordlists.language import Language

_MAX_BYTES = 5_000_000
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NOTE = re.compile(
    r"""\s*["']?(#|sep=|```|Did not fit \(|In more than one |Blocked in |Skipped \d|Assumed \w+ )"""
)
_LISTED = re.compile(r"""\s*["']?[-–•*]\s""")


@dataclass(frozen=True)
class GridFile:
    rows: tuple[str, ...]
    words: tuple[str, ...] = ()
    rules: Rules | None = None
    """Only JSON records them."""


def read_grid(source: str, language: Language | None) -> GridFile:
    text = _TERMINAL_COLOUR.sub("", decode(_bytes(source), language)[0])
    if text.lstrip().startswith("{"):
        return _from_json(source, text)
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if not _NOTE.match(line)]
    start = next((n for n, line in lines if "randomlyfilled" in _letters(line).lower()), 0)
    words = [_letters(line) for n, line in lines if n < start and _LISTED.match(line)]
    rows = _rows(source, [(n, line) for n, line in lines if n > start])
    return GridFile(rows, tuple(words))


def _bytes(source: str) -> bytes:
    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(
            f"Cannot read {source} ({error.strerror}): give the path of a text file with a grid."
        ) from error
    if len(data) > _MAX_BYTES:
        raise UsageError(f"{source} is too large to be a grid: give {MAX_SIDE} rows at most.")
    return data


def _letters(line: str) -> str:
    return spell(line, umlauts=True)


def _rows(source: str, lines: list[tuple[int, str]]) -> tuple[str, ...]:
    if any("\ufffd" in line or "\0" in line.rstrip("\0") for _, line in lines):
        raise UsageError(f"{source} is not readable text: save the grid as plain text in UTF-8.")
    rows = {number: row for number, line in lines if (row := _letters(line))}
    if not rows:
        raise UsageError(f"There is no grid in {source}: write one row of letters a line.")
    [(width, _)] = Counter(map(len, rows.values())).most_common(1)
    for number, row in rows.items():
        if len(row) != width:
            raise UsageError(
                f"Line {number} of {source} has {len(row)} letters, but other rows have {width}: "
                "give every row the same number, and nothing but the grid."
            )
    if max(width, len(rows)) > MAX_SIDE:
        raise UsageError(f"The grid is {width}×{len(rows)}: give {MAX_SIDE}×{MAX_SIDE} at most.")
    return tuple(rows.values())


def _from_json(source: str, text: str) -> GridFile:
    try:
        data = json.loads(text)
        rules = Rules(**data["rules"])
        if any(type(getattr(rules, f.name)) is not type(f.default) for f in fields(rules)):
            raise TypeError
        words = tuple(_letters(entry["word"]) for entry in data["words"])
        return GridFile(_rows(source, list(enumerate(data["grid"], 1))), words, rules)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise UsageError(
            f"{source} is not what `wordnight snake --json` writes: give that, or a bare grid."
        ) from error
