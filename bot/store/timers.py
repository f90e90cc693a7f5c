"""Notes that wait for a time. A chat has one timer a key, so setting one again moves it."""

from dataclasses import replace
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from bot.events import Note
from bot.store.database import Database, Row, Write

Kind = Literal["turn", "bulk"]
"""Turn timers start again after an outage. Bulk timers, such as daily posts, fire at their
wall-clock time, a few at once."""

RETRY_SUFFIX = "/prompt"
"""Ends the key of a timer that asks again for a turn whose prompt was refused."""

_codec = TypeAdapter(Note)
_SELECT = "SELECT chat_id, key, due, note FROM timers"


class Timer(NamedTuple):
    key: str
    due: float
    note: Note


def put(timer: Timer, kind: Kind, now: float) -> Write:
    note = _codec.dump_json(timer.note).decode()
    return Write(
        "REPLACE INTO timers VALUES (?, ?, ?, ?, ?, ?)",
        (timer.note.place.chat, timer.key, kind, timer.due, now, note),
    )


def cancel(chat: int, key: str) -> Write:
    return Write("DELETE FROM timers WHERE chat_id = ? AND key = ?", (chat, key))


def remove(timer: Timer) -> Write:
    """Deletes a timer that has fired, unless a handler has since set its key to a new time."""
    return Write(
        "DELETE FROM timers WHERE chat_id = ? AND key = ? AND due = ?",
        (timer.note.place.chat, timer.key, timer.due),
    )


def move_all(seconds: float) -> Write:
    return Write("UPDATE timers SET due = due + ?1, set_at = set_at + ?1", (seconds,))


def end_turns_at(moment: float) -> Write:
    return Write("UPDATE timers SET due = ? WHERE kind = 'turn'", (moment,))


def any_set_after(db: Database, moment: float) -> bool:
    return db.one("SELECT 1 FROM timers WHERE set_at > ? LIMIT 1", moment) is not None


def move_back_to(now: float) -> Write:
    """Those set at a date that has not come yet run their span from now."""
    return Write("UPDATE timers SET due = due - set_at + ?1, set_at = ?1 WHERE set_at > ?1", (now,))


def prompt_retries(db: Database, chat: int) -> list[Timer]:
    sql = f"{_SELECT} WHERE chat_id = ? AND key LIKE ?"
    return [_timer(row) for row in db.all(sql, chat, f"%{RETRY_SUFFIX}")]


def due_time(db: Database, chat: int, key: str) -> float | None:
    return db.value("SELECT due FROM timers WHERE chat_id = ? AND key = ?", chat, key, default=None)


def earliest(db: Database, kind: Kind) -> float | None:
    return db.value("SELECT min(due) FROM timers WHERE kind = ?", kind, default=None)


def due(db: Database, kind: Kind, now: float, limit: int) -> list[Timer]:
    sql = f"{_SELECT} WHERE kind = ? AND due <= ? ORDER BY due LIMIT ?"
    return [_timer(row) for row in db.all(sql, kind, now, limit)]


def turns_set_before(db: Database, moment: float) -> list[Timer]:
    return [_timer(row) for row in db.all(f"{_SELECT} WHERE kind = 'turn' AND set_at <= ?", moment)]


def _timer(row: Row) -> Timer:
    chat, key, due_at, body = row
    note = _codec.validate_json(body)
    # When a group becomes a supergroup only the column is updated, so its id is the right one.
    return Timer(key, due_at, replace(note, place=replace(note.place, chat=chat)))
