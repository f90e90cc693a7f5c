"""Events that are stored but not yet handled, and the ids of the updates already received."""

import json
import logging
from collections.abc import Iterable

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
    return db.value("SELECT max(id) FROM inbox", default=0)


def waiting(db: Database) -> list[tuple[int, Event]]:
    events = []
    for event_id, body in db.all("SELECT id, event FROM inbox ORDER BY id"):
        try:
            events.append((event_id, _codec.validate_json(body)))
        except ValidationError:
            log.error("Stored event %d cannot be read and is set aside.", event_id)
    return events


def seen_among(db: Database, update_ids: Iterable[int]) -> set[tuple[int, int]]:
    """The id and mark of each update that has been received under one of these ids."""
    sql = (
        "SELECT update_id, mark FROM seen_updates"
        " WHERE update_id IN (SELECT value FROM json_each(?))"
    )
    return set(db.all(sql, json.dumps(list(update_ids))))


def mark_seen(update_id: int, mark: int, now: float) -> Write:
    return Write("INSERT INTO seen_updates VALUES (?, ?, ?)", (update_id, mark, int(now)))


def mark_request(mark: str, now: float) -> Write:
    return Write("INSERT INTO app_requests (mark, at) VALUES (?, ?)", (mark, int(now)))


def note_game(mark: str, game_id: int) -> Write:
    return Write("UPDATE app_requests SET game = ? WHERE mark = ?", (game_id, mark))


def game_of_request(db: Database, mark: str) -> int | None:
    """None for a request that has not come before, and 0 for one that changed no game."""
    return db.value("SELECT game FROM app_requests WHERE mark = ?", mark, default=None)


def holds_request(db: Database, mark: str) -> bool:
    sql = "SELECT 1 FROM inbox WHERE json_extract(event, '$.request') = ?"
    return db.one(sql, mark) is not None
