"""Who has played for a race's or a challenge's secret, kept without a name or a user's id."""

import hmac

from bot.store.database import Database, Write


def add(db: Database, tag: str, who: int, game_id: int, now: float) -> Write:
    """`who` is a person or a group."""
    return Write(
        "INSERT OR IGNORE INTO secret_marks VALUES (?, ?, ?, ?, ?)",
        (tag, *_key(db, tag, who), game_id, int(now)),
    )


def has_played(db: Database, tag: str, who: int, *, apart_from: int = 0) -> bool:
    """`apart_from` is a game that does not count."""
    sql = "SELECT 1 FROM secret_marks WHERE tag = ? AND mark = ? AND chat_id = ? AND game_id != ?"
    return bool(db.one(sql, tag, *_key(db, tag, who), apart_from))


def _key(db: Database, tag: str, who: int) -> tuple[str, int]:
    """A group keeps its plain id, so that its rows follow it into a supergroup."""
    if who < 0:
        return "", who
    return hmac.digest(db.secret(), f"played/{tag}/{who}".encode(), "sha256")[:12].hex(), 0
