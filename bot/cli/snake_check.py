"""`wordnight snake-check`: trace words in a grid."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from bot.cli.snake_grid import read_grid
from bot.cli.snake_options import (
    HELP_FLAGS,
    OUTPUT,
    STANDARD_OUTPUT,
    as_typed,
    check_outputs,
    keeps_umlauts,
    rule_flags,
    to_language,
    write,
)
from bot.errors import UsageError
from bot.locales.speaker import SOURCE_LANGUAGE, speaker
from bot.pictures.snake.wording import cell_name
from engines.snake import grid
from engines.snake.grid import MAX_WORD_LENGTH, Puzzle, Rules
from engines.snake.spelling import spell, spell_list, written_out
from engines.snake.tracing import Letters, TooTangledError
from wordlists.language import Language
from wordlists.lexicon import lexicon


@click.command(context_settings=HELP_FLAGS | {"show_default": True})
@click.argument("gridfile")
@click.argument("words", nargs=-1, type=as_typed, metavar="[WORD]...")
@rule_flags
@click.option("--language", callback=to_language, help="List its words that lie there by chance.")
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
    file = read_grid(gridfile, language)
    puzzle = Puzzle(file.rows, file.rules if file.rules and rules == Rules() else rules)
    in_grid = not written_out().keys().isdisjoint("".join(file.rows))
    umlauts = in_grid or keeps_umlauts(allow_umlauts, language)
    wanted = _spelt(words or file.words, umlauts=umlauts)
    if not (wanted or language or html):
        raise UsageError(f"{gridfile} lists no words: name some, or give --language or --html.")
    letters, say = Letters.of(puzzle), partial(click.echo, err=html == STANDARD_OUTPUT)
    paths = {word: path for word in wanted if (path := _check(puzzle, letters, word, say))}
    if language:
        chance = _by_chance(letters, language, min_length, umlauts=umlauts)
        chance = {word: path for word, path in chance.items() if word not in paths}
        say(f"{chr(10) * bool(wanted)}Hidden by chance ({len(chance):,}):")
        for word in sorted(chance, key=lambda word: (-len(word), word)):
            say(_line(puzzle, word, chance[word]))
    if html:
        from bot.pictures.snake.page import page

        _ = speaker(language.code if language else SOURCE_LANGUAGE)
        write(html, page(replace(puzzle, paths=paths), _, key=False))
    if len(paths) < len(wanted):
        click.get_current_context().exit(1)


def _spelt(words: Sequence[str], *, umlauts: bool) -> list[str]:
    for word in words:
        if not 0 < len(spell(word, umlauts=umlauts)) <= MAX_WORD_LENGTH:
            raise UsageError(f"{word[:20]!r} is no word: give 1 to {MAX_WORD_LENGTH} letters.")
    return list(dict.fromkeys(spell(word, umlauts=umlauts) for word in words))


def _check(
    puzzle: Puzzle, letters: Letters, word: str, say: Callable[[str], None]
) -> grid.Path | None:
    try:
        path = letters.trace(word)
    except TooTangledError:
        say(f"{word}: undecided, too many paths to try")
        return None
    say(_line(puzzle, word, path) if path else f"{word}: not found")
    return path


def _line(puzzle: Puzzle, word: str, path: grid.Path) -> str:
    return f"{word}: {' '.join(cell_name(puzzle, cell) for cell in path)}"


def _by_chance(
    letters: Letters, language: Language, min_length: int, *, umlauts: bool
) -> dict[str, grid.Path]:
    dictionary = spell_list(lexicon(language.code).accepted, umlauts=umlauts)
    return letters.hidden(sorted(word for word in dictionary if len(word) >= min_length))
