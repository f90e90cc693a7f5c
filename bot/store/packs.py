"""The lists of words that chats have made, and those that the operator gives to every chat."""

import json
from typing import NamedTuple

from bot.events import Quoted
from bot.store.database import Database, Row, Write
from wordlists.words import Pack

EVERY_CHAT = 0
_FILES_KEPT = 10
_SELECT = (
    "SELECT id, language, name, coalesce(packs.entries, secret.entries)"
    " FROM packs LEFT JOIN secret_entries AS secret ON pack_id = id WHERE chat_id IN (?, 0)"
)
_SUMMARY = (
    "SELECT id, chat_id, name, language, user_id, token, source, size, entries IS NULL FROM packs"
)


class StoredPack(NamedTuple):
    id: int
    language: str
    pack: Pack


class Summary(NamedTuple):
    """All of a pack but its entries."""

    id: int
    chat: int
    name: str
    language: str
    user: int
    token: str
    """Random: whoever knows it may take a copy."""
    source: str
    """For a copy, the token of its original."""
    size: int
    secret: bool
    """Whether it is a copy of someone else's, which may be played but not read."""


def named(db: Database, chat: int, name: str) -> StoredPack | None:
    """The chat's own goes before the installation's."""
    return _stored(db.one(f"{_SELECT} AND name = ? ORDER BY chat_id = 0", chat, name))


def find(db: Database, chat: int, pack_id: int) -> StoredPack | None:
    """Only one that this chat may use, whatever id a button claims."""
    return _stored(db.one(f"{_SELECT} AND id = ?", chat, pack_id))


def names(db: Database, chat: int) -> list[str]:
    sql = "SELECT DISTINCT name FROM packs WHERE chat_id IN (?, 0) ORDER BY name"
    return [name for (name,) in db.all(sql, chat)]


def of_chat(db: Database, chat: int) -> dict[str, Summary]:
    """The chat's own, by name."""
    rows = db.all(f"{_SUMMARY} WHERE chat_id = ? ORDER BY name", chat)
    return {pack.name: pack for pack in map(Summary._make, rows)}


def usable(db: Database, chat: int) -> dict[str, Summary]:
    """With the installation's, by name."""
    return of_chat(db, EVERY_CHAT) | of_chat(db, chat)


def with_token(db: Database, token: str) -> Summary | None:
    return next(map(Summary._make, db.all(f"{_SUMMARY} WHERE token = ?", token)), None)


def with_id(db: Database, pack_id: int) -> Summary | None:
    """Of any chat, so the caller must check who asks."""
    return next(map(Summary._make, db.all(f"{_SUMMARY} WHERE id = ?", pack_id)), None)


def entries(db: Database, pack: Summary) -> tuple[tuple[str, str], ...]:
    stored = find(db, pack.chat, pack.id)
    return stored.pack.entries if stored else ()


def save(
    chat: int, pack: Pack, *, language: str, maker: int, token: str, source: str = ""
) -> Write:
    """A pack that replaces another keeps its id and token, so that buttons and links still work."""
    listed = json.dumps(pack.entries, ensure_ascii=False)
    return Write(
        "INSERT INTO packs (chat_id, name, language, user_id, token, source, size, entries)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (chat_id, name) DO UPDATE"
        " SET language = excluded.language, user_id = excluded.user_id,"
        " source = excluded.source, size = excluded.size, entries = excluded.entries",
        (chat, pack.name, language, maker, token, source, len(pack.entries), listed),
    )


def keep_secret(chat: int, pack: Pack) -> list[Write]:
    """Follows `save`, for a copy of someone else's pack."""
    which = "WHERE chat_id = ? AND name = ?"
    return [
        Write(f"UPDATE packs SET entries = NULL {which}", (chat, pack.name)),
        Write(
            f"INSERT INTO secret_entries SELECT id, ? FROM packs {which}",
            (json.dumps(pack.entries, ensure_ascii=False), chat, pack.name),
        ),
    ]


def delete(pack_id: int) -> Write:
    return Write("DELETE FROM packs WHERE id = ?", (pack_id,))


def chats_of(db: Database, user: int, most: int) -> list[int]:
    """Groups and channels where a person has set up a daily, put a pack, or played."""
    sql = " UNION ALL ".join(
        f"SELECT DISTINCT chat_id FROM {table} WHERE user_id = ?1 AND chat_id < 0"
        for table in ("subscriptions", "packs", "standings")
    )
    return list(dict.fromkeys(chat for (chat,) in db.all(sql, user)))[:most]


def keep_file(user: int, message_id: int, file: Quoted) -> list[Write]:
    """Only a person's last few are kept."""
    return [
        Write(
            "REPLACE INTO offered_files VALUES (?, ?, ?, ?, ?)",
            (user, message_id, file.file_id, file.file_name, file.file_size),
        ),
        Write(
            "DELETE FROM offered_files WHERE user_id = ?1 AND message_id NOT IN (SELECT message_id"
            " FROM offered_files WHERE user_id = ?1 ORDER BY message_id DESC LIMIT ?2)",
            (user, _FILES_KEPT),
        ),
    ]


def kept_file(db: Database, user: int, message_id: int) -> Quoted | None:
    row = db.one(
        "SELECT file_id, file_name, file_size FROM offered_files"
        " WHERE user_id = ? AND message_id = ?",
        *(user, message_id),
    )
    return Quoted(file_id=row[0], file_name=row[1], file_size=row[2]) if row else None


def _stored(row: Row | None) -> StoredPack | None:
    if not row:
        return None
    pack_id, language, name, listed = row
    return StoredPack(pack_id, language, Pack(name, tuple(map(tuple, json.loads(listed)))))
