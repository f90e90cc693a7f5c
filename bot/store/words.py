"""Words that players have taught the bot in their own chat.

A `language` here is a `Words.key`, so that a chat's cities are kept apart from its words.
"""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.store import shared_words
from bot.store.database import Database, Row, Write

Grounds = Literal["dictionary", "vote", "trust"]
"""Why the word was accepted."""
FreshFor = Literal["apprentice", "anyone"]
"""Which opponents play a new word back at their first chance."""

_SELECT = "SELECT word, user_id, name, grounds, spelling FROM learned_words"
_OF_CHAT = "chat_id = ? AND language = ?"


class Lesson(NamedTuple):
    word: str
    teacher: int
    name: str
    """Empty, and `teacher` 0, once the teacher has had their data erased."""
    grounds: Grounds
    spelling: str = ""
    """In capitals, for a word with hyphens or spaces."""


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


def learn(
    chat: int, language: str, lesson: Lesson, now: float, fresh_for: FreshFor = "anyone"
) -> Write:
    return Write(
        "INSERT OR IGNORE INTO learned_words"
        " (chat_id, language, word, user_id, name, grounds, spelling, at, fresh_for)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (chat, language, *lesson, now, fresh_for),
    )


def played_back(chat: int, language: str, word: str) -> Write:
    sql = f"UPDATE learned_words SET fresh_for = '' WHERE {_OF_CHAT} AND word = ?"
    return Write(sql, (chat, language, word))


def refresh(chat: int, language: str, word: str, fresh_for: FreshFor) -> Write:
    """Undoes `played_back`."""
    sql = f"UPDATE learned_words SET fresh_for = ? WHERE {_OF_CHAT} AND word = ?"
    return Write(sql, (fresh_for, chat, language, word))


def unlearn(chat: int, language: str, word: str, teacher: int) -> Write:
    """Undoes `learn`, unless someone else has taught the word anew since."""
    sql = f"DELETE FROM learned_words WHERE {_OF_CHAT} AND word = ? AND user_id IN (?, 0)"
    return Write(sql, (chat, language, word, teacher))


def forget(chat: int, language: str, word: str) -> list[Write]:
    return [
        Write(f"DELETE FROM {table} WHERE {_OF_CHAT} AND word = ?", (chat, language, word))
        for table in ("learned_words", "acceptances")
    ]


def count(db: Database, chat: int, language: str) -> int:
    return int(db.all(f"SELECT count(*) FROM learned_words WHERE {_OF_CHAT}", chat, language)[0][0])


async def counts(db: Database, chat: int) -> dict[str, int]:
    """By language, beginning with the one that was taught last."""
    sql = "SELECT language, count(*) FROM learned_words WHERE chat_id = ?"
    rows = await db.scan(f"{sql} GROUP BY language ORDER BY max(at) DESC", chat)
    return {row[0]: row[1] for row in rows}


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
    select = f"SELECT word FROM learned_words WHERE {_OF_CHAT}"
    return [word for (word,) in _sample(db, select, (chat, search.language), search)]


def fresh_answers(db: Database, chat: int, search: Search, *, apprentice: bool) -> list[str]:
    """Taught words that have yet to be played back."""
    fresh = "fresh_for != ''" if apprentice else "fresh_for = 'anyone'"
    select = f"SELECT word FROM learned_words WHERE {_OF_CHAT} AND {fresh}"
    return [word for (word,) in _sample(db, select, (chat, search.language), search)]


def shared_answers(db: Database, search: Search) -> dict[str, bool]:
    """Each with whether an owner has approved it."""
    select = f"SELECT word, {shared_words.APPROVED} FROM shared_words AS shared WHERE language = ?"
    rows = _sample(db, select, (search.language,), search)
    approved = {word for word, is_approved in rows if is_approved}
    return {word: word in approved for word, _ in rows}


def _sample(db: Database, select: str, key: tuple[object, ...], search: Search) -> list[Row]:
    sql = (
        f"{select} AND word >= ? AND word < ? AND length(word) >= ?"
        " AND word NOT IN (SELECT value FROM json_each(?)) ORDER BY word LIMIT ?"
    )
    rows: list[Row] = []
    used = json.dumps(search.used)
    for prefix in search.prefixes:
        pivot = prefix + search.pivot
        for span in ((pivot, prefix + "\uffff"), (prefix, pivot)):
            rows += db.all(sql, *key, *span, search.min_length, used, search.limit)
    return rows
