"""Messages that wait to be delivered, and delivered ones that may be edited or tidied away."""

import logging
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from bot.messages import Message
from bot.store.database import Database, Write

log = logging.getLogger(__name__)
_codec = TypeAdapter(Message)


class Queued(NamedTuple):
    id: int
    at: float
    message: Message


def add(row: Queued) -> Write:
    body = _codec.dump_json(row.message, exclude_defaults=True).decode()
    return Write("INSERT INTO outbox VALUES (?, ?, ?)", (row.id, row.at, body))


def remove(row: Queued) -> Write:
    return Write("DELETE FROM outbox WHERE id = ?", (row.id,))


def last_id(db: Database) -> int:
    return db.value("SELECT max(id) FROM outbox", default=0)


def waiting(db: Database) -> list[Queued]:
    rows = []
    for row_id, at, body in db.all("SELECT id, at, message FROM outbox ORDER BY id"):
        try:
            rows.append(Queued(row_id, at, _codec.validate_json(body)))
        except ValidationError:
            log.error("Stored message %d cannot be read and is set aside.", row_id)
    return rows


def message_in_slot(db: Database, chat: int, slot: str) -> int:
    sql = "SELECT message_id FROM slots WHERE chat = ? AND slot = ?"
    return db.value(sql, chat, slot, default=0)


def fill_slot(chat: int, slot: str, message_id: int, now: float) -> Write:
    return Write("REPLACE INTO slots VALUES (?, ?, ?, ?)", (chat, slot, message_id, int(now)))


def uploaded_file(db: Database, digest: str) -> str:
    return db.value("SELECT file_id FROM uploads WHERE digest = ?", digest, default="")


def keep_upload(digest: str, file_id: str, now: float) -> Write:
    return Write("REPLACE INTO uploads VALUES (?, ?, ?)", (digest, file_id, int(now)))


class Leftover(NamedTuple):
    chat: int
    message_id: int
    belongs_to: str
    has_buttons: bool
    ended_html: str
    at: float
    """When it was first sent."""
    due: float | None
    """None while it is still current."""


def keep_leftover(leftover: Leftover) -> Write:
    return Write(
        "INSERT INTO leftovers VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
        " has_buttons = excluded.has_buttons, ended_html = excluded.ended_html, due = excluded.due",
        leftover,
    )


def outdate(chat: int, belongs_to: str, due: float) -> Write:
    return Write(
        "UPDATE leftovers SET due = ?3"
        " WHERE chat = ?1 AND belongs_to = ?2 AND (due IS NULL OR due > ?3)",
        (chat, belongs_to, due),
    )


def remove_leftover(leftover: Leftover) -> Write:
    return Write("DELETE FROM leftovers WHERE chat = ? AND message_id = ?", leftover[:2])


def due_leftovers(db: Database, chat: int, now: float, limit: int) -> list[Leftover]:
    sql = "SELECT * FROM leftovers WHERE chat = ? AND due <= ? ORDER BY message_id LIMIT ?"
    return [Leftover(*row) for row in db.all(sql, chat, now, limit)]


def next_leftover_due(db: Database, chat: int) -> float | None:
    return db.value("SELECT min(due) FROM leftovers WHERE chat = ?", chat, default=None)


async def chats_to_tidy(db: Database) -> dict[int, float]:
    rows = await db.scan("SELECT chat, min(due) FROM leftovers WHERE due NOT NULL GROUP BY chat")
    return {row[0]: row[1] for row in rows}
