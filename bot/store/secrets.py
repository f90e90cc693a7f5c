"""Secrets of the guessing games: those a chat has had, and those set as challenges."""

from typing import NamedTuple

from bot.store.database import Database, Write


class Challenge(NamedTuple):
    token: str
    setter: int
    name: str
    game: str
    puzzle: str


def used(db: Database, chat: int, answers: str) -> set[str]:
    sql = "SELECT word FROM used_answers WHERE chat_id = ? AND list = ?"
    return {word for (word,) in db.all(sql, chat, answers)}


def use(chat: int, answers: str, word: str) -> Write:
    return Write("INSERT OR IGNORE INTO used_answers VALUES (?, ?, ?)", (chat, answers, word))


def forget_used(chat: int, answers: str) -> Write:
    return Write("DELETE FROM used_answers WHERE chat_id = ? AND list = ?", (chat, answers))


def add_challenge(challenge: Challenge) -> Write:
    return Write("INSERT INTO challenges VALUES (?, ?, ?, ?, ?)", challenge)


def find_challenge(db: Database, token: str) -> Challenge | None:
    row = db.one("SELECT token, user_id, name, game, puzzle FROM challenges WHERE token = ?", token)
    return Challenge(*row) if row else None
