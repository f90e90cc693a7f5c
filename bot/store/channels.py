"""The channels that a person may administer. Only Telegram can say whether they do."""

from bot.store.database import Database, Write


def add_admin(chat: int, user: int) -> Write:
    return Write("INSERT OR IGNORE INTO channel_admins VALUES (?, ?)", (user, chat))


async def candidates(db: Database, user: int, most: int) -> list[int]:
    """Those that they were seen in come first, then other channels that the bot knows."""
    rows = await db.scan(
        "SELECT chat_id FROM channel_admins WHERE user_id = ?1"
        " UNION ALL SELECT chat_id FROM subscriptions WHERE user_id = ?1 AND kind = 'channel'"
        " UNION ALL SELECT id FROM chats WHERE id < 0 AND kind = 'channel'"
        " UNION ALL SELECT chat_id FROM subscriptions WHERE user_id = 0 AND kind = 'channel'"
        " LIMIT ?2",
        *(user, 3 * most),
    )
    return list(dict.fromkeys(chat for (chat,) in rows))[:most]
