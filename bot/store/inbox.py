"""Events that are stored but not yet handled, and the ids of the updates already received."""

import logging

from pydantic import TypeAdapter, ValidationError

from bot.events import Event
from bot.store.database import Database, Write

log = logging.getLogger(__name__)
_codec: TypeAdapter[Event] = TypeAdapter(Event)


def add(event_id: int, event: Event) -> Write:
    return Write("INSERT INTO inbox VALUES (?, ?)", (event_id, _codec.dump_json(event).decode()))


def remove(event_id: int) -> Write:
    return Write("DELETE FROM inbox WHERE id = ?", (event_id,))


def last_id(db: Database) -> int:
    return int(db.all("SELECT coalesce(max(id), 0) FROM inbox")[0][0])


def waiting(db: Database) -> list[tuple[int, Event]]:
    events = []
    for event_id, body in db.all("SELECT id, event FROM inbox ORDER BY id"):
        try:
            events.append((event_id, _codec.validate_json(body)))
        except ValidationError:
            log.error("Stored event %d cannot be read and is set aside.", event_id)
    return events


def was_seen(db: Database, update_id: int, mark: int) -> bool:
    sql = "SELECT 1 FROM seen_updates WHERE update_id = ? AND mark = ?"
    return db.one(sql, update_id, mark) is not None


def mark_seen(update_id: int, mark: int, now: float) -> Write:
    return Write("INSERT INTO seen_updates VALUES (?, ?, ?)", (update_id, mark, int(now)))
