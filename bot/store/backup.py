"""Checks a database file and backs it up, by hand or daily. It never creates or upgrades one."""

import errno
import hmac
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.errors import UsageError
from bot.store import files, schema

KEPT = 7
SPARE_BYTES = 50_000_000
"""A daily backup must leave this much free for moves, besides the size of the database."""
_LAST_BACKUP = "Stop the bot and run `wordnight restore` on your latest backup."
_MOMENT = "wordnight-%Y%m%d-%H%M%S"


@dataclass(frozen=True)
class Contents:
    version: int
    chats: int
    size: int
    """In bytes."""
    secret: bytes
    """It tells one installation from another."""

    def __str__(self) -> str:
        return f"{self.chats:,} chat{'s' * (self.chats != 1)}, {self.size / 1e6:,.1f} MB"


def examine(database: Path) -> Contents:
    """Reads every page. Safe while the bot runs."""
    with reading(database, database, _LAST_BACKUP) as connection:
        return verify(connection, database)


@contextmanager
def reading(path: Path, name: Path, cure: str) -> Iterator[sqlite3.Connection]:
    """A connection whose errors become one line about `name`."""
    schema.require_sqlite()
    try:
        uri = f"{path.resolve().as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None, timeout=30)) as opened:
            yield opened
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if schema.is_disk_error(error) and "CORRUPT" not in getattr(error, "sqlite_errorname", ""):
            raise UsageError(
                f"Cannot open {name}: {error}. Run this as the bot's user, with room on its disk."
            ) from None
        raise UsageError(f"{name} is damaged ({error}). {cure}") from None


def verify(connection: sqlite3.Connection, name: Path) -> Contents:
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
    return Contents(version, chats, size, schema.secret_of(connection))


def name_for(now: float, ending: str = ".db") -> str:
    return datetime.fromtimestamp(now, UTC).strftime(_MOMENT) + ending


def back_up(database: Path, target: Path) -> Contents:
    """The copy is checked before it takes the target's place."""
    try:
        target = target.resolve()
        with files.draft_of(target) as draft:
            with reading(database, database, _LAST_BACKUP) as connection:
                try:
                    files.copy(connection, draft)
                except sqlite3.OperationalError as error:
                    raise OSError(errno.EIO, str(error)) from None
            with reading(draft, database, _LAST_BACKUP) as connection:
                contents = verify(connection, database)
                _add_languages(connection, files.languages_of(database))
            _check_target(target, database.resolve(), contents.secret)
            files.publish(draft, target)
    except OSError as error:
        raise UsageError(
            f"Cannot write {target}: {error.strerror}. Its folder must exist, have room, and be "
            "one that this user may write to."
        ) from None
    return contents


def _add_languages(copy: sqlite3.Connection, folder: Path) -> None:
    """A backup is one file, so it carries the operator's own languages in a table."""
    paths = [path for path in folder.glob("*/*") if path.is_file()]
    if paths:
        copy.execute("CREATE TABLE IF NOT EXISTS language_files (code, name, content)")
        rows = ((path.parent.name, path.name, path.read_bytes()) for path in paths)
        copy.executemany("INSERT INTO language_files VALUES (?, ?, ?)", rows)


def take_out_languages(copy: sqlite3.Connection, database: Path) -> None:
    """Puts back those that are missing. One that is there may be newer than the backup."""
    copy.execute("CREATE TABLE IF NOT EXISTS language_files (code, name, content)")
    folder = files.languages_of(database)
    present = {path.parent.name for path in folder.glob("*/language.toml")}
    for code, name, content in copy.execute("SELECT * FROM language_files").fetchall():
        path = folder / code / Path(name).name
        if code not in present and code.isalpha():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            for made in (folder, path.parent, path):
                files.hand_over(made, database)
    copy.execute("DROP TABLE language_files")


def _check_target(target: Path, database: Path, secret: bytes) -> None:
    """Only an empty file or an earlier backup of the same installation is written over."""
    own = ("", files.BOT_LOCK, files.WRITE_LOCK, *files.COMPANIONS)
    if target in [files.beside(database, suffix) for suffix in own]:
        raise UsageError(f"{target} is part of the bot's database. Name a different file.")
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return
    if not (found := _secret_of_backup(target)):
        raise UsageError(f"{target} exists and is not a Wordnight backup. Name a different file.")
    if found != secret:
        raise UsageError(
            f"{target} is a backup of another installation than {database}. Run this in that "
            "bot's folder, or name a different file."
        )


def _secret_of_backup(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        if file.read(19)[18:] == b"\2":  # This marks WAL mode, which only a live database has.
            return None
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
            return schema.secret_of(connection)
    except sqlite3.Error:
        return None


def installation_id(secret: bytes) -> str:
    """For the names of files, so that installations which share a folder keep apart."""
    return hmac.digest(secret, b"installation", "sha256")[:4].hex()


class Backup(NamedTuple):
    made_at: float
    path: Path


class DailyBackups:
    """One installation's daily backups in a folder. No other file there is touched."""

    def __init__(self, folder: Path, secret: bytes | None) -> None:
        """Without a `secret`, as when the database is gone, every installation's are listed."""
        self.folder = folder
        self._ending = f"-{installation_id(secret) if secret else '?' * 8}.db"

    def newest_first(self, now: float) -> list[Backup]:
        """One that a wrong clock has dated far ahead counts as old."""
        found = []
        with suppress(OSError):
            for path in self.folder.glob(f"wordnight-*{self._ending}"):
                with suppress(ValueError):
                    made = datetime.strptime(path.name[: -len(self._ending)] + "Z", f"{_MOMENT}%z")
                    found.append(Backup(made.timestamp(), path))
        return sorted(found, key=lambda backup: abs(now - backup.made_at))

    def newest(self, now: float) -> Backup | None:
        return next(iter(self.newest_first(now)), None)

    def make(self, database: Path, now: float) -> None:
        """The oldest is deleted only once the new one is safe. Raises UsageError."""
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            for unfinished in self.folder.glob(f"wordnight-*{self._ending}.*.partial*"):
                unfinished.unlink()
            if shutil.disk_usage(self.folder).free < room_needed(database):
                raise OSError(errno.ENOSPC, "It would leave too little room on the disk")
            back_up(database, self.folder / name_for(now, self._ending))
            for old in self.newest_first(now)[KEPT:]:
                old.path.unlink()
        except OSError as error:
            raise UsageError(
                f"Cannot back up to {self.folder}: {error.strerror}. Mend that, or name another "
                "folder in WORDNIGHT_BACKUPS."
            ) from None


def room_needed(database: Path) -> int:
    return SPARE_BYTES + (2 * database.stat().st_size if database.exists() else 0)
