"""The lists of words that chats have made, and those that the operator gives to every chat."""

import json
from typing import NamedTuple

from bot.store.database import Database, Row, Write
from wordlists.words import Pack

EVERY_CHAT = 0
_SELECT = "SELECT id, language, name, entries FROM packs WHERE chat_id IN (?, 0)"


class StoredPack(NamedTuple):
    id: int
    language: str
    pack: Pack


def named(db: Database, chat: int, name: str) -> StoredPack | None:
    """The chat's own goes before the installation's."""
    return _stored(db.one(f"{_SELECT} AND name = ? ORDER BY chat_id = 0", chat, name))


def find(db: Database, chat: int, pack_id: int) -> StoredPack | None:
    """Only one that this chat may use, whatever id a button claims."""
    return _stored(db.one(f"{_SELECT} AND id = ?", chat, pack_id))


def names(db: Database, chat: int) -> list[str]:
    sql = "SELECT DISTINCT name FROM packs WHERE chat_id IN (?, 0) ORDER BY name"
    return [name for (name,) in db.all(sql, chat)]


def save(chat: int, pack: Pack, *, language: str, maker: int, token: str) -> Write:
    """A pack that replaces another keeps its id, so that "Play again" goes on working."""
    return Write(
        "INSERT INTO packs (chat_id, name, language, user_id, token, entries)"
        " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (chat_id, name) DO UPDATE"
        " SET language = excluded.language, user_id = excluded.user_id, entries = excluded.entries",
        (chat, pack.name, language, maker, token, json.dumps(pack.entries, ensure_ascii=False)),
    )


def _stored(row: Row | None) -> StoredPack | None:
    if not row:
        return None
    pack_id, language, name, entries = row
    return StoredPack(pack_id, language, Pack(name, tuple(map(tuple, json.loads(entries)))))
