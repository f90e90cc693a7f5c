"""Lists that buttons may read again, and the keys of sheets that links may fetch."""

import json
from typing import Any, NamedTuple

from bot.events import Quoted
from bot.store.database import Database, Write

NO_PACK = -1
_KEPT_A_CHAT = 10


class SentList(NamedTuple):
    chat: int
    message: int
    user: int
    source: Quoted
    pack: str = ""
    language: str = ""
    column: int = 0
    """Counted from 1. Without a language or a column, the reader chooses."""
    adding: bool = False
    base: int = NO_PACK
    """The pack's revision before this list changed it."""
    revision: int = NO_PACK
    """The revision that the pack had when this list was last read."""


class SheetKey(NamedTuple):
    chat: int
    user: int
    """0 if it was an anonymous admin."""
    caption: str
    sheet: dict[str, Any]


def keep(sent: SentList) -> list[Write]:
    source = (sent.source.text, sent.source.file_id, sent.source.file_name, sent.source.file_size)
    return [
        Write(f"REPLACE INTO sent_lists VALUES (?{', ?' * 12})", (*sent[:3], *source, *sent[4:])),
        _forget_older("sent_lists", sent.chat),
    ]


def find(db: Database, chat: int, message: int) -> SentList | None:
    row = db.one("SELECT * FROM sent_lists WHERE chat_id = ? AND message_id = ?", chat, message)
    return SentList(chat, message, row[2], Quoted(*row[3:7]), *row[7:]) if row else None


def keep_key(token: str, key: SheetKey) -> list[Write]:
    row = (token, key.chat, key.user, key.caption, json.dumps(key.sheet, ensure_ascii=False))
    return [
        Write("INSERT INTO sheet_keys VALUES (?, ?, ?, ?, ?)", row),
        _forget_older("sheet_keys", key.chat),
    ]


def find_key(db: Database, token: str) -> SheetKey | None:
    row = db.one("SELECT chat_id, user_id, caption, sheet FROM sheet_keys WHERE token = ?", token)
    return SheetKey(row[0], row[1], row[2], json.loads(row[3])) if row else None


def _forget_older(table: str, chat: int) -> Write:
    newest = f"SELECT rowid FROM {table} WHERE chat_id = ?1 ORDER BY rowid DESC LIMIT ?2"
    sql = f"DELETE FROM {table} WHERE chat_id = ?1 AND rowid NOT IN ({newest})"
    return Write(sql, (chat, _KEPT_A_CHAT))
