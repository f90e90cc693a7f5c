"""`wordnight backup` and `wordnight restore`."""

import asyncio
import time
from pathlib import Path
from typing import BinaryIO, cast

import click

from bot.cli.files import check_output
from bot.errors import UsageError
from bot.settings import load_settings
from bot.store.backup import back_up, name_for
from bot.store.restore import restore


@click.command("backup")
@click.argument("file", type=click.Path(readable=False))
def command(file: str) -> None:
    """Check the database and copy it to FILE. Safe while the bot runs.

    If FILE is a folder, the copy goes there, named by the time.
    """
    if file == "-":
        raise UsageError("A backup cannot go to standard output. Name a file or a folder.")
    target = Path(file)
    if file.endswith(("/", "\\")) or target.is_dir():
        target /= name_for(time.time())
    database = load_settings().require_database()
    check_output(target, is_database=True)
    click.echo(f"Backed up to {target}: {back_up(database, target)}.")


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
def restore_command(file: str) -> None:
    """Check the backup FILE (- for standard input), then make it the database.

    Stop the bot first. The database that it replaces is kept beside it.
    """
    settings = load_settings()
    database = settings.require_database(create=True)
    name = Path("Standard input" if file == "-" else file)
    with click.open_file(file, "rb") as source:
        done = asyncio.run(restore(cast(BinaryIO, source), name, database, settings.backup_folder))
    click.echo(f"Restored {database}: {done.contents}.")
    if done.erased:
        click.echo(f"People who had their data erased since, and were erased again: {done.erased}.")
    if done.kept:
        click.echo(f"The database that was there is now {done.kept}.")
