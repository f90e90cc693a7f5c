"""Checks a database file, backs it up by hand or daily, and puts a backup in its place."""

import errno
import json
import math
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from bot.errors import UsageError
from bot.store import files, personal, schema, upkeep
from bot.store.database import open_database

KEPT = 7
SPARE_BYTES = 50_000_000
"""A daily backup must leave this much free for moves, besides the size of the database."""
_LAST_BACKUP = "Stop the bot and run `wordnight restore` on your latest backup."
_MOMENT = "wordnight-%Y%m%d-%H%M%S"
_SQLITE = b"SQLite format 3\0"
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_ANOTHER_BACKUP = "Choose another backup; nothing was changed."
_SIGNS_OF_LIFE = (
    "SELECT max(set_at) FROM timers UNION SELECT max(at) FROM seen_updates"
    " UNION SELECT value FROM installation WHERE name IN ('running_at', 'posted_until')"
)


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
        return _verify(connection, database)


def require_playable(database: Path, own_chats: set[tuple[int, str]]) -> None:
    """Refuses a backup, and a database with chats but none of these ids and kinds.

    A real bot's waiting messages and daily posts would be spent on the local server, and lost.
    """
    if not database.exists():
        return
    cure = "Name another file."
    with reading(database, database, cure) as connection:
        if not schema.checked_version(connection, database):
            return
        if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            raise UsageError(f"{database} is a backup, and play would change it. {cure}")
        known = set(connection.execute("SELECT id, kind FROM chats"))
        if known and not known & own_chats:
            raise UsageError(f"{database} is a real bot's database. {cure}")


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
                contents = _verify(connection, database)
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


def _take_out_languages(copy: sqlite3.Connection, database: Path) -> None:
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


class Backup(NamedTuple):
    made_at: float
    path: Path


class DailyBackups:
    """One installation's daily backups in a folder. No other file there is touched."""

    def __init__(self, folder: Path, secret: bytes | None) -> None:
        """Without a `secret`, as when the database is gone, every installation's are listed."""
        self.folder = folder
        self._ending = f"-{files.installation_id(secret) if secret else '?' * 8}.db"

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


class Restored(NamedTuple):
    contents: Contents
    kept: Path | None
    """Where the database that it replaced is now."""
    erased: int
    """How many people were erased again."""


async def restore(source: BinaryIO, name: Path, database: Path, backups: Path | None) -> Restored:
    """Undoes no erasure, and repeats no post. The folder `backups` has a list of the erasures."""
    if name.resolve() == (database := database.resolve()):  # noqa: ASYNC240
        raise UsageError(f"{name} is the bot's database itself. Name a backup of it.")
    lock = files.lock_out_other_bots(database)
    try:
        with files.draft_of(database) as draft:
            contents = _stage(source, name, draft)
            ran_until, erasures = _read_replaced(database, contents.secret)
            erasures += personal.listed_erasures(database, backups, contents.secret)
            with reading(draft, name, _ANOTHER_BACKUP) as connection:
                # Posts that were waiting at the time of the backup have gone out since.
                connection.execute("DELETE FROM outbox WHERE json_extract(message, '$.broadcast')")
                connection.execute(*upkeep.note("posted_until", ran_until))
                _take_out_languages(connection, database)
                if people := _erased_since(connection, erasures, contents.secret):
                    schema.migrate(connection)
            if people:
                await _erase_again(draft, people)
            files.hand_over(draft, database)
            kept = files.set_aside(database)
            files.publish(draft, database)
    except OSError as error:
        raise UsageError(
            f"Cannot restore to {database}: {error.strerror}. Make room for a second database "
            "in that folder, and run this as the bot's user."
        ) from None
    finally:
        lock.release()
    return Restored(contents, kept, len(people))


def _stage(source: BinaryIO, name: Path, draft: Path) -> Contents:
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
    if (log := files.beside(name, "-wal")).is_file():
        shutil.copyfile(log, files.beside(draft, "-wal"))
    with reading(draft, name, _ANOTHER_BACKUP) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        contents = _verify(connection, name)
    if draft.stat().st_size < contents.size:  # SQLite reads a missing tail as zeros.
        raise UsageError(f"{name} is cut short. {_ANOTHER_BACKUP}")
    return contents


def _read_replaced(database: Path, secret: bytes) -> tuple[float, list[tuple[str, float]]]:
    """Until when its bot ran, which is infinite if the file cannot tell, and its erasures."""
    ran_until, erasures = math.inf, []
    with (
        suppress(sqlite3.Error, ValueError),
        closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as replaced,
    ):
        if schema.secret_of(replaced) == secret:
            erasures = _erasures_in(replaced)
            # A damaged file can seem to end earlier than it did.
            if replaced.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]:
                ran_until = max(float(at or 0) for (at,) in replaced.execute(_SIGNS_OF_LIFE))
    return ran_until, erasures


def _erasures_in(connection: sqlite3.Connection) -> list[tuple[str, float]]:
    try:
        return connection.execute("SELECT mark, at FROM erasures").fetchall()
    except sqlite3.OperationalError:  # Releases before 1.2 kept no such table.
        return []


def _erased_since(
    connection: sqlite3.Connection, erasures: list[tuple[str, float]], secret: bytes
) -> dict[int, float]:
    """The people in a backup who were erased after it was made, and when."""
    known = dict(_erasures_in(connection))
    if not (later := {mark: at for mark, at in sorted(erasures) if at > known.get(mark, 0)}):
        return {}
    tables = connection.execute(schema.TABLES_WITH_COLUMN, ("user_id",)).fetchall()
    sql = " UNION ".join(["SELECT id FROM chats", *(f"SELECT user_id FROM {t}" for (t,) in tables)])
    people = {user for (user,) in connection.execute(sql)}
    for (seating,) in connection.execute("SELECT seating FROM games"):
        people.update(map(int, json.loads(seating).get("names", ())))
    return {user: at for user in people if (at := later.get(personal.mark(secret, user)))}


async def _erase_again(draft: Path, people: dict[int, float]) -> None:
    async with open_database(draft) as db:
        for user, at in people.items():
            await personal.erase_while_stopped(db, user, at)
        await personal.wipe(db, math.inf, rebuild=True)
