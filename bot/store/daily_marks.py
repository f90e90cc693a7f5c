"""Nameless marks on puzzles that someone has seen: in a preview, or before erasing their data."""

import hmac

from bot.store.daily_puzzles import Edition
from bot.store.database import Database, Write


def add(db: Database, user: int, edition: Edition) -> Write:
    sql = "INSERT OR IGNORE INTO daily_marks VALUES (?, ?, ?, ?)"
    return Write(sql, (_mark(db, user, edition), *edition))


def has_seen(db: Database, user: int, edition: Edition) -> bool:
    return bool(db.one("SELECT 1 FROM daily_marks WHERE mark = ?", _mark(db, user, edition)))


def in_place_of_attempts(db: Database, user: int) -> list[Write]:
    """For the puzzles that were still open when this person last played."""
    rows = db.all(
        "SELECT game, language, day FROM daily_attempts JOIN daily_puzzles"
        " USING (game, language, day) WHERE user_id = ?1"
        " AND open_until > (SELECT max(begun_at) FROM daily_attempts WHERE user_id = ?1)",
        user,
    )
    return [add(db, user, Edition(*row)) for row in rows]


def drop_lapsed(now: float) -> Write:
    return Write(
        "DELETE FROM daily_marks AS seen WHERE ? > (SELECT open_until FROM daily_puzzles"
        " WHERE (game, language, day) = (seen.game, seen.language, seen.day))",
        (now,),
    )


def _mark(db: Database, user: int, edition: Edition) -> str:
    """Differs from puzzle to puzzle, so that no two marks can be told to be one person's."""
    return hmac.digest(db.secret(), f"seen/{user}/{edition}".encode(), "sha256")[:12].hex()
