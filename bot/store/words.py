"""Words that players have taught the bot in their own chat."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.store import shared_words
from bot.store.database import Database, Write

Grounds = Literal["dictionary", "vote", "trust"]
"""Why the word was accepted."""

_SELECT = "SELECT word, user_id, name, grounds FROM learned_words"
_OF_CHAT = "chat_id = ? AND language = ?"


class Lesson(NamedTuple):
    word: str
    teacher: int
    name: str
    """Empty, and `teacher` 0, once the teacher has had their data erased."""
    grounds: Grounds


class Search(NamedTuple):
    """A sample of the words that could answer a turn."""

    language: str
    prefixes: Sequence[str]
    min_length: int
    used: Sequence[str]
    pivot: str
    """A letter. A long list is read from here on, so that it does not always give its first."""
    limit: int = 100


def is_learned(db: Database, chat: int, language: str, word: str) -> bool:
    """Whether the chat has been taught this word, or has it as a shared one."""
    return bool(find(db, chat, language, word)) or shared_words.is_shared(db, language, word)


def find(db: Database, chat: int, language: str, word: str) -> Lesson | None:
    row = db.one(f"{_SELECT} WHERE {_OF_CHAT} AND word = ?", chat, language, word)
    return Lesson(*row) if row else None


def learn(chat: int, language: str, lesson: Lesson, now: float) -> Write:
    return Write(
        "INSERT OR IGNORE INTO learned_words VALUES (?, ?, ?, ?, ?, ?, ?)",
        (chat, language, *lesson, now),
    )


def forget(chat: int, language: str, word: str) -> list[Write]:
    return [
        Write(f"DELETE FROM {table} WHERE {_OF_CHAT} AND word = ?", (chat, language, word))
        for table in ("learned_words", "acceptances")
    ]


def count(db: Database, chat: int, language: str) -> int:
    return int(db.all(f"SELECT count(*) FROM learned_words WHERE {_OF_CHAT}", chat, language)[0][0])


async def newest(db: Database, chat: int, language: str, skip: int, limit: int) -> list[Lesson]:
    sql = f"{_SELECT} WHERE {_OF_CHAT} ORDER BY at DESC, word LIMIT ? OFFSET ?"
    return [Lesson(*row) for row in await db.scan(sql, chat, language, limit, skip)]


async def top_teachers(db: Database, chat: int, language: str, limit: int) -> list[tuple[str, int]]:
    # With max(), SQLite takes the other columns from that row: here, the latest name.
    sql = (
        f"SELECT name, count(*) AS taught, max(at) FROM learned_words WHERE {_OF_CHAT}"
        " AND user_id != 0 GROUP BY user_id ORDER BY taught DESC, name LIMIT ?"
    )
    return [(name, taught) for name, taught, _ in await db.scan(sql, chat, language, limit)]


def taught_answers(db: Database, chat: int, search: Search) -> list[str]:
    return _sample(db, f"learned_words WHERE {_OF_CHAT}", (chat, search.language), search)


def shared_answers(db: Database, search: Search) -> list[str]:
    return _sample(db, "shared_words WHERE language = ?", (search.language,), search)


def _sample(db: Database, source: str, key: tuple[object, ...], search: Search) -> list[str]:
    sql = (
        f"SELECT word FROM {source} AND word >= ? AND word < ? AND length(word) >= ?"
        " AND word NOT IN (SELECT value FROM json_each(?)) ORDER BY word LIMIT ?"
    )
    words = []
    for prefix in search.prefixes:
        used = json.dumps([word for word in search.used if word.startswith(prefix)])
        pivot = prefix + search.pivot
        for span in ((pivot, prefix + "\uffff"), (prefix, pivot)):
            words += db.all(sql, *key, *span, search.min_length, used, search.limit)
    return [word for (word,) in words]
