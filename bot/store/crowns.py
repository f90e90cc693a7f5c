"""The weeks that players have won in their groups. A week is the ordinal of its Monday."""

from collections.abc import Iterable

from bot.store.database import Database, Write


def count(db: Database, user: int) -> int:
    return int(db.all("SELECT count(*) FROM crowns WHERE user_id = ?", user)[0][0])


def latest_week(db: Database, chat: int) -> int:
    """0 if the group has crowned nobody."""
    row = db.one("SELECT week FROM crowned_weeks WHERE chat_id = ?", chat)
    return int(row[0]) if row else 0


def award(chat: int, week: int, winners: Iterable[int]) -> list[Write]:
    """A winner who has been erased since the board was read gets no row."""
    crown = "INSERT OR IGNORE INTO crowns SELECT user_id, ?, ? FROM players WHERE user_id = ?"
    return [
        Write("REPLACE INTO crowned_weeks VALUES (?, ?)", (chat, week)),
        *(Write(crown, (chat, week, winner)) for winner in winners),
    ]
