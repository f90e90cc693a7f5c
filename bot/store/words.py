"""What word chain keeps for a chat: its learned words, those in question, and its team record.

A `language` here is a `Words.key`, so that a chat's cities are kept apart from its words.
"""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.events import User
from bot.store import shared_words
from bot.store.database import Database, Row, Write

Grounds = Literal["dictionary", "vote", "trust"]
"""Why the word was accepted."""
FreshFor = Literal["apprentice", "anyone", ""]
"""Which opponents play a new word back at their first chance: none, once one of them has."""
DOUBTED_SECONDS = 24 * 3600
TURNED_DOWN_SECONDS = 3600

_SELECT = "SELECT word, user_id, name, grounds, spelling FROM learned_words"
_OF_CHAT = "chat_id = ? AND language = ?"
_OF_MESSAGE = "chat_id = ? AND message_id = ?"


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


def set_fresh(chat: int, language: str, word: str, fresh_for: FreshFor) -> Write:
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


def taught_answers(db: Database, chat: int, search: Search, fresh_for: FreshFor = "") -> list[str]:
    """With `fresh_for`, only those that such an opponent has yet to play back."""
    fresh = {"": "", "apprentice": " AND fresh_for != ''", "anyone": " AND fresh_for = 'anyone'"}
    select = f"SELECT word FROM learned_words WHERE {_OF_CHAT}{fresh[fresh_for]}"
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


class Ballot(NamedTuple):
    """Words from /teach that wait for a vote."""

    language: str
    words: list[str]
    """As their teacher spelt them."""
    teacher: User


def add_ballot(chat: int, message: int, ballot: Ballot) -> Write:
    teacher = ballot.teacher
    return Write(
        "REPLACE INTO word_ballots VALUES (?, ?, ?, ?, ?, ?)",
        (chat, message, ballot.language, "\n".join(ballot.words), teacher.id, teacher.name),
    )


def find_ballot(db: Database, chat: int, message: int) -> Ballot | None:
    sql = f"SELECT language, words, user_id, name FROM word_ballots WHERE {_OF_MESSAGE}"
    row = db.one(sql, chat, message)
    return Ballot(row[0], row[1].splitlines(), User(row[2], row[3])) if row else None


def remove_ballot(chat: int, message: int) -> Write:
    return Write(f"DELETE FROM word_ballots WHERE {_OF_MESSAGE}", (chat, message))


def doubt(chat: int, language: str, word: str, offerer: User, now: float) -> list[Write]:
    """Notes who offered a word that the bot doubted. Also clears the chat's lapsed rows."""
    row = (chat, language, word, offerer.id, offerer.name, now + DOUBTED_SECONDS)
    return [
        Write("DELETE FROM doubted_words WHERE chat_id = ? AND until <= ?", (chat, now)),
        Write("REPLACE INTO doubted_words VALUES (?, ?, ?, ?, ?, ?)", row),
    ]


def offerer_of(db: Database, chat: int, language: str, word: str, now: float) -> User | None:
    """Who offered the word when the bot doubted it."""
    sql = f"SELECT user_id, name FROM doubted_words WHERE {_OF_CHAT} AND word = ? AND until > ?"
    row = db.one(sql, chat, language, word, now)
    return User(*row) if row else None


def is_turned_down(db: Database, chat: int, language: str, word: str, now: float) -> bool:
    sql = f"SELECT 1 FROM turned_down_words WHERE {_OF_CHAT} AND word = ? AND until > ?"
    return bool(db.one(sql, chat, language, word, now))


def turn_down(chat: int, language: str, words: Sequence[str], now: float) -> list[Write]:
    """Also clears the chat's lapsed rows."""
    add = "REPLACE INTO turned_down_words VALUES (?, ?, ?, ?)"
    return [
        Write("DELETE FROM turned_down_words WHERE chat_id = ? AND until <= ?", (chat, now)),
        *(Write(add, (chat, language, word, now + TURNED_DOWN_SECONDS)) for word in words),
    ]


def team_record(db: Database, chat: int, language: str) -> int:
    sql = "SELECT length FROM team_records WHERE chat_id = ? AND language = ?"
    return db.value(sql, chat, language, default=0)


def reach_team_record(chat: int, language: str, length: int) -> Write:
    return Write(
        "INSERT INTO team_records VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET length = max(length, excluded.length)",
        (chat, language, length),
    )


def shorten_team_record(chat: int, language: str, length: int) -> Write:
    """Takes one word off a record of this length. Another topic's longer one stays."""
    return Write(
        "UPDATE team_records SET length = length - 1"
        " WHERE chat_id = ? AND language = ? AND length = ?",
        (chat, language, length),
    )
