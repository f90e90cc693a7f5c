"""The people and chats that the owners have told the bot to ignore."""

from bot.store.database import Database, Write


def is_banned(db: Database, user: int, chat: int = 0) -> bool:
    """Whether either is."""
    return db.one("SELECT 1 FROM bans WHERE chat_id = ? OR chat_id = ?", user, chat) is not None


def ban(who: int, now: float) -> Write:
    return Write("INSERT OR IGNORE INTO bans VALUES (?, ?)", (who, int(now)))


def lift(who: int) -> Write:
    return Write("DELETE FROM bans WHERE chat_id = ?", (who,))


async def newest_first(db: Database) -> list[int]:
    return [who for (who,) in await db.scan("SELECT chat_id FROM bans ORDER BY at DESC, chat_id")]
