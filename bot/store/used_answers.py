"""The secrets that a chat has had, so that it gets each once before any comes again."""

from bot.store.database import Database, Write


def used(db: Database, chat: int, answers: str) -> set[str]:
    sql = "SELECT word FROM used_answers WHERE chat_id = ? AND list = ?"
    return {word for (word,) in db.all(sql, chat, answers)}


def use(chat: int, answers: str, word: str) -> Write:
    return Write("INSERT OR IGNORE INTO used_answers VALUES (?, ?, ?)", (chat, answers, word))


def forget_used(chat: int, answers: str) -> Write:
    return Write("DELETE FROM used_answers WHERE chat_id = ? AND list = ?", (chat, answers))
