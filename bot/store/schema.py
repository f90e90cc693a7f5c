"""Creates or upgrades the database with the numbered files in `migrations/`."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bot.errors import UsageError
from bot.store import snapshot

MIGRATIONS = Path(__file__).parent / "migrations"
APPLICATION_ID = 0x574E4754  # "WNGT"


def migrations() -> dict[int, Path]:
    return {int(path.name[:3]): path for path in sorted(MIGRATIONS.glob("[0-9]*.sql"))}


def prepare(path: Path) -> None:
    """Leaves `path` a writable database of this release, or says why it cannot."""
    try:
        # Private from the start: it holds names, and the secret behind the daily puzzles.
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as connection:
            version = checked_version(connection, path)
            connection.execute("PRAGMA journal_mode = WAL")
            if 0 < version < max(migrations()):
                _back_up(connection, snapshot.beside(path, f".v{version}.backup"))
            if version < max(migrations()):  # Otherwise the write lock is not needed.
                _migrate(connection)
    except (OSError, sqlite3.Error) as error:
        raise UsageError(
            f"Cannot use the database {path}: {_cause(error)}. {_cure(error)}"
        ) from None


def checked_version(connection: sqlite3.Connection, path: Path) -> int:
    """The schema's version, 0 for an empty file. Refuses what this release must not touch."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    application = connection.execute("PRAGMA application_id").fetchone()[0]
    has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    if has_tables and application != APPLICATION_ID:
        raise UsageError(f"{path} is another program's database. Name a different file.")
    if version > max(migrations()):
        raise UsageError(
            f"{path} was written by a newer Wordnight (format {version}; this one reads up to "
            f"{max(migrations())}). Upgrade Wordnight, or restore an older backup."
        )
    return version


def _back_up(connection: sqlite3.Connection, target: Path) -> None:
    try:
        with snapshot.draft_of(target) as draft:
            snapshot.copy(connection, draft)
            snapshot.publish(draft, target)
    except (OSError, sqlite3.OperationalError) as error:
        raise UsageError(
            f"Cannot write {target}, the backup that precedes an upgrade: {_cause(error)}. "
            "Make room for it; the database is as it was."
        ) from None


def _cause(error: Exception) -> str:
    return str(error.strerror if isinstance(error, OSError) else error)


def _cure(error: Exception) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_CORRUPT:
        return "Run `wordnight restore` on your latest backup."
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return "Make room on its disk."
    return (
        "Set WORDNIGHT_DATABASE to a Wordnight database, or to a new file in a folder that "
        "exists and that you may write to."
    )


def _migrate(connection: sqlite3.Connection) -> None:
    """All or nothing. The version is read under the lock, in case two processes start at once."""
    connection.execute("BEGIN IMMEDIATE")
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    for number, script in migrations().items():
        if number > version:
            for statement in _statements(script.read_text("utf-8")):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {number}")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute("COMMIT")


def _statements(script: str) -> Iterator[str]:
    """One by one, because `executescript` would commit the open transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
