"""`wordnight backup`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from bot.errors import UsageError
from bot.settings import load_settings
from bot.store.backup import back_up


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
        target /= f"wordnight-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    contents = back_up(load_settings().database, target)
    click.echo(f"Backed up to {target}: {contents}.")
