"""Words that every chat has, how a word earns that, and the owners' say in it."""

from typing import Literal, NamedTuple

from bot.store.database import Database, Write

Ruling = Literal["approved", "vetoed"]

APPROVED = """(import_id != 0 OR EXISTS (
    SELECT 1 FROM word_rulings
    WHERE language = shared.language AND word = shared.word AND ruling = 'approved'
))"""
"""Of a row of `shared_words AS shared`. An owner's import counts as approval."""

_WORD = "language = ?1 AND word = ?2"
_ACCEPTANCE = f"{_WORD} AND chat_id = ?3 AND user_id = ?4"
_THREE_PEOPLE_IN_THREE_CHATS = """EXISTS (
    SELECT 1 FROM acceptances a
    JOIN acceptances b USING (language, word) JOIN acceptances c USING (language, word)
    WHERE language = {language} AND word = {word}
      AND a.chat_id < b.chat_id AND b.chat_id < c.chat_id
      AND a.user_id != b.user_id AND c.user_id NOT IN (a.user_id, b.user_id)
)"""
# Decided inside the transaction, so that two chats which accept a word at once see each other.
_SHARE_IF_EARNED = f"""
INSERT OR IGNORE INTO shared_rows SELECT ?1, ?2, 0
WHERE NOT EXISTS (SELECT 1 FROM word_rulings WHERE {_WORD} AND ruling = 'vetoed')
  AND (?3 OR EXISTS (SELECT 1 FROM word_rulings WHERE {_WORD} AND ruling = 'approved')
          OR (SELECT count(DISTINCT chat_id) FROM acceptances WHERE {_WORD} AND voted) >= 2)
  AND {_THREE_PEOPLE_IN_THREE_CHATS.format(language="?1", word="?2")}"""


class Acceptance(NamedTuple):
    language: str
    word: str
    chat: int
    user: int
    voted: bool


class Known(NamedTuple):
    word: str
    language: str
    shared: bool
    chats: int
    """How many have been taught it."""


def is_shared(db: Database, language: str, word: str) -> bool:
    return bool(db.one(f"SELECT 1 FROM shared_words WHERE {_WORD}", language, word))


def is_vetoed(db: Database, language: str, word: str) -> bool:
    sql = f"SELECT 1 FROM word_rulings WHERE {_WORD} AND ruling = 'vetoed'"
    return bool(db.one(sql, language, word))


def is_known_anywhere(db: Database, language: str, word: str) -> bool:
    taught = db.one(f"SELECT 1 FROM learned_words WHERE {_WORD} LIMIT 1", language, word)
    return bool(taught) or is_shared(db, language, word)


def may_spread(db: Database, language: str, word: str) -> bool:
    """Whether the word has been accepted often enough for one more acceptance to spread it."""
    return bool(db.one(f"SELECT 1 FROM acceptances WHERE {_WORD} LIMIT 1 OFFSET 1", language, word))


def accept(acceptance: Acceptance, in_dictionary: bool) -> list[Write]:
    """Notes it, and shares the word if this was the acceptance that it lacked."""
    return [
        Write(
            "INSERT INTO acceptances VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET voted = voted OR excluded.voted",
            acceptance,
        ),
        Write(_SHARE_IF_EARNED, (acceptance.language, acceptance.word, in_dictionary)),
    ]


def has_accepted(db: Database, language: str, word: str, chat: int, user: int) -> bool:
    sql = f"SELECT 1 FROM acceptances WHERE {_ACCEPTANCE}"
    return bool(db.one(sql, language, word, chat, user))


def withdraw(language: str, word: str, chat: int, user: int, in_dictionary: bool) -> list[Write]:
    """Undoes `accept`. The word stays shared only if other acceptances are enough."""
    return [
        Write(f"DELETE FROM acceptances WHERE {_ACCEPTANCE}", (language, word, chat, user)),
        Write(f"DELETE FROM shared_rows WHERE {_WORD} AND import_id = 0", (language, word)),
        Write(_SHARE_IF_EARNED, (language, word, in_dictionary)),
    ]


def approve(language: str, word: str) -> list[Write]:
    """Lets the bot say the word to anyone, stands in for the two votes, and lifts a veto."""
    return [_rule(language, word, "approved"), Write(_SHARE_IF_EARNED, (language, word, False))]


def veto(language: str, word: str) -> list[Write]:
    return [*forget(language, word), _rule(language, word, "vetoed")]


def forget(language: str, word: str) -> list[Write]:
    """In every chat. Unless it is vetoed, it can be learned again."""
    tables = ("shared_rows", "learned_words", "acceptances")
    return [
        *(Write(f"DELETE FROM {table} WHERE {_WORD}", (language, word)) for table in tables),
        Write(f"DELETE FROM word_rulings WHERE {_WORD} AND ruling = 'approved'", (language, word)),
    ]


async def count(db: Database, language: str) -> int:
    sql = "SELECT count(DISTINCT word) FROM shared_words WHERE language = ?"
    return int((await db.scan(sql, language))[0][0])


async def page(db: Database, language: str, skip: int, limit: int) -> list[str]:
    sql = "SELECT DISTINCT word FROM shared_words WHERE language = ? ORDER BY word LIMIT ? OFFSET ?"
    return [word for (word,) in await db.scan(sql, language, limit, skip)]


async def unapproved(db: Database, language: str) -> list[str]:
    """Shared words that came from players, and that no owner has approved."""
    sql = (
        "SELECT word FROM shared_words AS shared WHERE language = ?"
        f" GROUP BY word HAVING NOT max({APPROVED}) ORDER BY word"
    )
    return [word for (word,) in await db.scan(sql, language)]


async def awaiting_approval(db: Database, language: str, limit: int = 1000) -> list[str]:
    """Words that have spread far enough, and lack only their votes."""
    sql = (
        "SELECT word FROM acceptances x WHERE language = ?1 GROUP BY word HAVING count(*) >= 3"
        " AND NOT EXISTS (SELECT 1 FROM shared_words WHERE language = ?1 AND word = x.word)"
        f" AND {_THREE_PEOPLE_IN_THREE_CHATS.format(language='?1', word='x.word')}"
        " ORDER BY count(*) DESC, word LIMIT ?2"
    )
    return [word for (word,) in await db.scan(sql, language, limit)]


async def vetoed(db: Database, language: str) -> list[str]:
    sql = "SELECT word FROM word_rulings WHERE language = ? AND ruling = 'vetoed' ORDER BY word"
    return [word for (word,) in await db.scan(sql, language)]


async def known(db: Database, language: str) -> list[Known]:
    """Every learned word, shared or not, in order."""
    sql = (
        "SELECT word, max(shared), sum(NOT shared) FROM ("
        " SELECT word, 1 AS shared FROM shared_words WHERE language = ?1"
        " UNION ALL SELECT word, 0 FROM learned_words WHERE language = ?1"
        ") GROUP BY word ORDER BY word"
    )
    rows = await db.scan(sql, language)
    return [Known(word, language, bool(shared), chats) for word, shared, chats in rows]


def _rule(language: str, word: str, ruling: Ruling) -> Write:
    return Write("REPLACE INTO word_rulings VALUES (?, ?, ?)", (language, word, ruling))
