"""What `snake` and `snake-check` share: the flags for rules and language, and writing a file."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from bot.errors import UsageError
from engines.snake.grid import MAX_SIDE, Rules
from wordlists.language import Language
from wordlists.languages import LANGUAGES, find_language

# -h is the height.
HELP_FLAGS = {"help_option_names": ["-?", "--help"]}
OUTPUT = click.Path(dir_okay=False, path_type=Path)
STANDARD_OUTPUT = Path("-")

_RULE_FLAGS = (
    click.option(
        "--hop",
        type=click.IntRange(1, MAX_SIDE - 1),
        default=1,
        metavar="N",
        help="The next letter lies N cells away.",
    ),
    click.option("--forbid-wrap", is_flag=True, help="No word runs over an edge."),
    click.option("--forbid-same-direction", is_flag=True, help="Words turn at every letter."),
    click.option("--diagonal", is_flag=True, help="Words may also run diagonally."),
    click.option("--straight", is_flag=True, help="A classic word search: no turns, no wrapping."),
    click.option("--allow-umlauts", is_flag=True, help="Keep Ä, Ö, Ü and ß as one cell each."),
)


def rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags, and hands the command `rules` and `allow_umlauts`."""

    @wraps(command)
    def with_rules(
        hop: int,
        forbid_wrap: bool,
        forbid_same_direction: bool,
        diagonal: bool,
        straight: bool,
        **others: Any,
    ) -> None:
        if straight and forbid_same_direction:
            raise UsageError(
                "--straight forbids turns and --forbid-same-direction demands them: drop one."
            )
        wrap = not (forbid_wrap or straight)
        command(rules=Rules(hop, wrap, diagonal, forbid_same_direction, straight), **others)

    flagged: Callable[..., None] = with_rules
    for flag in reversed(_RULE_FLAGS):
        flagged = flag(flagged)
    return flagged


def keeps_umlauts(allowed: bool, language: Language | None) -> bool:
    """German writes OE for Ö, and English, being the default, follows it."""
    return allowed or (language is not None and language.code not in ("de", "en"))


def to_language(
    _context: click.Context, _flag: click.Parameter, name: str | None
) -> Language | None:
    if name is None:
        return None
    if language := find_language(name):
        return language
    raise UsageError(f"There is no language {name!r}: choose from {', '.join(LANGUAGES)}.")


def as_typed(argument: str) -> str:
    """Under an ASCII locale, Python hands over an argument's other letters as raw bytes."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def check_outputs(source: str, *outputs: Path | None) -> None:
    """Before any work is done, and so that no file takes the place of another."""
    if outputs.count(STANDARD_OUTPUT) > 1:
        raise UsageError("Only one output can go to standard output: name a file for the others.")
    taken = {Path(source).resolve()}
    for path in outputs:
        if path is None or path == STANDARD_OUTPUT:
            continue
        if not path.parent.is_dir():
            raise UsageError(f"Cannot write {path}: make the folder {path.parent} first.")
        if path.resolve() in taken:
            raise UsageError(f"{path} is named twice and would be overwritten: choose a new name.")
        taken.add(path.resolve())


def write(path: Path, content: bytes) -> None:
    if path == STANDARD_OUTPUT:
        click.echo(content, nl=False)
        return
    try:
        path.write_bytes(content)
    except OSError as error:
        raise UsageError(f"Cannot write {path} ({error.strerror}): choose another path.") from error
