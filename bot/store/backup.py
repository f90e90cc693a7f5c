"""Checks, backs up and restores a database file. None of this creates or upgrades one."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import BinaryIO

from bot.errors import UsageError
from bot.store import schema, snapshot
from bot.store.lock import sole_bot
from bot.store.snapshot import beside
from bot.store.writer import is_disk_error

_SQLITE = b"SQLite format 3\0"
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_COMPANIONS = ("-wal", "-shm", "-journal")
_ANOTHER_BACKUP = "Choose another backup; nothing was changed."
_LAST_BACKUP = "Stop the bot and run `wordnight restore` on your latest backup."


@dataclass(frozen=True)
class Contents:
    version: int
    chats: int
    size: int
    """In bytes."""

    def __str__(self) -> str:
        return f"{self.chats:,} chat{'s' * (self.chats != 1)}, {self.size / 1e6:,.1f} MB"


def examine(database: Path) -> Contents:
    """Reads every page. Safe while the bot runs."""
    with _reading(database, database, _LAST_BACKUP) as connection:
        return _verify(connection, database)


def back_up(database: Path, target: Path) -> Contents:
    try:
        if not database.is_file():
            raise UsageError(
                f"There is no database at {database}. Run this in the bot's folder, or set "
                "WORDNIGHT_DATABASE."
            )
        target = target.resolve()
        _spare(target, database.resolve())
        with snapshot.draft_of(target) as draft:
            with _reading(database, database, _LAST_BACKUP) as connection:
                connection.execute("BEGIN")  # What is checked is what is copied.
                contents = _verify(connection, database)
                try:
                    snapshot.copy(connection, draft)
                except sqlite3.Error as error:
                    raise OSError(0, str(error)) from None
            snapshot.publish(draft, target)
    except OSError as error:
        raise UsageError(
            f"Cannot write {target}: {error.strerror}. Name a file in a folder that exists, has "
            "room and that you may write to."
        ) from None
    return contents


def restore(source: BinaryIO, name: Path, database: Path) -> tuple[Contents, Path | None]:
    """Gives what was restored, and where the database that it replaces is now kept."""
    database = database.resolve()
    if name.resolve() == database:
        raise UsageError(f"{name} is the bot's database itself. Name a backup of it.")
    try:
        with sole_bot(database), snapshot.draft_of(database) as draft:
            _stage(source, name, draft)
            with _reading(draft, name, _ANOTHER_BACKUP) as connection:
                connection.execute("PRAGMA journal_mode = DELETE")
                contents = _verify(connection, name)
            if draft.stat().st_size < contents.size:  # SQLite reads a missing tail as zeros.
                raise UsageError(f"{name} is cut short. {_ANOTHER_BACKUP}")
            _hand_over(database, draft, beside(database, ".lock"))
            kept = _set_aside(database)
            snapshot.publish(draft, database)
    except OSError as error:
        raise UsageError(
            f"Cannot restore to {database}: {error.strerror}. Make room for a second database "
            "in that folder, and run this as the bot's user."
        ) from None
    return contents, kept


@contextmanager
def _reading(path: Path, name: Path, cure: str) -> Iterator[sqlite3.Connection]:
    try:
        uri = f"{path.resolve().as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None, timeout=30)) as opened:
            yield opened
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_disk_error(error) and "CORRUPT" not in getattr(error, "sqlite_errorname", ""):
            raise UsageError(
                f"Cannot open {name}: {error}. Run this as the bot's user, with room on its disk."
            ) from None
        raise UsageError(f"{name} is damaged ({error}). {cure}") from None


def _verify(connection: sqlite3.Connection, name: Path) -> Contents:
    version = schema.checked_version(connection, name)
    if not version:
        raise UsageError(f"{name} holds nothing yet. Name a database that the bot has run on.")
    [(verdict,)] = connection.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    [(chats, size)] = connection.execute(
        "SELECT (SELECT count(*) FROM chats WHERE moved_to = 0), page_count * page_size"
        " FROM pragma_page_count(), pragma_page_size()"
    )
    return Contents(version, chats, size)


def _spare(target: Path, database: Path) -> None:
    """Only an earlier backup or an empty file is written over."""
    if target in [beside(database, suffix) for suffix in ("", ".lock", *_COMPANIONS)]:
        raise UsageError(f"{target} is part of the bot's database. Name a different file.")
    if not target.exists():
        return
    if target.is_file():
        with target.open("rb") as file:
            header = file.read(72)
        in_service = header[18:19] == b"\2"  # The mark of WAL mode, which no backup has.
        if not header or (header[68:] == schema.APPLICATION_ID.to_bytes(4) and not in_service):
            return
    raise UsageError(f"{target} exists and is not a Wordnight backup. Name a different file.")


def _stage(source: BinaryIO, name: Path, draft: Path) -> None:
    header = source.read(len(_SQLITE))
    if header.startswith(_ARCHIVES):
        raise UsageError(f"{name} is compressed. Unpack it, then restore the file inside.")
    if header != _SQLITE:
        what = "is not a Wordnight backup" if header else "is empty"
        raise UsageError(f"{name} {what}. Name a file that `wordnight backup` wrote.")
    with draft.open("wb") as file:
        file.write(header)
        shutil.copyfileobj(source, file)
    # A folder copied after a crash has its latest moves in the log.
    if (log := beside(name, "-wal")).is_file():
        shutil.copyfile(log, beside(draft, "-wal"))


def _hand_over(database: Path, *files: Path) -> None:
    """After a restore by root, the bot's own user must still be able to open these."""
    owner = (database if database.exists() else database.parent).stat()
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        for file in files:
            with suppress(PermissionError):  # Some disks have no owners.
                os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _set_aside(database: Path) -> Path | None:
    """With its log, which SQLite would otherwise replay into the restored file."""
    names = (beside(database, f".replaced-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    for suffix in ("", *_COMPANIONS):
        with suppress(FileNotFoundError):
            beside(database, suffix).rename(beside(kept, suffix))
    return kept if kept.exists() else None
