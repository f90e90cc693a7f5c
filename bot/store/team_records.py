"""The longest chain that each chat has made as a team."""

from bot.store.database import Database, Write


def length(db: Database, chat: int, language: str) -> int:
    sql = "SELECT length FROM team_records WHERE chat_id = ? AND language = ?"
    row = db.one(sql, chat, language)
    return int(row[0]) if row else 0


def reach(chat: int, language: str, length: int) -> Write:
    return Write(
        "INSERT INTO team_records VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET length = max(length, excluded.length)",
        (chat, language, length),
    )


def step_back(chat: int, language: str, length: int) -> Write:
    """Takes one word off a record of this length. Another topic's longer one stays."""
    return Write(
        "UPDATE team_records SET length = length - 1"
        " WHERE chat_id = ? AND language = ? AND length = ?",
        (chat, language, length),
    )
