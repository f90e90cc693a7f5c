"""`wordnight restore`."""

from pathlib import Path
from typing import BinaryIO, cast

import click

from bot.settings import load_settings
from bot.store.backup import restore


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
def command(file: str) -> None:
    """Check the backup FILE (- for standard input), then make it the database.

    Stop the bot first. The database that it replaces is kept beside it.
    """
    database = load_settings().database
    name = Path("Standard input" if file == "-" else file)
    with click.open_file(file, "rb") as source:
        contents, kept = restore(cast(BinaryIO, source), name, database)
    click.echo(f"Restored {database}: {contents}.")
    if kept:
        click.echo(f"The database that was there is now {kept}.")
