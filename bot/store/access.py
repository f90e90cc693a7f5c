"""Who owns the bot, whom it ignores, whom a private bot serves, and which chats it is in."""

from bot.store.database import Database, Write

_LAST_LINK = "SELECT coalesce(max(stamp), 0) FROM owner_links"
_HOSTS = (
    "SELECT chat_id FROM allowed_chats WHERE chat_id < 0"
    " AND chat_id NOT IN (SELECT chat_id FROM bans)"
    " AND chat_id NOT IN (SELECT chat_id FROM left_chats)"
)


def linked_owners(db: Database) -> frozenset[int]:
    """Those who opened a link of `wordnight setup`. `World.owners` adds those of the settings."""
    return frozenset(user for (user,) in db.all("SELECT owner FROM owner_links WHERE owner"))


def last_link_used(db: Database) -> int:
    return int(db.all(_LAST_LINK)[0][0])


def use_link(stamp: int, user: int) -> Write:
    """Does nothing once this link, or a newer one, has been used."""
    return Write(f"INSERT INTO owner_links SELECT ?1, ?2 WHERE ?1 > ({_LAST_LINK})", (stamp, user))


def remove_owner(user: int) -> Write:
    return Write("UPDATE owner_links SET owner = NULL WHERE owner = ?", (user,))


def is_banned(db: Database, user: int, chat: int = 0) -> bool:
    """Whether either is."""
    return db.one("SELECT 1 FROM bans WHERE chat_id = ? OR chat_id = ?", user, chat) is not None


def ban(who: int, now: float) -> Write:
    return Write("INSERT OR IGNORE INTO bans VALUES (?, ?)", (who, int(now)))


def lift_ban(who: int) -> Write:
    return Write("DELETE FROM bans WHERE chat_id = ?", (who,))


async def newest_bans_first(db: Database) -> list[int]:
    return [who for (who,) in await db.scan("SELECT chat_id FROM bans ORDER BY at DESC, chat_id")]


def is_allowed(db: Database, chat: int) -> bool:
    return db.one("SELECT 1 FROM allowed_chats WHERE chat_id = ?", chat) is not None


def allow(chat: int) -> Write:
    """A person is allowed by the id of their private chat, which is their own."""
    return Write("INSERT OR IGNORE INTO allowed_chats VALUES (?)", (chat,))


def disallow(chat: int) -> Write:
    return Write("DELETE FROM allowed_chats WHERE chat_id = ?", (chat,))


def allowed_people(db: Database) -> list[int]:
    return [user for (user,) in db.all("SELECT chat_id FROM allowed_chats WHERE chat_id > 0")]


def host_chats(db: Database) -> list[int]:
    """The groups and channels whose people are served: allowed, not banned and not left."""
    return [chat for (chat,) in db.all(_HOSTS)]


def hosts_of(db: Database, user: int) -> dict[int, bool]:
    """The host chats that this person was seen in, and for each whether as a visitor."""
    sql = f"SELECT chat_id, visitor FROM guests WHERE user_id = ? AND chat_id IN ({_HOSTS})"
    return {chat: bool(visitor) for chat, visitor in db.all(sql, user)}


def add_guest(user: int, chat: int, *, visitor: bool) -> Write:
    return Write("REPLACE INTO guests VALUES (?, ?, ?)", (user, chat, visitor))


def remove_guest(user: int, chat: int) -> Write:
    return Write("DELETE FROM guests WHERE user_id = ? AND chat_id = ?", (user, chat))


def chat_of_daily(db: Database, token: str) -> int | None:
    """The chat whose daily posts carry this token in their links."""
    return db.value("SELECT chat_id FROM subscriptions WHERE token = ?", token, default=None)


def mark_left(chat: int) -> Write:
    return Write("INSERT OR IGNORE INTO left_chats VALUES (?)", (chat,))


def mark_joined(chat: int) -> Write:
    return Write("DELETE FROM left_chats WHERE chat_id = ?", (chat,))


def has_left(db: Database, chat: int) -> bool:
    return db.one("SELECT 1 FROM left_chats WHERE chat_id = ?", chat) is not None


async def groups_and_channels(db: Database) -> list[int]:
    """Those that the bot is in, as far as it has been told."""
    rows = await db.scan(
        "SELECT id FROM chats WHERE id < 0 AND moved_to = 0"
        " UNION SELECT chat_id FROM subscriptions WHERE chat_id < 0 AND state != 'ended'"
        " UNION SELECT chat_id FROM allowed_chats WHERE chat_id < 0"
        " EXCEPT SELECT chat_id FROM left_chats ORDER BY 1"
    )
    return [chat for (chat,) in rows]
