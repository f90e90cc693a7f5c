"""The posts of a channel that its discussion group has been seen to hold."""

from bot.store.database import Database, Write


def is_known(db: Database, chat: int, message_id: int) -> bool:
    sql = "SELECT 1 FROM commented_posts WHERE chat = ? AND message_id = ?"
    return bool(db.one(sql, chat, message_id))


def remember(chat: int, message_id: int, now: float) -> Write:
    return Write("REPLACE INTO commented_posts VALUES (?, ?, ?)", (chat, message_id, int(now)))
