"""All that is stored about one person. Any table with a `user_id` column is covered."""

from typing import Any

from bot.events import Place
from bot.store import daily_marks, packs
from bot.store.database import Database, Write

_SPARED = {
    "learned_words": ("UPDATE learned_words SET user_id = 0, name = '' WHERE user_id = ?",),
    "subscriptions": ("UPDATE subscriptions SET user_id = 0 WHERE user_id = ?",),
}
"""What takes the place of deleting a person's rows, where others depend on them."""
_OF_PRIVATE_CHAT = (
    "DELETE FROM chats WHERE id = ?",
    "DELETE FROM slots WHERE chat = ?",
    *(
        f"DELETE FROM {table} WHERE chat_id = ?"
        for table in ("games", "timers", "used_answers", "subscriptions")
    ),
)
_NAMED = "json_type(seating, '$.names.\"' || ?1 || '\"') IS NOT NULL"


async def export(db: Database, user: int) -> dict[str, list[dict[str, Any]]]:
    """By table. A game's state is left out, since its secret may still be in play."""
    queries = {table: (_columns(db, table), "user_id = ?1") for table in db.tables_with("user_id")}
    queries["chats"] = (["id", "language", "preferences"], "id = ?1")
    queries["games"] = (["id", "chat_id", "game", "live", "moved_at"], f"chat_id = ?1 OR {_NAMED}")
    found = {}
    for table, (columns, mine) in queries.items():
        rows = await db.scan(f"SELECT {', '.join(columns)} FROM {table} WHERE {mine}", user)
        found[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found | {"packs": await packs.made_by(db, user)}


def erase(db: Database, user: int) -> list[Write]:
    return [*(Write(sql, (user,)) for sql in _OF_PRIVATE_CHAT), *erase_rows(db, user)]


def erase_rows(db: Database, user: int) -> list[Write]:
    """From every table with a `user_id` column."""
    statements = ["UPDATE pack_versions SET maker = 0 WHERE maker = ?"]
    for table in db.tables_with("user_id"):
        statements += _SPARED.get(table, [f"DELETE FROM {table} WHERE user_id = ?"])
    marks = daily_marks.in_place_of_attempts(db, user)
    return [*marks, *(Write(sql, (user,)) for sql in statements)]


async def has_rows_in(db: Database, user: int, chat: int) -> bool:
    for table in set(db.tables_with("user_id")).intersection(db.tables_with("chat_id")):
        sql = f"SELECT 1 FROM {table} WHERE user_id = ? AND chat_id = ? LIMIT 1"
        if await db.scan(sql, user, chat):
            return True
    return False


async def games_naming(db: Database, user: int) -> list[tuple[int, Place, bool]]:
    """In other chats: each game's id and place, and whether it is a challenge by this person."""
    rows = await db.scan(
        "SELECT id, chat_id, topic, tag IN (SELECT token FROM challenges WHERE user_id = ?1) AS own"
        f" FROM games WHERE chat_id != ?1 AND (own OR {_NAMED})",
        user,
    )
    return [(game_id, Place(chat, topic), bool(own)) for game_id, chat, topic, own in rows]


def _columns(db: Database, table: str) -> list[str]:
    return [name for (name,) in db.all("SELECT name FROM pragma_table_info(?)", table)]
