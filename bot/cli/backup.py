"""`wordnight backup` and `wordnight restore`."""

import asyncio
import time
from pathlib import Path
from typing import BinaryIO, cast

import click

from bot.cli.files import check_output
from bot.errors import UsageError
from bot.settings import load_settings
from bot.store.backup import DailyBackups, back_up, name_for, restore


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
@click.argument("file", type=click.Path(exists=True, allow_dash=True))
def restore_command(file: str) -> None:
    """Check the backup FILE (- for standard input), then make it the database.

    Stop the bot first. Given a folder, it takes the newest daily backup there. The database
    that it replaces is kept beside it.
    """
    settings = load_settings()
    database = settings.require_database(create=True)
    if file != "-" and Path(file).is_dir():
        file = str(_newest_in(Path(file)))
    name = Path("Standard input" if file == "-" else file)
    with click.open_file(file, "rb") as source:
        done = asyncio.run(restore(cast(BinaryIO, source), name, database, settings.backup_folder))
    click.echo(f"Restored {database} from {name}: {done.contents}.")
    if done.erased:
        click.echo(f"People who had their data erased since, and were erased again: {done.erased}.")
    if done.kept:
        click.echo(f"The database that was there is now {done.kept}.")


def _newest_in(folder: Path) -> Path:
    found = DailyBackups(folder, None).newest_first(time.time())
    if len({each.path.stem.rpartition("-")[2] for each in found}) != 1:
        whose = "the daily backups of several bots" if found else "no daily backup"
        raise UsageError(f"{folder} holds {whose}. Name the file to restore.")
    return found[0].path
