"""`wordnight snake-check`: trace words in a grid."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial
from pathlib import Path

import click

from bot.cli.files import STANDARD_OUTPUT, write_output
from bot.cli.snake import HELP_FLAGS, OUTPUT, as_typed, check_outputs, keeps_umlauts, rule_flags
from bot.cli.words import language_named
from bot.errors import UsageError
from bot.locales.speaker import SOURCE_LANGUAGE, speaker
from bot.pictures.snake.wording import cell_name
from engines.snake import grid
from engines.snake.grid import MAX_SIDE, MAX_WORD_LENGTH, Puzzle, Rules
from engines.snake.spelling import letter_table, spell, spell_list
from engines.snake.tracing import Letters, TooTangledError
from wordlists.language import Language
from wordlists.lexicon import lexicon
from wordlists.reader.text import decode
from wordlists.wordfile import read_bytes

_MAX_BYTES = 5_000_000
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NOTE = re.compile(
    r"""\s*["']?(#|sep=|```|"""
    r"""Did not fit \(|In more than one |Blocked in |(Skipped|Read) \d|Assumed \w+ )"""
)
_LISTED = re.compile(r"""\s*["']?[-–•*]\s""")


@click.command(context_settings=HELP_FLAGS | {"show_default": True})
@click.argument("gridfile")
@click.argument("words", nargs=-1, type=as_typed, metavar="[WORD]...")
@rule_flags
@click.option(
    "--language", callback=language_named, help="List its words that lie there by chance."
)
@click.option(
    "--min-length",
    type=click.IntRange(1),
    default=4,
    metavar="N",
    help="The shortest word that --language lists.",
)
@click.option("--html", type=OUTPUT, help="Write a web page on which to check words.")
def command(
    gridfile: str,
    words: tuple[str, ...],
    rules: Rules,
    allow_umlauts: bool,
    language: Language | None,
    min_length: int,
    html: Path | None,
) -> None:
    """Show each WORD's path in GRIDFILE (- for standard input).

    The file is the output of `wordnight snake`, or a bare grid. Without a WORD, the file's own
    words are traced. A cell is named by column and row, from A1 at the top left. The exit status
    is 1 if a word is not found.
    """
    check_outputs(gridfile, html)
    file, listed = _read_grid(gridfile)
    puzzle = file if rules == Rules() else replace(file, rules=rules)
    in_grid = not letter_table("written_out").keys().isdisjoint("".join(file.rows))
    umlauts = in_grid or keeps_umlauts(allow_umlauts, language)
    words = tuple(map(language.upper, words)) if language else words
    wanted = _spelt(words or listed, umlauts=umlauts)
    if not (wanted or language or html):
        raise UsageError(f"{gridfile} lists no words: name some, or give --language or --html.")
    letters, say = Letters.of(puzzle), partial(click.echo, err=html == STANDARD_OUTPUT)
    paths: dict[str, grid.Path] = {}
    for word in wanted:
        try:
            if path := letters.trace(word):
                paths[word] = path
            say(_line(puzzle, word, path) if path else f"{word}: not found")
        except TooTangledError:
            say(f"{word}: undecided, too many paths to try")
    if language:
        known = spell_list(map(language.upper, lexicon(language.code).accepted), umlauts=umlauts)
        others = (word for word in known if len(word) >= min_length and word not in paths)
        chance = letters.hidden(sorted(others))
        say(f"{chr(10) * bool(wanted)}Hidden by chance ({len(chance):,}):")
        for word in sorted(chance, key=lambda word: (-len(word), word)):
            say(_line(puzzle, word, chance[word]))
    if html:
        from bot.pictures.snake.page import page

        _ = speaker(language.code if language else SOURCE_LANGUAGE)
        write_output(html, page(replace(puzzle, paths=paths), _, key=False))
    if len(paths) < len(wanted):
        click.get_current_context().exit(1)


def _spelt(words: Sequence[str], *, umlauts: bool) -> list[str]:
    for word in words:
        if not 0 < len(spell(word, umlauts=umlauts)) <= MAX_WORD_LENGTH:
            raise UsageError(f"{word[:20]!r} is no word: give 1 to {MAX_WORD_LENGTH} letters.")
    return list(dict.fromkeys(spell(word, umlauts=umlauts) for word in words))


def _line(puzzle: Puzzle, word: str, path: grid.Path) -> str:
    return f"{word}: {' '.join(cell_name(puzzle, cell) for cell in path)}"


def _read_grid(source: str) -> tuple[Puzzle, list[str]]:
    """The grid and the words that the file lists. Only JSON records rules."""
    text = "\n".join(decode(read_bytes(source, source, _MAX_BYTES), source))
    text = _TERMINAL_COLOUR.sub("", text)
    if text.lstrip().startswith("{"):
        return _from_json(source, text)
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if not _NOTE.match(line)]
    start = next((n for n, line in lines if "randomlyfilled" in _letters(line).lower()), 0)
    words = [_letters(line) for n, line in lines if n < start and _LISTED.match(line)]
    rows = _rows(source, [(n, line) for n, line in lines if n > start])
    return Puzzle(rows, Rules()), words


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


def _from_json(source: str, text: str) -> tuple[Puzzle, list[str]]:
    try:
        data = json.loads(text)
        rules = Rules(**data["rules"])
        if any(type(getattr(rules, f.name)) is not type(f.default) for f in fields(rules)):
            raise TypeError
        words = [_letters(entry["word"]) for entry in data["words"]]
        return Puzzle(_rows(source, list(enumerate(data["grid"], 1))), rules), words
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise UsageError(
            f"{source} is not what `wordnight snake --json` writes: give that, or a bare grid."
        ) from error
