"""Which words of packs each player knew when a quiz last asked them."""

from bot.store.database import Database, Write


def record(db: Database, user: int, language: str) -> dict[str, bool]:
    sql = "SELECT word, known FROM learner_words WHERE user_id = ? AND language = ?"
    return {word: bool(known) for word, known in db.all(sql, user, language)}


def note(user: int, language: str, word: str, known: bool) -> Write:
    return Write("REPLACE INTO learner_words VALUES (?, ?, ?, ?)", (user, language, word, known))
