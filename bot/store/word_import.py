"""Adds many shared words, all or nothing, without keeping a running bot from its database."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.errors import UsageError
from bot.store.database import Database, Write

CHUNK = 4000
ABANDONED_SECONDS = 600
_PAUSE_SECONDS = 0.025
"""Between transactions: as long as SQLite sleeps between another writer's first few tries."""

_ADD = """
INSERT INTO shared_rows SELECT ?1, value, ?2 FROM json_each(?3)
WHERE NOT EXISTS (SELECT 1 FROM shared_words WHERE language = ?1 AND word = value)
  AND NOT EXISTS (
      SELECT 1 FROM word_rulings WHERE language = ?1 AND word = value AND ruling = 'vetoed'
  )"""
_REMOVE = """
DELETE FROM shared_rows
WHERE language = ? AND import_id = ? AND word IN (SELECT value FROM json_each(?))"""


async def import_words(
    db: Database, language: str, words: Iterable[str], advance: Callable[[int], object]
) -> int:
    """Returns how many were new. The rows stay out of sight until the last transaction."""
    await _clear_abandoned(db)
    number = 1 + secrets.randbits(31)
    await db.commit([Write("INSERT INTO word_imports VALUES (?, 0, ?)", (number, time.time()))])
    for chunk in _chunks(sorted(words)):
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
    leftovers = await db.scan(
        "SELECT language, import_id, json_group_array(word) FROM shared_rows"
        " WHERE import_id != 0 AND import_id NOT IN (SELECT id FROM word_imports)"
        " GROUP BY language, import_id"
    )
    for language, number, words in leftovers:
        for chunk in _chunks(json.loads(words)):
            await db.commit([Write(_REMOVE, (language, number, json.dumps(chunk)))])
            await asyncio.sleep(_PAUSE_SECONDS)


def _chunks(words: Sequence[str]) -> Iterator[Sequence[str]]:
    return (words[at : at + CHUNK] for at in range(0, len(words), CHUNK))
