"""What is kept only for a while, so that the database grows with results and words alone."""

from bot.events import Place
from bot.store.database import Database, Write

DAY = 86_400
BATCH = 2000
_NO_CHALLENGE = "NOT IN (SELECT token FROM challenges)"

# The table, its key, which rows are old, and after how many days.
_RULES = (
    ("seen_updates", "update_id, mark", "at < ?", 2),  # Telegram repeats for one day at most.
    ("games", "id", "live = 0 AND moved_at < ?", 7),
    ("slots", "chat, slot", "at < ?", 30),
    ("leftovers", "chat, message_id", "at < ?", 30),
    ("commented_posts", "chat, message_id", "at < ?", 90),
    ("uploads", "digest", "at < ?", 30),
    ("challenges", "token", "used_at < ?", 400),
    ("challenge_attempts", "token, game_id, user_id", f"at < ? AND token {_NO_CHALLENGE}", 0),
    ("secret_marks", "tag, mark, chat_id, game_id", f"at < ? AND tag {_NO_CHALLENGE}", 7),
)


async def prune(db: Database, now: float) -> None:
    """In small transactions, so that moves pass between them."""
    for table, key, old, days in _RULES:
        before = now - days * DAY
        rows = await db.scan(f"SELECT {key} FROM {table} WHERE {old}", before)
        marks = ", ".join("?" for _ in key.split(","))
        # Still old: a row may be written afresh between the scan and its batch.
        sql = f"DELETE FROM {table} WHERE ({key}) = ({marks}) AND {old}"
        for at in range(0, len(rows), BATCH):
            await db.commit([Write(sql, (*row, before)) for row in rows[at : at + BATCH]])


async def untouched_games(
    db: Database, private_before: float, groups_before: float
) -> list[tuple[int, Place]]:
    rows = await db.scan(
        "SELECT id, chat_id, topic FROM games WHERE live = 1 AND moved_at < iif(chat_id > 0, ?, ?)",
        private_before,
        groups_before,
    )
    return [(game_id, Place(chat, topic)) for game_id, chat, topic in rows]
