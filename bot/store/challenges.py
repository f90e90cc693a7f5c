"""Secrets that players have set for their friends."""

from typing import NamedTuple

from bot.store.database import Database, Write


class Challenge(NamedTuple):
    token: str
    setter: int
    name: str
    game: str
    puzzle: str


def add_challenge(challenge: Challenge) -> Write:
    return Write("INSERT INTO challenges VALUES (?, ?, ?, ?, ?)", challenge)


def find_challenge(db: Database, token: str) -> Challenge | None:
    row = db.one("SELECT token, user_id, name, game, puzzle FROM challenges WHERE token = ?", token)
    return Challenge(*row) if row else None
