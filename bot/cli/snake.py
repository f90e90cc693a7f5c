"""`wordnight snake` makes a puzzle from a file of words, and `snake-check` traces words in one."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial, wraps
from pathlib import Path
from random import Random
from typing import Any

import click

from bot.cli.files import STANDARD_OUTPUT, check_output, write_output
from bot.cli.words import COLUMN, LANGUAGE, first_entries
from bot.errors import UsageError
from bot.locales.speaker import SOURCE_LANGUAGE, speaker
from bot.pictures.snake.wording import cell_name
from engines.snake import grid
from engines.snake.generator import Recipe, generate
from engines.snake.grid import MAX_SIDE, MAX_WORD_LENGTH, Leaning, Puzzle, Rules, lattice_of
from engines.snake.spelling import blocked_words, letter_table, spell, spell_list, spelt_once
from engines.snake.tidying import lying_twice
from engines.snake.tracing import Letters, TooTangledError
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.reader.text import decode
from wordlists.wordfile import WordStream, read_bytes

# -h is the height.
_CONTEXT = {"help_option_names": ["-?", "--help"], "show_default": True}
_FILE = click.Path(dir_okay=False, path_type=Path)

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
_MAX_BYTES = 5_000_000
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NOTE = re.compile(
    r"""\s*["']?(#|sep=|```|"""
    r"""Did not fit \(|In more than one |Blocked in |(Skipped|Read) \d|Assumed \w+ )"""
)
_LISTED = re.compile(r"""\s*["']?[-–•*]\s""")


def _rule_flags(command: Callable[..., None]) -> Callable[..., None]:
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


def _keeps_umlauts(allowed: bool, language: Language | None) -> bool:
    """A language's `grid.toml` says if Ö is written OE. English, the default, follows German."""
    if allowed or language is None:
        return allowed
    return not language.table("grid").get("written_out") and language.code != SOURCE_LANGUAGE


def _as_typed(argument: str) -> str:
    """Under an ASCII locale, Python hands over an argument's other letters as raw bytes."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _check_outputs(source: str, *outputs: Path | None) -> None:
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


@click.command(context_settings=_CONTEXT)
@click.argument("wordfile", required=False, metavar="WORDFILE")
@click.option("-w", "--width", type=_SIDE, default=10, metavar="W", help="Columns.")
@click.option("-h", "--height", type=_SIDE, default=10, metavar="H", help="Rows.")
@click.option("--fit", is_flag=True, help="Enlarge the grid until every word is in.")
@_rule_flags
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
    type=_FILE,
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Grid, rules and paths: to FILE, or in place of the text.",
)
@click.option("--svg", type=_FILE, help="Write the grid as SVG.")
@click.option("--png", type=_FILE, help="Write the grid as PNG.")
@click.option("--pdf", type=_FILE, help="Write a page to print, with words and rules.")
@click.option("--html", type=_FILE, help="Write a web page to solve it on; - for standard output.")
@click.option("--solution", is_flag=True, help="Add the answer key to SVG, PNG, PDF and HTML.")
@click.option(
    "--title", type=_as_typed, metavar="TEXT", help="The heading of the PDF and the web page."
)
@click.option("--language", type=LANGUAGE, help="Of the words, the PDF and the web page.")
@COLUMN
def command(wordfile: str | None, json_file: Path | None, rules: Rules, **flags: Any) -> None:
    """Make a snake word search from WORDFILE (- for standard input)."""
    if wordfile is None and json_file is not None:
        # In `--json words.txt`, the flag has taken the only file name.
        wordfile, json_file = str(json_file), STANDARD_OUTPUT
    if wordfile is None:
        raise UsageError("No word file is named: give its path, or - for standard input.")
    pictures = {kind: flags[kind] for kind in ("svg", "png", "pdf", "html") if flags[kind]}
    _check_outputs(wordfile, *pictures.values(), json_file)
    recipe = _recipe(rules, flags)
    umlauts = _keeps_umlauts(flags["allow_umlauts"], flags["language"])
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
    from bot.pictures.snake import figure, images, pdf

    if kind in ("svg", "png"):
        sheet = figure.sheet_figure(puzzle, solution=flags["solution"])
        return images.svg(sheet) if kind == "svg" else images.png(sheet)
    _ = speaker(flags["language"].code if flags["language"] else SOURCE_LANGUAGE)
    make = pdf.pdf if kind == "pdf" else images.page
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


@click.command(context_settings=_CONTEXT)
@click.argument("gridfile")
@click.argument("words", nargs=-1, type=_as_typed, metavar="[WORD]...")
@_rule_flags
@click.option("--language", type=LANGUAGE, help="List its words that lie there by chance.")
@click.option(
    "--min-length",
    type=click.IntRange(1),
    default=4,
    metavar="N",
    help="The shortest word that --language lists.",
)
@click.option("--html", type=_FILE, help="Write a web page on which to check words.")
def check(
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
    _check_outputs(gridfile, html)
    file, listed = _read_grid(gridfile)
    puzzle = file if rules == Rules() else replace(file, rules=rules)
    in_grid = not letter_table("written_out").keys().isdisjoint("".join(file.rows))
    umlauts = in_grid or _keeps_umlauts(allow_umlauts, language)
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
        from bot.pictures.snake.images import page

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
