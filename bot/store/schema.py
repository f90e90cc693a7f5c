"""Creates or upgrades the database with the numbered files in `migrations/`."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bot.errors import UsageError
from bot.store import files

MIGRATIONS = Path(__file__).parent / "migrations"
APPLICATION_ID = 0x574E4754  # "WNGT"
OLDEST_SQLITE = (3, 35)
TABLES_WITH_COLUMN = (
    "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
    " WHERE t.type = 'table' AND c.name = ?"
)
_DISK_ERRORS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


def migrations() -> dict[int, Path]:
    return {int(path.name[:3]): path for path in sorted(MIGRATIONS.glob("[0-9]*.sql"))}


def latest() -> int:
    return max(migrations())


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UsageError(
            f"Wordnight needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Install a newer SQLite or Python, or run the bot with Docker."
        )


def prepare(path: Path) -> None:
    """Leaves `path` a writable database of this release, or says why it cannot."""
    require_sqlite()
    try:
        if not path.exists():
            path.touch(0o600)  # It will hold names, and the secret behind the daily puzzles.
        # SQLite would open such a file for reading, and fail at the first move.
        if not os.access(path, os.R_OK | os.W_OK):
            raise PermissionError(errno.EACCES, "It is read-only")
        with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as connection:
            version = checked_version(connection, path)
            connection.execute("PRAGMA journal_mode = WAL")
            if 0 < version < latest():
                _back_up(connection, files.beside(path, f".v{version}.backup"))
            if version < latest():
                with files.write_lock(path).acquire(timeout=30):
                    migrate(connection)
    except (OSError, sqlite3.Error) as error:
        raise unusable(path, error) from None


def checked_version(connection: sqlite3.Connection, path: Path) -> int:
    """The schema's version, 0 for an empty file. Refuses what this release must not touch."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    application = connection.execute("PRAGMA application_id").fetchone()[0]
    has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    if has_tables and application != APPLICATION_ID:
        raise UsageError(f"{path} is another program's database. Name one of Wordnight's.")
    if version > latest():
        raise UsageError(
            f"{path} was written by a newer Wordnight (format {version}; this one reads up to "
            f"{latest()}). Upgrade Wordnight, or restore an older backup."
        )
    return version


def secret_of(connection: sqlite3.Connection) -> bytes:
    [(secret,)] = connection.execute("SELECT value FROM installation WHERE name = 'secret'")
    return bytes.fromhex(secret)


def _back_up(connection: sqlite3.Connection, target: Path) -> None:
    try:
        with files.draft_of(target) as draft:
            files.copy(connection, draft)
            files.publish(draft, target)
    except (OSError, sqlite3.OperationalError) as error:
        raise UsageError(
            f"Cannot write {target}, the backup that precedes an upgrade: {cause(error)}. "
            "Make room for it; the database is as it was."
        ) from None


def unusable(path: Path, error: Exception) -> UsageError:
    return UsageError(f"Cannot use the database {path}: {cause(error)}. {cure(error)}")


def error_code(error: BaseException) -> int:
    """SQLite's primary result code, or 0 for an error that is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_disk_error(error: BaseException) -> bool:
    return error_code(error) in _DISK_ERRORS


def is_damage(error: BaseException) -> bool:
    return error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def cure(error: Exception) -> str:
    """It never proposes another file, with which the bot would begin again from nothing."""
    if is_damage(error):
        return "Run `wordnight restore` on your latest backup."
    if error_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or (
        isinstance(error, OSError) and error.errno == errno.ENOSPC
    ):
        return "Make room on its disk."
    return (
        "Check that WORDNIGHT_DATABASE names a file in a folder that exists, and that the bot's "
        "user may write to both."
    )


def migrate(connection: sqlite3.Connection) -> None:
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
