"""The files around a database: its locks, and copies that appear whole or not at all."""

import hmac
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.errors import UsageError

COMPANIONS = ("-wal", "-shm", "-journal")
"""The endings of the files that SQLite keeps beside a database."""
BOT_LOCK, WRITE_LOCK = ".lock", ".write.lock"
BUSY_SECONDS = 5.0
"""How long a write waits for another process before it counts as trouble."""


def beside(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


def languages_of(database: Path) -> Path:
    """The folder of the languages that the operator has added."""
    return beside(database.resolve(), ".languages")


def installation_id(secret: bytes) -> str:
    """For the names of files, so that installations which share a folder keep apart."""
    return hmac.digest(secret, b"installation", "sha256")[:4].hex()


def lock_out_other_bots(database: Path) -> BaseFileLock:
    """Returns the lock, held. The system frees it if its process dies."""
    try:
        lock = _lock(database, BOT_LOCK)
        lock.acquire(blocking=False)
    except Timeout:
        raise UsageError(
            f"Another Wordnight is already running on the database {database}. Stop it first."
        ) from None
    except OSError as error:
        raise UsageError(
            f"Cannot write in the folder of the database {database} ({error.strerror}). "
            "The folder in WORDNIGHT_DATABASE must exist, and the bot's user must be able to "
            "write there."
        ) from None
    return lock


def write_lock(database: Path) -> BaseFileLock:
    """Every process holds this while it writes to the database or checkpoints it.

    SQLite's own locks let one connection checkpoint while another commits, and before 3.51.3
    that can corrupt the file: see https://sqlite.org/wal.html#walresetbug.
    """
    return _lock(database, WRITE_LOCK)


def _lock(database: Path, suffix: str) -> BaseFileLock:
    path = beside(database.resolve(), suffix)
    path.touch(0o600)
    hand_over(path, database)
    return FileLock(path, BUSY_SECONDS, thread_local=False, poll_interval=0.002)


def hand_over(file: Path, database: Path) -> None:
    """The bot's own user must be able to open a file that root has made for it."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = (database if database.exists() else database.parent).stat()
        with suppress(PermissionError):  # Some disks have no owners.
            os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty, private file in the same folder. What is not published is removed."""
    descriptor, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
    finally:
        for suffix in ("", WRITE_LOCK, *COMPANIONS):
            beside(draft, suffix).unlink(missing_ok=True)


def copy(connection: sqlite3.Connection, draft: Path) -> None:
    """Copies one instant of the database into a single file, even while another process writes."""
    with connection, closing(sqlite3.connect(draft)) as duplicate:
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()  # It fixes the instant.
        # A move's own sync would wait behind one of the whole copy, so this syncs as it goes.
        connection.backup(duplicate, pages=1000, progress=lambda *_: _sync(draft, os.O_RDWR))
        duplicate.execute("PRAGMA journal_mode = DELETE")


def publish(draft: Path, target: Path) -> None:
    _sync(draft, os.O_RDWR)
    draft.replace(target)
    with suppress(OSError):  # Windows and some network disks cannot sync a folder.
        _sync(target.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def set_aside(database: Path) -> Path | None:
    """Renames it with its log, which SQLite would otherwise replay into the next file there."""
    names = (beside(database, f".replaced-{number}") for number in count(1))
    kept = next(name for name in names if not (name.exists() or beside(name, "-wal").exists()))
    for suffix in ("", *COMPANIONS):
        with suppress(FileNotFoundError):
            beside(database, suffix).rename(beside(kept, suffix))
    return kept if kept.exists() else None
