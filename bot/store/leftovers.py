"""The bot's messages in groups that are to be tidied away once they are outdated."""

from typing import NamedTuple

from bot.store.database import Database, Write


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


def keep(leftover: Leftover) -> Write:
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


def remove(leftover: Leftover) -> Write:
    return Write("DELETE FROM leftovers WHERE chat = ? AND message_id = ?", leftover[:2])


def due(db: Database, chat: int, now: float, limit: int) -> list[Leftover]:
    sql = "SELECT * FROM leftovers WHERE chat = ? AND due <= ? ORDER BY message_id LIMIT ?"
    return [Leftover(*row) for row in db.all(sql, chat, now, limit)]


def next_due(db: Database, chat: int) -> float | None:
    earliest: float | None = db.all("SELECT min(due) FROM leftovers WHERE chat = ?", chat)[0][0]
    return earliest


async def waiting_chats(db: Database) -> dict[int, float]:
    rows = await db.scan("SELECT chat, min(due) FROM leftovers WHERE due NOT NULL GROUP BY chat")
    return {row[0]: row[1] for row in rows}
