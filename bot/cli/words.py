"""`wordnight words`: the shipped word lists, and the words that the bot has learned."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import click

from bot.cli.files import STANDARD_OUTPUT, with_database, write_output
from bot.errors import UsageError
from bot.pictures.files import csv_text
from bot.store import shared_words
from bot.store.database import Database
from bot.store.shared_words import WaitingWords, import_words, waiting_words
from engines.chain.judge import Verdict, look_up
from wordlists.language import Language
from wordlists.languages import LANGUAGES, find_language
from wordlists.lexicon import ANSWER_LENGTHS, lexicon
from wordlists.meanings import all_meanings
from wordlists.wordfile import Reason, WordStream
from wordlists.words import words_of

COLUMN = click.option("--column", help="The column of words, by its header or its number from 1.")

_WORDS_BETWEEN_COUNTS = 500_000
_REFUSALS = {
    Verdict.BLOCKED: Reason.BLOCKED,
    Verdict.TOO_SHORT: Reason.TOO_SHORT,
    Verdict.TOO_LONG: Reason.TOO_LONG,
    Verdict.NOT_A_NOUN: Reason.NOT_A_NOUN,
}


def language_named(name: str) -> Language:
    if language := find_language(name):
        return language
    raise UsageError(f"There is no language {name!r}. Use one of {', '.join(LANGUAGES)}.")


LANGUAGE = click.types.FuncParamType(language_named)
LANGUAGE.name = "language"


def first_entries(entries: Sequence[tuple[str, str]]) -> list[str]:
    """What every import shows of what it read."""
    return [f"  {word} — {note[:100]}" if note else f"  {word}" for word, note in entries[:3]]


@click.group()
def command() -> None:
    """List the shipped words; import, export or forget learned ones."""


@command.command("list")
@click.argument("language", metavar="LANG", type=LANGUAGE)
@click.option(
    "--kind",
    type=click.Choice(
        ["accepted", "answers", "chain", "blocked", "meanings"], case_sensitive=False
    ),
    default="accepted",
    show_default=True,
)
@click.option("--length", type=click.IntRange(min=1), help="Only words of this many letters.")
def list_words(language: Language, kind: str, length: int | None) -> None:
    """Print one of a language's lists, one lower-case word a line.

    With --kind meanings, a tab and the word's meaning follow it.
    """
    lists = lexicon(language.code)
    if kind == "meanings" and not any(all_meanings(language.code)):
        click.echo(f"There are no meanings in {language.english_name}.", err=True)
    kinds: dict[str, Callable[[], Iterable[str]]] = {
        "accepted": lambda: lists.accepted,
        "answers": lambda: (word for n in ANSWER_LENGTHS for word in lists.answers(n)),
        "chain": lambda: lists.chain,
        "blocked": lambda: sorted(lists.blocked),
        "meanings": lambda: map("\t".join, all_meanings(language.code)),
    }
    rows = (row for row in kinds[kind]() if length in (None, len(row.partition("\t")[0])))
    click.echo(_lines(rows), nl=False)


@command.command("import")
@click.argument("file")
@click.option("--language", "-l", required=True, type=LANGUAGE, help="Such as en or ru.")
@COLUMN
def import_file(file: str, language: Language, column: str | None) -> None:
    """Give every chat the words of FILE (- for standard input). Safe while the bot runs."""

    async def add(db: Database) -> tuple[int, int, list[str]]:
        vetoed = set(await shared_words.vetoed(db, language.code))
        with waiting_words(db) as words:
            first = _gather(file, language, column, vetoed, words)
            with click.progressbar(
                length=len(words), label="Importing", file=sys.stderr
            ) as progress:
                new = await import_words(db, language.code, words, progress.update)
        if not sys.stderr.isatty():  # click draws its bar only on a terminal.
            click.echo(progress.format_pos(), err=True)
        return new, len(words) - new, first_entries(first)

    new, had, first = with_database(add, create=True)
    click.echo(f"Imported {_count(new)} in {language.english_name}; {had:,} already shared.")
    click.echo(_lines(first), nl=False)


def _gather(
    file: str, language: Language, column: str | None, vetoed: set[str], words: WaitingWords
) -> list[tuple[str, str]]:
    """Adds the file's usable words, reports what was assumed and skipped, and returns the first."""
    first: list[tuple[str, str]] = []
    stream, source = WordStream(file, language, column=column), words_of(language.code)
    for seen, (word, entry) in enumerate(stream.in_language(language), 1):
        if seen % _WORDS_BETWEEN_COUNTS == 0:
            click.echo(f"Read {_count(seen)}…", err=True)
        reason = Reason.VETOED if word in vetoed else _REFUSALS.get(look_up(source, word))
        if reason or not words.add(word):
            stream.findings.skip(entry.line, entry.text, reason or Reason.DUPLICATE)
        elif len(first) < 3:
            first.append((word, entry.note))
    report = stream.findings.report()
    if not words:
        raise UsageError(
            f"{file} has no {language.english_name} word to import: check the file and --language."
            f" {'. '.join(report)}"
        )
    click.echo(_lines(report), nl=False)
    return first


@command.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--language", "-l", type=LANGUAGE, help="Default: all.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv"], case_sensitive=False),
    help="Default: csv if FILE ends in .csv, else text.",
)
@click.option("--shared", is_flag=True, help="Leave out words that only some chats have.")
def export(file: Path | None, language: Language | None, form: str | None, shared: bool) -> None:
    """Write the learned words to FILE or standard output. Both forms can be imported again."""

    async def read(db: Database) -> list[shared_words.Known]:
        codes = [language.code] if language else LANGUAGES
        return [word for code in codes for word in await shared_words.known(db, code)]

    known = [word for word in with_database(read) if word.shared or not shared]
    as_csv = form == "csv" if form else file is not None and file.suffix.lower() == ".csv"
    if as_csv:
        rows = ((one.word, one.language, int(one.shared), one.chats) for one in known)
        text = csv_text([shared_words.Known._fields, *rows])
    elif len(codes := sorted({one.language for one in known})) > 1:
        raise UsageError(
            f"Plain text would mix the words of {', '.join(codes)}."
            " Choose one with --language, or use --format csv."
        )
    else:
        text = _lines(one.word for one in known)
    if file is None or file == STANDARD_OUTPUT:
        click.echo(text, nl=False)
        return
    # Excel reads a CSV as UTF-8 only if it has the mark.
    write_output(file, text.encode("utf-8-sig" if as_csv else "utf-8"), private=not shared)
    click.echo(f"Wrote {_count(len(known))} to {file}.")


@command.command()
@click.argument("typed", metavar="WORD...", nargs=-1, required=True)
@click.option("--language", "-l", type=LANGUAGE, help="Default: wherever it was learned.")
@click.option("--veto", is_flag=True, help="Never learn it again.")
def forget(typed: tuple[str, ...], language: Language | None, veto: bool) -> None:
    """Make every chat forget learned words."""

    async def remove(db: Database) -> list[tuple[str, str]]:
        found = []
        for text in typed:
            spellings = [(one, one.normalise(text)) for one in LANGUAGES.values()]
            matches = [
                (one.code, word)
                for one, word in spellings
                if language in (None, one) and one.spells(word)
                if (veto and language) or shared_words.is_known_anywhere(db, one.code, word)
            ]
            if not matches:
                raise UsageError(
                    f"The bot has not learned {text!r}, so nothing was forgotten."
                    " `wordnight words export` lists what it has learned."
                )
            found += matches
        act = shared_words.veto if veto else shared_words.forget
        await db.commit([write for code, word in found for write in act(code, word)])
        return found

    for code, word in with_database(remove):
        click.echo(f"{'Vetoed' if veto else 'Forgot'} {word} ({code}).")


def _lines(words: Iterable[str]) -> str:
    return "".join(f"{word}\n" for word in words)


def _count(words: int) -> str:
    return f"{words:,} word{'s' * (words != 1)}"
