"""Messages that are promised but not yet delivered, and what Telegram calls those that were."""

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
    return int(db.all("SELECT coalesce(max(id), 0) FROM outbox")[0][0])


def waiting(db: Database) -> list[Queued]:
    rows = []
    for row_id, at, body in db.all("SELECT id, at, message FROM outbox ORDER BY id"):
        try:
            rows.append(Queued(row_id, at, _codec.validate_json(body)))
        except ValidationError:
            log.error("Stored message %d cannot be read and is set aside.", row_id)
    return rows


def message_in_slot(db: Database, chat: int, slot: str) -> int:
    row = db.one("SELECT message_id FROM slots WHERE chat = ? AND slot = ?", chat, slot)
    return int(row[0]) if row else 0


def fill_slot(chat: int, slot: str, message_id: int, now: float) -> Write:
    return Write("REPLACE INTO slots VALUES (?, ?, ?, ?)", (chat, slot, message_id, int(now)))


def uploaded_file(db: Database, digest: str) -> str:
    row = db.one("SELECT file_id FROM uploads WHERE digest = ?", digest)
    return str(row[0]) if row else ""


def keep_upload(digest: str, file_id: str, now: float) -> Write:
    return Write("REPLACE INTO uploads VALUES (?, ?, ?)", (digest, file_id, int(now)))
