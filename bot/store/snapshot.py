"""Copies of a database that appear whole or not at all."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path


def beside(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty, private file in the same folder. What is not published is removed."""
    descriptor, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            beside(draft, suffix).unlink(missing_ok=True)


def copy(connection: sqlite3.Connection, draft: Path) -> None:
    """One instant of the database, even while another process writes, as a single file."""
    with closing(sqlite3.connect(draft)) as duplicate:
        connection.backup(duplicate)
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
