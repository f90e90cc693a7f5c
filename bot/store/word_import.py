"""Adds many shared words, all or nothing, without keeping a running bot from its database."""

import asyncio
import json
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import UsageError
from bot.store.database import Database, Write

CHUNK = 4000
ABANDONED_SECONDS = 600
_PAUSE_SECONDS = 0.025
"""Between transactions: as long as SQLite sleeps between another writer's first few tries."""

_ADD = """
INSERT INTO shared_rows SELECT ?1, value, ?2 FROM json_each(?3)
WHERE NOT EXISTS (
      SELECT 1 FROM shared_words WHERE language = ?1 AND word = value AND import_id != 0
  )
  AND NOT EXISTS (
      SELECT 1 FROM word_rulings WHERE language = ?1 AND word = value AND ruling = 'vetoed'
  )"""
_LEFTOVERS = """
SELECT language, word, import_id FROM shared_rows
WHERE (language, word, import_id) > (?, ?, ?)
  AND import_id != 0 AND import_id NOT IN (SELECT id FROM word_imports)
ORDER BY language, word, import_id LIMIT ?"""
_REMOVE = """
DELETE FROM shared_rows
WHERE language = ? AND import_id = ? AND word IN (SELECT value FROM json_each(?))"""


class WaitingWords:
    """A set of words on disk, since millions do not fit in memory. It yields them in order."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._size = 0
        connection.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -32000;"
            "CREATE TABLE words (word TEXT PRIMARY KEY) WITHOUT ROWID"
        )

    def add(self, word: str) -> bool:
        """Whether the word is new to the set."""
        added = self._connection.execute("INSERT OR IGNORE INTO words VALUES (?)", (word,)).rowcount
        self._size += added
        return bool(added)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        return (word for (word,) in self._connection.execute("SELECT word FROM words ORDER BY 1"))


@contextmanager
def waiting_words(db: Database) -> Iterator[WaitingWords]:
    """Its file lies beside the database, because a container keeps /tmp in memory."""
    with (
        TemporaryDirectory(prefix="import-", dir=db.path.parent) as folder,
        closing(sqlite3.connect(Path(folder, "words.db"))) as connection,
    ):
        yield WaitingWords(connection)


async def import_words(
    db: Database, language: str, words: Iterable[str], advance: Callable[[int], object]
) -> int:
    """Returns how many were new. The rows stay out of sight until the last transaction.

    The words must be distinct, and go in fastest when they are sorted.
    """
    await _clear_abandoned(db)
    number = 1 + secrets.randbits(31)
    await db.commit([Write("INSERT INTO word_imports VALUES (?, 0, ?)", (number, time.time()))])
    for chunk in _chunks(words):
        alive = Write("UPDATE word_imports SET at = ? WHERE id = ?", (time.time(), number))
        await db.commit([Write(_ADD, (language, number, json.dumps(chunk))), alive])
        advance(len(chunk))
        await asyncio.sleep(_PAUSE_SECONDS)
    await db.commit([Write("UPDATE word_imports SET done = 1 WHERE id = ?", (number,))])
    if not db.one("SELECT 1 FROM word_imports WHERE id = ?", number):
        raise UsageError("The import stood still for too long, and added nothing. Run it again.")
    sql = "SELECT count(*) FROM shared_rows WHERE language = ? AND import_id = ?"
    return int((await db.scan(sql, language, number))[0][0])


async def _clear_abandoned(db: Database) -> None:
    """Removes the hidden rows of imports that were interrupted."""
    stale = time.time() - ABANDONED_SECONDS
    await db.commit([Write("DELETE FROM word_imports WHERE NOT done AND at < ?", (stale,))])
    after: tuple[object, ...] = ("", "", 0)
    while rows := await db.scan(_LEFTOVERS, *after, CHUNK):
        leftovers: dict[tuple[str, int], list[str]] = {}
        for language, word, number in rows:
            leftovers.setdefault((language, number), []).append(word)
        await db.commit([Write(_REMOVE, (*key, json.dumps(leftovers[key]))) for key in leftovers])
        await asyncio.sleep(_PAUSE_SECONDS)
        after = tuple(rows[-1])


def _chunks(words: Iterable[str]) -> Iterator[list[str]]:
    rest = iter(words)
    while chunk := list(islice(rest, CHUNK)):
        yield chunk
