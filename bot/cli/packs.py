"""`wordnight packs`: the packs that every chat of this installation has."""

import secrets
from pathlib import Path

import click

from bot.cli.words import language_named, with_database
from bot.errors import UsageError
from bot.packs.names import LONGEST_NAME, free_name, is_reserved, tidy_name
from bot.packs.reading import (
    LONGEST_ENTRY,
    LONGEST_NOTE,
    MOST_ENTRIES,
    MOST_PACKS,
    Excess,
    Limit,
    Reading,
    read_pack,
)
from bot.pictures import pack_table
from bot.settings import load_settings
from bot.store import packs
from bot.store.database import Database
from bot.store.packs import EVERY_CHAT, Summary
from wordlists.findings import Findings
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.wordfile import MAX_BYTES, WordFileError
from wordlists.words import Pack

_SHOWN = 5
_LIMITS = {
    Limit.ENTRIES: f"A pack can have {MOST_ENTRIES:,} entries: split the list.",
    Limit.LETTERS: f"An entry can have {LONGEST_ENTRY} letters: shorten the one on line {{}}.",
    Limit.NOTE: f"A note can have {LONGEST_NOTE} characters: shorten the one on line {{}}.",
}


@click.group()
def command() -> None:
    """Add, list, export or remove the packs that every chat has."""


@command.command()
@click.argument("typed", metavar="NAME")
@click.argument("file")
@click.option("--language", "-l", callback=language_named, help="Default: judged from the words.")
def add(typed: str, file: str, language: Language | None) -> None:
    """Make or replace a pack from FILE (- for standard input). Safe while the bot runs."""
    name = tidy_name(typed)
    if not name or len(name) > LONGEST_NAME:
        raise UsageError(f"Give the pack a name of 1 to {LONGEST_NAME} letters or digits.")
    if is_reserved(name):
        raise UsageError(f"{name!r} is a built-in pack. Try {free_name(name, ())!r}.")
    reading = _read(file, language)

    async def save(db: Database) -> bool:
        there = packs.of_chat(db, EVERY_CHAT)
        if name not in there and len(there) >= MOST_PACKS:
            raise UsageError(f"There are {MOST_PACKS} packs already: remove one first.")
        pack, token = Pack(name, reading.entries), secrets.token_hex(8)
        await db.commit(
            packs.save(EVERY_CHAT, pack, language=reading.language, maker=0, token=token)
        )
        return name in there

    done = "Replaced" if with_database(save, create=True) else "Added"
    for line in _report(reading):
        click.echo(line)
    spoken = LANGUAGES[reading.language].english_name
    click.echo(f"{done} {name}: {_count(len(reading.entries))} in {spoken}. Play with pack={name}.")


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

    entries = with_database(read)
    if file is None or str(file) == "-":
        click.echo(pack_table.table(entries), nl=False)
        return
    try:
        file.write_bytes(pack_table.draw({"entries": entries}))
    except OSError as error:
        raise UsageError(f"Cannot write {file} ({error.strerror}): name another file.") from None
    click.echo(f"Wrote {_count(len(entries))} to {file}.")


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a pack. Games that have begun go on."""

    async def delete(db: Database) -> str:
        pack = _named(db, name)
        await db.commit([packs.delete(pack.id)])
        return pack.name

    click.echo(f"Removed {with_database(delete)}.")


def _named(db: Database, name: str) -> Summary:
    if pack := packs.of_chat(db, EVERY_CHAT).get(tidy_name(name)):
        return pack
    raise UsageError(f"There is no pack {name!r}. `wordnight packs list` shows those there are.")


def _read(file: str, language: Language | None) -> Reading:
    usual = load_settings().language
    try:
        with click.open_file(file, "rb") as opened:
            content = opened.read(MAX_BYTES + 1)
        reading = read_pack(content, language.code if language else None, usual, usual)
    except OSError as error:
        raise UsageError(
            f"Cannot read {file} ({error.strerror}): give the path of a text file of words."
        ) from None
    except WordFileError as error:
        raise UsageError(str(error)) from None
    if isinstance(reading, Excess):
        raise UsageError(_LIMITS[reading.limit].format(reading.line))
    if not reading.entries:
        raise UsageError(
            f"{file} has no {LANGUAGES[reading.language].english_name} word for a pack:"
            f" check the file and --language. {'. '.join(_report(reading))}"
        )
    return reading


def _report(reading: Reading) -> list[str]:
    found = {f"Skipped {len(some):,}, {why.value}": some for why, some in reading.skipped.items()}
    found["Dropped notes with a blocked word"] = reading.rude_notes
    return Findings.of((), reading.assumed).report() + [
        f"{what}: {', '.join(map(repr, some[:_SHOWN]))}{', …' * (len(some) > _SHOWN)}"
        for what, some in found.items()
        if some
    ]


def _count(entries: int) -> str:
    return f"{entries:,} {'entry' if entries == 1 else 'entries'}"
