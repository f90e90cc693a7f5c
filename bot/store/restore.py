"""Puts a backup in the database's place, without undoing an erasure or repeating a post."""

import json
import math
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from bot.errors import UsageError
from bot.store import backup, files, personal, schema, upkeep
from bot.store.backup import Contents
from bot.store.database import open_database

_SQLITE = b"SQLite format 3\0"
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_ANOTHER_BACKUP = "Choose another backup; nothing was changed."
_SIGNS_OF_LIFE = (
    "SELECT max(set_at) FROM timers UNION SELECT max(at) FROM seen_updates"
    " UNION SELECT value FROM installation WHERE name IN ('running_at', 'posted_until')"
)


class Restored(NamedTuple):
    contents: Contents
    kept: Path | None
    """Where the database that it replaced is now."""
    erased: int
    """How many people were erased again."""


async def restore(source: BinaryIO, name: Path, database: Path, backups: Path | None) -> Restored:
    """`backups` is the folder of the daily backups, which has a list of the erasures."""
    if name.resolve() == (database := database.resolve()):  # noqa: ASYNC240
        raise UsageError(f"{name} is the bot's database itself. Name a backup of it.")
    lock = files.lock_out_other_bots(database)
    try:
        with files.draft_of(database) as draft:
            contents = _stage(source, name, draft)
            ran_until, erasures = _read_replaced(database, contents.secret)
            erasures += personal.listed_erasures(database, backups, contents.secret)
            with backup.reading(draft, name, _ANOTHER_BACKUP) as connection:
                # Posts that were waiting at the time of the backup have gone out since.
                connection.execute("DELETE FROM outbox WHERE json_extract(message, '$.broadcast')")
                connection.execute(*upkeep.note("posted_until", ran_until))
                backup.take_out_languages(connection, database)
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
    with backup.reading(draft, name, _ANOTHER_BACKUP) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        contents = backup.verify(connection, name)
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
