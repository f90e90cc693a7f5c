"""Keeps the time in which the bot could take no move from counting against a game."""

from bot.store.database import Database, Write


def start_counting(now: float) -> Write:
    """For a database that has no record yet, the last move shows when its bot last ran."""
    return Write(
        "INSERT OR IGNORE INTO installation"
        " SELECT 'running_at', coalesce(max(moved_at), ?) FROM games",
        (now,),
    )


def last_running(db: Database) -> float | None:
    row = db.one("SELECT value FROM installation WHERE name = 'running_at'")
    return float(row[0]) if row else None


def note_running(now: float) -> Write:
    return Write("REPLACE INTO installation VALUES ('running_at', ?)", (now,))


def excuse(seconds: float, now: float) -> Write:
    """Makes every live game that much younger. A move dated in the future is dated now."""
    return Write(
        "UPDATE games SET moved_at = min(moved_at + ?1, ?2)"
        " WHERE live = 1 AND (?1 > 0 OR moved_at > ?2)",
        (seconds, now),
    )
