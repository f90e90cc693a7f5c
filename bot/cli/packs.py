"""`wordnight packs`: the packs that every chat of this installation has."""

import secrets
import shlex
from dataclasses import replace
from itertools import count
from pathlib import Path

import click

from bot.cli.files import STANDARD_OUTPUT, with_database, write_output
from bot.cli.words import COLUMN, LANGUAGE, first_entries
from bot.errors import UsageError
from bot.packs import reading
from bot.packs.reading import LONGEST_NAME, MOST_PACKS, Reading, tidy_name
from bot.pictures.files import pack_table
from bot.settings import load_settings
from bot.store import packs
from bot.store.database import Database
from bot.store.packs import EVERY_CHAT, Summary
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.wordfile import read_bytes


@click.group()
def command() -> None:
    """Add, list, export or remove the packs that every chat has."""


@command.command()
@click.argument("typed", metavar="NAME")
@click.argument("file")
@click.option("--language", "-l", type=LANGUAGE, help="Default: judged from the words.")
@COLUMN
@click.option("--append", is_flag=True, help="Add the words to the pack, and do not replace it.")
def add(typed: str, file: str, language: Language | None, column: str | None, append: bool) -> None:
    """Make or replace a pack from FILE (- for standard input). Safe while the bot runs."""
    name, spoken = tidy_name(typed), load_settings().language
    if not name or len(name) > LONGEST_NAME:
        raise UsageError(f"Give the pack a name of 1 to {LONGEST_NAME} letters or digits.")
    if reading.is_reserved(name):
        raise UsageError(f"{name!r} is a built-in pack. Try {reading.free_name(name, ())!r}.")

    async def save(db: Database) -> None:
        there = packs.of_chat(db, EVERY_CHAT)
        old = _named(db, name) if append else there.get(name)
        if not old and len(there) >= MOST_PACKS:
            raise UsageError(f"There are {MOST_PACKS} packs already: remove one first.")
        asked = old.language if old and append else language.code if language else None
        content = read_bytes(file, file, reading.MOST_BYTES)
        found = reading.read_pack(content, asked, old.language if old else spoken, spoken, column)
        _require_words(file, found, asked)
        pack, code = replace(found.pack, name=name), found.language
        if old and append:
            pack = reading.merged(packs.load(db, old), pack, code)
        kept = [_keep_copy(db, old)] if old and not append else []
        token = secrets.token_hex(8)
        await db.commit(packs.save(EVERY_CHAT, pack, language=code, maker=0, token=token))
        done = "Added to" if append else "Replaced" if old else "Added"
        size = f"{_count(len(pack.entries))} in {LANGUAGES[code].english_name}"
        news = f"{done} {name}: {size}. Play with pack={name}."
        click.echo("\n".join([*_report(found), *kept, news, *first_entries(found.pack.entries)]))

    with_database(save, create=True)


@command.command("list")
def list_packs() -> None:
    """Print each pack's name, language and size."""

    async def read(db: Database) -> list[Summary]:
        return list(packs.of_chat(db, EVERY_CHAT).values())

    found = with_database(read)
    for pack in found:
        click.echo(f"{pack.name}\t{pack.language}\t{_count(pack.size)}")
    if not found:
        click.echo("There are no packs. `wordnight packs add NAME FILE` makes one.", err=True)


@command.command()
@click.argument("name")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def export(name: str, file: Path | None) -> None:
    """Write a pack as CSV to FILE or standard output. `add` reads it back."""

    async def read(db: Database) -> tuple[tuple[str, str], ...]:
        return packs.entries(db, _named(db, name))

    table = pack_table({"entries": (entries := with_database(read))})
    if file is None or file == STANDARD_OUTPUT:
        click.echo(table.decode("utf-8-sig"), nl=False)
        return
    write_output(file, table)
    click.echo(f"Wrote {_count(len(entries))} to {file}.")


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a pack, keeping a copy of its list. Games that have begun go on."""

    async def delete(db: Database) -> None:
        pack = _named(db, name)
        kept = _keep_copy(db, pack)
        await db.commit([packs.delete(pack.id)])
        click.echo(f"Removed {pack.name}.\n{kept}")

    with_database(delete)


def _named(db: Database, name: str) -> Summary:
    if pack := packs.of_chat(db, EVERY_CHAT).get(tidy_name(name)):
        return pack
    raise UsageError(f"There is no pack {name!r}. `wordnight packs list` shows those there are.")


def _keep_copy(db: Database, pack: Summary) -> str:
    """Writes the pack's list beside the database, under a name that no file has, and says so."""
    folder = db.path.with_name(f"{db.path.name}.packs")
    paths = (folder / f"{pack.name}.{number}.csv" for number in count(1))
    path = next(path for path in paths if not path.exists())
    try:
        folder.mkdir(0o700, exist_ok=True)
        path.write_bytes(pack_table({"entries": packs.entries(db, pack)}))
    except OSError as error:
        raise UsageError(f"Cannot keep a copy as {path} ({error.strerror}): make room.") from None
    again = f"wordnight packs add {pack.name} {shlex.quote(str(path))} --language {pack.language}"
    return f"It had {_count(pack.size)}. To undo this: {again}"


def _require_words(file: str, found: Reading, asked: str | None) -> None:
    layout, report = found.layout, ". ".join(_report(found))
    if layout.is_doubtful and layout.choices and not asked:
        columns = ", ".join(f"{index + 1} ({name[:20]})" for index, name in layout.choices)
        raise UsageError(
            f"Few words of {file} are in any dictionary, so nothing was saved. Which language are"
            f" they? Give --language {'|'.join(LANGUAGES)}"
            + (f", or another --column: {columns}." if len(layout.choices) > 1 else ".")
        )
    if not found.pack.entries:
        raise UsageError(
            f"{file} has no {LANGUAGES[found.language].english_name} word for a pack:"
            f" check the file, --language and --column. {report}"
        )


def _report(found: Reading) -> list[str]:
    lost = {"Dropped notes with a blocked word": found.rude_notes, "Cut notes": found.cut_notes}
    report = found.findings.report() + [
        f"{what}: {', '.join(map(repr, some[:5]))}{', …' * (len(some) > 5)}"
        for what, some in lost.items()
        if some
    ]
    doubt = "Few of the words are in the dictionary: check --language and --column."
    return report + [doubt] * (found.layout.is_doubtful and bool(found.pack.entries))


def _count(entries: int) -> str:
    return f"{entries:,} {'entry' if entries == 1 else 'entries'}"
