"""Looking after the database as a whole: pruning old rows, excusing downtime and counting."""

from dataclasses import dataclass
from typing import Literal

from bot.events import Place
from bot.store import games, packs
from bot.store.database import Database, Write

DAY = 86_400
BATCH = 2000
_NO_CHALLENGE = "NOT IN (SELECT token FROM challenges)"

Fact = Literal["running_at", "posted_until", "probed_at", "menu_button", "profile"]
"""The numbers that the installation keeps about itself."""

# The table, its key, which rows are old, and after how many days.
_RULES = (
    ("seen_updates", "update_id, mark", "at < ?", 2),  # Telegram repeats for one day at most.
    ("app_requests", "mark", "at < ?", 2),  # By then its launch data is refused.
    ("games", "id", "live = 0 AND moved_at < ?", 7),
    ("slots", "chat, slot", "at < ?", 30),
    ("leftovers", "chat, message_id", "at < ?", 30),
    ("commented_posts", "chat, message_id", "at < ?", 90),
    ("allowances", "mark", "at < ?", 60),  # By then it is whole again.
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
    await packs.prune(db)


async def untouched_games(
    db: Database, private_before: float, groups_before: float
) -> list[tuple[int, Place]]:
    rows = await db.scan(
        "SELECT id, chat_id, topic FROM games WHERE live = 1 AND moved_at < iif(chat_id > 0, ?, ?)",
        private_before,
        groups_before,
    )
    return [(game_id, Place(chat, topic)) for game_id, chat, topic in rows]


def start_counting(now: float) -> Write:
    """For a database that has no record yet, the last move shows when its bot last ran."""
    return Write(
        "INSERT OR IGNORE INTO installation"
        " SELECT 'running_at', coalesce(max(moved_at), ?) FROM games",
        (now,),
    )


def noted(db: Database, fact: Fact) -> float:
    """0 if it has never been noted."""
    return float(db.value("SELECT value FROM installation WHERE name = ?", fact, default=0))


def note(fact: Fact, value: float) -> Write:
    return Write("REPLACE INTO installation VALUES (?, ?)", (fact, str(float(value))))


def excuse_downtime(seconds: float, now: float) -> Write:
    """Makes every live game that much younger. A move dated in the future is dated now."""
    return Write(
        "UPDATE games SET moved_at = min(moved_at + ?1, ?2)"
        " WHERE live = 1 AND (?1 > 0 OR moved_at > ?2)",
        (seconds, now),
    )


def posted_until(db: Database) -> float:
    """Whatever was scheduled up to this moment went out before a restore, or may have.

    Infinity stands for the bot's next start, which then notes its own time.
    """
    return noted(db, "posted_until")


@dataclass(frozen=True)
class Census:
    chats: int
    games: int
    """Ever started."""
    live_games: dict[str, int]
    learned_words: int
    size: int
    """In bytes."""


async def take_census(db: Database) -> Census:
    live = await db.scan("SELECT game, count(*) FROM games WHERE live = 1 GROUP BY game")
    [(chats, words, size)] = await db.scan(
        "SELECT (SELECT count(*) FROM chats WHERE moved_to = 0),"
        " (SELECT count(*) FROM learned_words), page_count * page_size"
        " FROM pragma_page_count(), pragma_page_size()"
    )
    return Census(chats, games.last_id(db), dict(live), words, size)


async def uses_of(db: Database, language: str) -> dict[str, int]:
    """How many of each thing would miss this language."""
    rows = {
        "running games": "games WHERE live AND json_extract(seating, '$.language') = ?",
        "subscriptions": "subscriptions WHERE state != 'ended' AND language = ?",
        "packs": "packs WHERE language = ?",
        "chats": "chats WHERE language = ?",
    }
    return {
        what: db.all(f"SELECT count(*) FROM {sql}", language)[0][0] for what, sql in rows.items()
    }
