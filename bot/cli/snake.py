"""`wordnight snake`, which makes a puzzle from a file of words, and the flags for its rules."""

import json
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from random import Random
from typing import Any

import click

from bot.cli.files import STANDARD_OUTPUT, check_output, write_output
from bot.cli.words import COLUMN, first_entries, language_named
from bot.errors import UsageError
from bot.locales.speaker import SOURCE_LANGUAGE, speaker
from engines.snake.generator import Recipe, generate
from engines.snake.grid import MAX_SIDE, MAX_WORD_LENGTH, Leaning, Puzzle, Rules, lattice_of
from engines.snake.spelling import blocked_words, spelt_once
from engines.snake.tidying import lying_twice
from engines.snake.tracing import Letters
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.wordfile import WordStream

# -h is the height.
HELP_FLAGS = {"help_option_names": ["-?", "--help"]}
OUTPUT = click.Path(dir_okay=False, path_type=Path)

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
MAX_WORDS = 10_000
_SIDE = click.IntRange(1, MAX_SIDE)
_WEIGHT = click.IntRange(0, 1_000_000)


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
    """A language's `grid.toml` says if Ö is written OE. English, the default, follows German."""
    if allowed or language is None:
        return allowed
    return not language.table("grid").get("written_out") and language.code != SOURCE_LANGUAGE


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
        check_output(path)
        taken.add(path.resolve())


def _to_weights(
    context: click.Context, flag: click.Parameter, text: str | None
) -> list[int] | None:
    if text is None:
        return None
    if len(parts := text.split(",")) != 4:
        raise UsageError("--weights takes right, left, down and up, such as --weights 4,1,2,1.")
    return [_WEIGHT(part, flag, context) for part in parts]


@click.command(context_settings=HELP_FLAGS | {"show_default": True})
@click.argument("wordfile", required=False, metavar="WORDFILE")
@click.option("-w", "--width", type=_SIDE, default=10, metavar="W", help="Columns.")
@click.option("-h", "--height", type=_SIDE, default=10, metavar="H", help="Rows.")
@click.option("--fit", is_flag=True, help="Enlarge the grid until every word is in.")
@rule_flags
@click.option("--right-weight", type=_WEIGHT, metavar="N", help="Go right N times as often.")
@click.option("--down-weight", type=_WEIGHT, metavar="N", help="Go down N times as often.")
@click.option("--weights", callback=_to_weights, metavar="R,L,D,U", help="All four; 0 is never.")
@click.option(
    "--prefer-same-direction",
    type=click.IntRange(0, 100),
    default=0,
    metavar="PERCENT",
    help="How often a word carries straight on where it can.",
)
@click.option(
    "--sort",
    type=click.Choice(["ascending", "descending"], case_sensitive=False),
    help="Place words by length, not in the file's order.",
)
@click.option("--pack", is_flag=True, help="Fit as much as possible, whatever the order.")
@click.option(
    "--effort", type=click.IntRange(1, 1000), default=1, metavar="N", help="Search N times as long."
)
@click.option(
    "--max-tries",
    type=click.IntRange(1),
    metavar="N",
    help="Dead ends before a word is left out.  [default: 10 × W × H]",
)
@click.option("--seed", type=int, help="The same seed gives the same puzzle on any machine.")
@click.option(
    "--json",
    "json_file",
    type=OUTPUT,
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Grid, rules and paths: to FILE, or in place of the text.",
)
@click.option("--svg", type=OUTPUT, help="Write the grid as SVG.")
@click.option("--png", type=OUTPUT, help="Write the grid as PNG.")
@click.option("--pdf", type=OUTPUT, help="Write a page to print, with words and rules.")
@click.option("--html", type=OUTPUT, help="Write a web page to solve it on; - for standard output.")
@click.option("--solution", is_flag=True, help="Add the answer key to SVG, PNG, PDF and HTML.")
@click.option(
    "--title", type=as_typed, metavar="TEXT", help="The heading of the PDF and the web page."
)
@click.option("--language", callback=language_named, help="Of the words, the PDF and the web page.")
@COLUMN
def command(wordfile: str | None, json_file: Path | None, rules: Rules, **flags: Any) -> None:
    """Make a snake word search from WORDFILE (- for standard input)."""
    if wordfile is None and json_file is not None:
        # In `--json words.txt`, the flag has taken the only file name.
        wordfile, json_file = str(json_file), STANDARD_OUTPUT
    if wordfile is None:
        raise UsageError("No word file is named: give its path, or - for standard input.")
    pictures = {kind: flags[kind] for kind in ("svg", "png", "pdf", "html") if flags[kind]}
    check_outputs(wordfile, *pictures.values(), json_file)
    recipe = _recipe(rules, flags)
    umlauts = keeps_umlauts(flags["allow_umlauts"], flags["language"])
    words = _words(wordfile, flags["language"], flags["column"], umlauts=umlauts)
    if flags["sort"]:
        words.sort(key=len, reverse=flags["sort"] == "descending")
    if pictures.keys() & {"png", "pdf"}:
        _check_drawable(words)
    languages = [flags["language"].code] if flags["language"] else LANGUAGES
    puzzle = generate(words, recipe, blocked_words(*languages, among=words), Random(flags["seed"]))
    left_out = [word for word in words if word not in puzzle.paths]
    if left_out and recipe.fit:
        raise UsageError(
            f"Even a {MAX_SIDE}×{MAX_SIDE} grid has no room for {_some(left_out)}: "
            "give fewer or shorter words, or loosen the rules."
        )
    for kind, path in pictures.items():
        write_output(path, _picture(kind, puzzle, flags))
    data = json.dumps(puzzle.to_data() | {"unplaced": left_out}, ensure_ascii=False)
    if json_file:
        write_output(json_file, f"{data}\n".encode())
    if STANDARD_OUTPUT not in (json_file, *pictures.values()):
        click.echo(_text(puzzle))
    if left_out:
        click.echo(f"Did not fit (--fit enlarges the grid): {', '.join(left_out)}", err=True)
    if twice := lying_twice(puzzle):
        click.echo(f"In more than one place (the key shows one): {', '.join(twice)}", err=True)
    _name_blocked_words(puzzle, flags["language"])


def _recipe(rules: Rules, flags: dict[str, Any]) -> Recipe:
    right, left, down, up = flags["weights"] or (1, 1, 1, 1)
    right = right if flags["right_weight"] is None else flags["right_weight"]
    down = down if flags["down_weight"] is None else flags["down_weight"]
    if not any(weights := (right, left, down, up)):
        raise UsageError("With every weight 0 a word can go nowhere: raise at least one.")
    if rules.must_turn and not ((right or left) and (down or up)):
        raise UsageError(
            "--forbid-same-direction needs somewhere to turn: give a weight to right or left, "
            "and one to down or up."
        )
    width, height = flags["width"], flags["height"]
    if rules.hop > 1 and not (flags["fit"] or any(lattice_of(width, height, rules).steps)):
        raise UsageError(
            f"On a {width}×{height} grid, --hop {rules.hop} reaches no other cell: "
            "change the hop or the size."
        )
    leaning = Leaning(weights, flags["prefer_same_direction"])
    effort = {name: flags[name] for name in ("max_tries", "pack", "effort", "fit")}
    return Recipe(width, height, rules, leaning, **effort)


def _words(file: str, language: Language | None, column: str | None, *, umlauts: bool) -> list[str]:
    stream = WordStream(file, language, usual=LANGUAGES[SOURCE_LANGUAGE], column=column)
    words = spelt_once(stream, stream.language, stream.findings, MAX_WORD_LENGTH, umlauts=umlauts)
    if len(words) > MAX_WORDS:
        raise UsageError(f"{file} has {len(words):,} words: give {MAX_WORDS:,} at most.")
    report = stream.findings.report()
    if not words:
        advice = (
            f"There are no words in {file}: write one a line, of up to {MAX_WORD_LENGTH} letters."
        )
        raise UsageError(f"{advice} {'. '.join(report)}".strip())
    # The puzzle lists the words, which says all about a list that holds nothing else.
    if any(entry.note for entry in words.values()):
        known = "" if stream.layout.is_doubtful else f" in {stream.language.english_name}"
        first = first_entries([(entry.text, entry.note) for entry in words.values()])
        report.append(f"Read {len(words):,}{known}: {'; '.join(map(str.strip, first))}")
    for remark in report:
        click.echo(remark, err=True)
    return list(words)


def _check_drawable(words: Sequence[str]) -> None:
    from bot.pictures.canvas import undrawable

    if missing := sorted(undrawable("".join(words))):
        raise UsageError(f"The bundled fonts lack {_some(missing)}: use --svg or --html instead.")


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")


def _picture(kind: str, puzzle: Puzzle, flags: dict[str, Any]) -> bytes:
    # Imported here, since loading them takes longer than making a puzzle.
    from bot.pictures.snake import figure, images, page, pdf

    if kind in ("svg", "png"):
        sheet = figure.sheet_figure(puzzle, solution=flags["solution"])
        return images.svg(sheet) if kind == "svg" else images.png(sheet)
    _ = speaker(flags["language"].code if flags["language"] else SOURCE_LANGUAGE)
    make = pdf.pdf if kind == "pdf" else page.page
    return make(puzzle, _, key=flags["solution"], title=flags["title"])


def _text(puzzle: Puzzle) -> str:
    filler = puzzle.filler_count
    share = filler / (puzzle.width * puzzle.height)
    lines = ["Emplaced words:", "", *(f"- {word}" for word in puzzle.paths), ""]
    lines += [f"Randomly filled {filler} cells ({share:.1%})", ""]
    return "\n".join([*lines, *puzzle.rows])


def _name_blocked_words(puzzle: Puzzle, chosen: Language | None) -> None:
    letters = Letters.of(puzzle)
    for language in [chosen] if chosen else LANGUAGES.values():
        if formed := letters.hidden(blocked_words(language.code, among=puzzle.paths)):
            click.echo(
                f"Blocked in {language.english_name}, and formed by your own words "
                f"(try another --seed or a larger grid): {', '.join(sorted(formed))}",
                err=True,
            )
