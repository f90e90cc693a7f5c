"""Words that did not get in: those that the bot doubted, and those that a vote turned down."""

from collections.abc import Sequence

from bot.store.database import Database, Write

TURNED_DOWN_SECONDS = 3600


def doubted(db: Database, chat: int, user: int, language: str) -> list[str]:
    """In this person's last /teach here."""
    sql = "SELECT words FROM doubted_words WHERE chat_id = ? AND user_id = ? AND language = ?"
    row = db.one(sql, chat, user, language)
    return str(row[0]).split() if row else []


def set_doubted(chat: int, user: int, language: str, words: Sequence[str]) -> Write:
    if not words:
        return Write("DELETE FROM doubted_words WHERE chat_id = ? AND user_id = ?", (chat, user))
    sql = "REPLACE INTO doubted_words VALUES (?, ?, ?, ?)"
    return Write(sql, (chat, user, language, " ".join(words)))


def is_turned_down(db: Database, chat: int, language: str, word: str, now: float) -> bool:
    sql = "SELECT until FROM turned_down_words WHERE chat_id = ? AND language = ? AND word = ?"
    row = db.one(sql, chat, language, word)
    return bool(row and row[0] > now)


def turn_down(chat: int, language: str, words: Sequence[str], now: float) -> list[Write]:
    """Also clears the chat's rows that have lapsed."""
    add = "REPLACE INTO turned_down_words VALUES (?, ?, ?, ?)"
    return [
        Write("DELETE FROM turned_down_words WHERE chat_id = ? AND until <= ?", (chat, now)),
        *(Write(add, (chat, language, word, now + TURNED_DOWN_SECONDS)) for word in words),
    ]
