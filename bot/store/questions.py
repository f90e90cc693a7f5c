"""The question that each person has been asked in private, and may answer by typing."""

from typing import NamedTuple

from bot.store.database import Database, Write


class Question(NamedTuple):
    name: str
    about: str
    asked_at: float


def find(db: Database, user: int) -> Question | None:
    row = db.one("SELECT name, about, asked_at FROM questions WHERE user_id = ?", user)
    return Question(*row) if row else None


def save(user: int, question: Question) -> Write:
    return Write("REPLACE INTO questions VALUES (?, ?, ?, ?)", (user, *question))


def drop(user: int) -> Write:
    return Write("DELETE FROM questions WHERE user_id = ?", (user,))
