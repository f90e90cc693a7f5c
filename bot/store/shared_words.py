"""Words that every chat has: how a word earns that, the owners' say in it, and their imports."""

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
from typing import Literal, NamedTuple

from bot.errors import UsageError
from bot.store.database import Database, Write

Ruling = Literal["approved", "vetoed"]

APPROVED = """(import_id != 0 OR EXISTS (
    SELECT 1 FROM word_rulings
    WHERE language = shared.language AND word = shared.word AND ruling = 'approved'
))"""
"""Of a row of `shared_words AS shared`. An owner's import counts as approval."""

_WORD = "language = ?1 AND word = ?2"
_ACCEPTANCE = f"{_WORD} AND chat_id = ?3 AND user_id = ?4"
_THREE_PEOPLE_IN_THREE_CHATS = """EXISTS (
    SELECT 1 FROM acceptances a
    JOIN acceptances b USING (language, word) JOIN acceptances c USING (language, word)
    WHERE language = {language} AND word = {word}
      AND a.chat_id < b.chat_id AND b.chat_id < c.chat_id
      AND a.user_id != b.user_id AND c.user_id NOT IN (a.user_id, b.user_id)
)"""
# Decided inside the transaction, so that two chats which accept a word at once see each other.
_SHARE_IF_EARNED = f"""
INSERT OR IGNORE INTO shared_rows SELECT ?1, ?2, 0
WHERE NOT EXISTS (SELECT 1 FROM word_rulings WHERE {_WORD} AND ruling = 'vetoed')
  AND (?3 OR EXISTS (SELECT 1 FROM word_rulings WHERE {_WORD} AND ruling = 'approved')
          OR (SELECT count(DISTINCT chat_id) FROM acceptances WHERE {_WORD} AND voted) >= 2)
  AND {_THREE_PEOPLE_IN_THREE_CHATS.format(language="?1", word="?2")}"""

CHUNK = 4000
"""So many imported words go in one transaction, so that a running bot is not held up."""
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
_REMOVE = "DELETE FROM shared_rows WHERE language = ? AND word = ? AND import_id = ?"


class Acceptance(NamedTuple):
    language: str
    word: str
    chat: int
    user: int
    voted: bool


class Known(NamedTuple):
    word: str
    language: str
    shared: bool
    chats: int
    """How many have been taught it."""


def is_shared(db: Database, language: str, word: str) -> bool:
    return bool(db.one(f"SELECT 1 FROM shared_words WHERE {_WORD}", language, word))


def is_vetoed(db: Database, language: str, word: str) -> bool:
    sql = f"SELECT 1 FROM word_rulings WHERE {_WORD} AND ruling = 'vetoed'"
    return bool(db.one(sql, language, word))


def is_known_anywhere(db: Database, language: str, word: str) -> bool:
    taught = db.one(f"SELECT 1 FROM learned_words WHERE {_WORD} LIMIT 1", language, word)
    return bool(taught) or is_shared(db, language, word)


def may_spread(db: Database, language: str, word: str) -> bool:
    """Whether the word has been accepted often enough for one more acceptance to spread it."""
    return bool(db.one(f"SELECT 1 FROM acceptances WHERE {_WORD} LIMIT 1 OFFSET 1", language, word))


def accept(acceptance: Acceptance, in_dictionary: bool) -> list[Write]:
    """Notes it, and shares the word if this was the acceptance that it lacked."""
    return [
        Write(
            "INSERT INTO acceptances VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET voted = voted OR excluded.voted",
            acceptance,
        ),
        Write(_SHARE_IF_EARNED, (acceptance.language, acceptance.word, in_dictionary)),
    ]


def has_accepted(db: Database, language: str, word: str, chat: int, user: int) -> bool:
    sql = f"SELECT 1 FROM acceptances WHERE {_ACCEPTANCE}"
    return bool(db.one(sql, language, word, chat, user))


def withdraw(language: str, word: str, chat: int, user: int, in_dictionary: bool) -> list[Write]:
    """Undoes `accept`. The word stays shared only if other acceptances are enough."""
    return [
        Write(f"DELETE FROM acceptances WHERE {_ACCEPTANCE}", (language, word, chat, user)),
        Write(f"DELETE FROM shared_rows WHERE {_WORD} AND import_id = 0", (language, word)),
        Write(_SHARE_IF_EARNED, (language, word, in_dictionary)),
    ]


def approve(language: str, word: str) -> list[Write]:
    """Lets the bot say the word to anyone, stands in for the two votes, and lifts a veto."""
    return [_rule(language, word, "approved"), Write(_SHARE_IF_EARNED, (language, word, False))]


def veto(language: str, word: str) -> list[Write]:
    return [*forget(language, word), _rule(language, word, "vetoed")]


def forget(language: str, word: str) -> list[Write]:
    """In every chat. Unless it is vetoed, it can be learned again."""
    tables = ("shared_rows", "learned_words", "acceptances")
    return [
        *(Write(f"DELETE FROM {table} WHERE {_WORD}", (language, word)) for table in tables),
        Write(f"DELETE FROM word_rulings WHERE {_WORD} AND ruling = 'approved'", (language, word)),
    ]


async def count(db: Database, language: str) -> int:
    sql = "SELECT count(DISTINCT word) FROM shared_words WHERE language = ?"
    return int((await db.scan(sql, language))[0][0])


async def page(db: Database, language: str, skip: int, limit: int) -> list[str]:
    sql = "SELECT DISTINCT word FROM shared_words WHERE language = ? ORDER BY word LIMIT ? OFFSET ?"
    return [word for (word,) in await db.scan(sql, language, limit, skip)]


async def unapproved(db: Database, language: str) -> list[str]:
    """Shared words that came from players, and that no owner has approved."""
    sql = (
        "SELECT word FROM shared_words AS shared WHERE language = ?"
        f" GROUP BY word HAVING NOT max({APPROVED}) ORDER BY word"
    )
    return [word for (word,) in await db.scan(sql, language)]


async def awaiting_approval(db: Database, language: str, limit: int = 1000) -> list[str]:
    """Words that have spread far enough, and lack only their votes."""
    sql = (
        "SELECT word FROM acceptances x WHERE language = ?1 GROUP BY word HAVING count(*) >= 3"
        " AND NOT EXISTS (SELECT 1 FROM shared_words WHERE language = ?1 AND word = x.word)"
        f" AND {_THREE_PEOPLE_IN_THREE_CHATS.format(language='?1', word='x.word')}"
        " ORDER BY count(*) DESC, word LIMIT ?2"
    )
    return [word for (word,) in await db.scan(sql, language, limit)]


async def vetoed(db: Database, language: str) -> list[str]:
    sql = "SELECT word FROM word_rulings WHERE language = ? AND ruling = 'vetoed' ORDER BY word"
    return [word for (word,) in await db.scan(sql, language)]


async def known(db: Database, language: str) -> list[Known]:
    """Every learned word, shared or not, in order."""
    sql = (
        "SELECT word, max(shared), sum(NOT shared) FROM ("
        " SELECT word, 1 AS shared FROM shared_words WHERE language = ?1"
        " UNION ALL SELECT word, 0 FROM learned_words WHERE language = ?1"
        ") GROUP BY word ORDER BY word"
    )
    rows = await db.scan(sql, language)
    return [Known(word, language, bool(shared), chats) for word, shared, chats in rows]


def _rule(language: str, word: str, ruling: Ruling) -> Write:
    return Write("REPLACE INTO word_rulings VALUES (?, ?, ?)", (language, word, ruling))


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
    rest = iter(words)
    while chunk := list(islice(rest, CHUNK)):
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
        await db.commit([Write(_REMOVE, tuple(row)) for row in rows])
        await asyncio.sleep(_PAUSE_SECONDS)
        after = tuple(rows[-1])
