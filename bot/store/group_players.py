"""The people who have played in each group."""

from bot.events import User
from bot.store.database import Database, Write


def name(db: Database, chat: int, user: int) -> str | None:
    """None for someone who has not played there."""
    row = db.one("SELECT name FROM group_players WHERE chat_id = ? AND user_id = ?", chat, user)
    return str(row[0]) if row else None


def add(chat: int, user: User) -> Write:
    return Write(
        "INSERT INTO group_players VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET name = ?3 WHERE name != ?3",
        (chat, user.id, user.name),
    )
