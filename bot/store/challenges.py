"""Secrets that players have set for their friends, and who has played for them."""

import hmac
from typing import NamedTuple

from bot.store.database import Database, Write


class Challenge(NamedTuple):
    token: str
    setter: int
    name: str
    game: str
    puzzle: str


class Attempt(NamedTuple):
    game_id: int
    name: str
    outcome: str
    tries: int
    hints: int


def add_challenge(challenge: Challenge, now: float) -> Write:
    return Write("INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?)", (*challenge, int(now)))


def touch(token: str, now: float) -> Write:
    """Notes a use, which puts off the day on which the challenge is pruned."""
    return Write("UPDATE challenges SET used_at = ? WHERE token = ?", (int(now), token))


def add_attempt(token: str, user: int, attempt: Attempt, now: float) -> Write:
    return Write(
        "REPLACE INTO challenge_attempts (token, user_id, at, game_id, name, outcome, tries, hints)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (token, user, int(now), *attempt),
    )


def attempts(db: Database, token: str) -> list[Attempt]:
    """The latest first. A group's is one attempt, with its players' names together."""
    sql = (
        "SELECT game_id, group_concat(name, ', '), outcome, tries, hints FROM challenge_attempts"
        " WHERE token = ? GROUP BY game_id ORDER BY at DESC, game_id DESC"
    )
    return [Attempt(*row) for row in db.all(sql, token)]


def has_attempted(db: Database, token: str, user: int) -> bool:
    sql = "SELECT 1 FROM challenge_attempts WHERE token = ? AND user_id = ?"
    return bool(db.one(sql, token, user))


def find_challenge(db: Database, token: str) -> Challenge | None:
    row = db.one("SELECT token, user_id, name, game, puzzle FROM challenges WHERE token = ?", token)
    return Challenge(*row) if row else None


def mark_played(db: Database, tag: str, who: int, game_id: int, now: float) -> Write:
    """`who` is a person or a group."""
    return Write(
        "INSERT OR IGNORE INTO secret_marks VALUES (?, ?, ?, ?, ?)",
        (tag, *_key(db, tag, who), game_id, int(now)),
    )


def has_played(db: Database, tag: str, who: int, *, apart_from: int = 0) -> bool:
    """`apart_from` is a game that does not count."""
    sql = "SELECT 1 FROM secret_marks WHERE tag = ? AND mark = ? AND chat_id = ? AND game_id != ?"
    return bool(db.one(sql, tag, *_key(db, tag, who), apart_from))


def _key(db: Database, tag: str, who: int) -> tuple[str, int]:
    """A group keeps its plain id, so that its rows follow it into a supergroup."""
    if who < 0:
        return "", who
    return hmac.digest(db.secret(), f"played/{tag}/{who}".encode(), "sha256")[:12].hex(), 0
