"""Words from /teach that wait for a vote."""

from typing import NamedTuple

from bot.events import User
from bot.store.database import Database, Write

_KEY = "chat_id = ? AND message_id = ?"


class Ballot(NamedTuple):
    language: str
    """A `Words.key`."""
    words: list[str]
    """As their teacher spelt them."""
    teacher: User


def add(chat: int, message: int, ballot: Ballot) -> Write:
    teacher = ballot.teacher
    return Write(
        "REPLACE INTO word_ballots VALUES (?, ?, ?, ?, ?, ?)",
        (chat, message, ballot.language, "\n".join(ballot.words), teacher.id, teacher.name),
    )


def find(db: Database, chat: int, message: int) -> Ballot | None:
    sql = f"SELECT language, words, user_id, name FROM word_ballots WHERE {_KEY}"
    row = db.one(sql, chat, message)
    return Ballot(row[0], row[1].splitlines(), User(row[2], row[3])) if row else None


def remove(chat: int, message: int) -> Write:
    return Write(f"DELETE FROM word_ballots WHERE {_KEY}", (chat, message))
