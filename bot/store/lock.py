"""Keeps a second bot off a database. The system frees the lock when its process dies."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import UsageError


@contextmanager
def sole_bot(database: Path) -> Iterator[None]:
    """Locks an empty SQLite file beside the database, which works alike on every system."""
    path = Path(f"{database.resolve()}.lock")
    try:
        connection = sqlite3.connect(path, isolation_level=None, timeout=0)
    except sqlite3.Error:
        raise _unwritable(database) from None
    with closing(connection):
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise _unwritable(database) from None
            raise UsageError(
                f"Another Wordnight is already running on the database {database}. "
                "Stop it first, or set WORDNIGHT_DATABASE to a different file."
            ) from None
        yield


def _unwritable(database: Path) -> UsageError:
    return UsageError(
        f"Cannot write in the folder of the database {database}. Create the folder, "
        "or set WORDNIGHT_DATABASE to a file in one that you may write to."
    )
