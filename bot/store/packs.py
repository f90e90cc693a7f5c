"""The lists of words that chats have made, and those that the operator gives to every chat.

A pack's row names a version, which holds the entries. Games name that version too, so a pack is
stored once however many play it, and changing it alters no game. Lists as they were sent
are kept here too, for buttons to read again, and so are the answer keys of sheets.
"""

import hashlib
import json
import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from bot.events import Quoted
from bot.store.database import OPEN_DATABASES, Database, Write
from wordlists.words import Pack

EVERY_CHAT = 0

_SUMMARY = (
    "SELECT id, chat_id, name, language, user_id, token, source, size, secret, version, revision"
    " FROM packs"
)
_CHANGING = ("language", "user", "source", "size", "secret", "version")
_VERSION_ID = re.compile("pack#[0-9a-f]{32}")
_OF_NO_PACK = "id NOT IN (SELECT version FROM packs UNION SELECT version FROM earlier_packs)"
_STATES = (
    ("games", "state"),
    ("daily_puzzles", "data"),
    ("challenges", "puzzle"),
    ("inbox", "event"),
    ("timers", "note"),
)
"""Every table and column that may hold a game's state, and so name a version."""
NO_PACK = -1
_KEPT_A_CHAT = 10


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
    version: str
    revision: int
    """Counts its changes."""


def of_chat(db: Database, chat: int) -> dict[str, Summary]:
    """The chat's own, by name."""
    rows = db.all(f"{_SUMMARY} WHERE chat_id = ? ORDER BY name", chat)
    return {pack.name: pack for pack in map(Summary._make, rows)}


def usable(db: Database, chat: int) -> dict[str, Summary]:
    """With the installation's, by name. The chat's own goes before one of those."""
    return of_chat(db, EVERY_CHAT) | of_chat(db, chat)


def with_token(db: Database, token: str) -> Summary | None:
    return _first(db, "token = ?", token)


def with_id(db: Database, pack_id: int) -> Summary | None:
    """Of any chat, so the caller must check who asks."""
    return _first(db, "id = ?", pack_id)


def as_it_was(db: Database, pack: Summary, revision: int) -> Summary | None:
    """The pack as it is, or before one of its last ten changes."""
    if revision == pack.revision:
        return pack
    row = db.one(
        "SELECT language, user_id, source, size, secret, version FROM earlier_packs"
        " WHERE pack_id = ? AND revision = ?",
        *(pack.id, revision),
    )
    changed = dict(zip(_CHANGING, row, strict=True)) if row else None
    return pack._replace(revision=revision, **changed) if changed else None


def load(db: Database, pack: Summary) -> Pack:
    return replace(_read_version(db, pack.version), name=pack.name)


def entries(db: Database, pack: Summary) -> tuple[tuple[str, str], ...]:
    return load(db, pack).entries


def save(
    chat: int,
    pack: Pack,
    *,
    language: str,
    maker: int,
    token: str,
    source: str = "",
    secret: bool = False,
) -> list[Write]:
    """A pack that replaces another keeps its id and token, so that buttons and links still work."""
    storing, version = ([], pack.version) if pack.version else _store_version(pack)
    return [
        *storing,
        Write(
            "INSERT INTO packs (chat_id, name, token, language, user_id, source, size, secret,"
            " version) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (chat_id, name)"
            " DO UPDATE SET language = ?4, user_id = ?5, source = ?6, size = ?7, secret = ?8,"
            " version = ?9, revision = revision + 1",
            (chat, pack.name, token, language, maker, source, len(pack.entries), secret, version),
        ),
    ]


def restore(earlier: Summary) -> Write:
    """Takes what `as_it_was` gave. It counts as one more change."""
    return Write(
        "UPDATE packs SET language = ?, user_id = ?, source = ?, size = ?, secret = ?, version = ?,"
        " revision = revision + 1 WHERE id = ?",
        (*(getattr(earlier, field) for field in _CHANGING), earlier.id),
    )


def delete(pack_id: int) -> Write:
    return Write("DELETE FROM packs WHERE id = ?", (pack_id,))


async def made_by(db: Database, user: int) -> list[dict[str, Any]]:
    """For a person's export of their data. A secret pack is named, without its entries."""
    rows = await db.scan(
        "SELECT chat_id, name, language, size, iif(secret, 'null', entries)"
        " FROM packs JOIN pack_versions ON pack_versions.id = version WHERE user_id = ?",
        user,
    )
    fields = ("chat_id", "name", "language", "size", "entries")
    return [dict(zip(fields, (*row[:-1], json.loads(row[-1])), strict=True)) for row in rows]


def version_named(version: str) -> Pack:
    """An id always stands for the same entries, so any open database that has it will do."""
    for db in OPEN_DATABASES:
        if db.one("SELECT 1 FROM pack_versions WHERE id = ?", version):
            return _read_version(db, version)
    raise ValueError(f"{version} is not stored")


async def prune(db: Database) -> None:
    """Deletes the versions that no pack, undo, game, puzzle or challenge uses."""
    if not (rows := await db.scan(f"SELECT id FROM pack_versions WHERE {_OF_NO_PACK}")):
        return
    # One statement, so that a state on its way from one table to another is not missed.
    states = await db.scan(
        " UNION ALL ".join(
            f"SELECT {column} FROM {table} WHERE instr({column}, 'pack#')"
            for table, column in _STATES
        )
    )
    used = {version for (state,) in states for version in _VERSION_ID.findall(state)}
    sql = f"DELETE FROM pack_versions WHERE id = ? AND {_OF_NO_PACK}"
    await db.commit([Write(sql, (version,)) for (version,) in rows if version not in used])


def chats_of(db: Database, user: int, most: int) -> list[int]:
    """Groups and channels where a person has set up a daily, put a pack, or played."""
    sql = " UNION ALL ".join(
        f"SELECT DISTINCT chat_id FROM {table} WHERE user_id = ?1 AND chat_id < 0"
        for table in ("subscriptions", "packs", "standings")
    )
    return list(dict.fromkeys(chat for (chat,) in db.all(sql, user)))[:most]


def _first(db: Database, which: str, *parameters: object) -> Summary | None:
    row = db.one(f"{_SUMMARY} WHERE {which}", *parameters)
    return Summary._make(row) if row else None


def _store_version(pack: Pack) -> tuple[list[Write], str]:
    articles = dict(pack.articles)
    rows = [(*one, articles[one[0]]) if one[0] in articles else one for one in pack.entries]
    listed = json.dumps(rows, ensure_ascii=False)
    version = f"pack#{hashlib.sha256(listed.encode()).hexdigest()[:32]}"
    sql = "INSERT OR IGNORE INTO pack_versions VALUES (?, ?)"
    return [Write(sql, (version, listed))], version


@lru_cache(maxsize=32)
def _read_version(db: Database, version: str) -> Pack:
    """Cached, so that a move does not parse its pack again."""
    rows = json.loads(db.all("SELECT entries FROM pack_versions WHERE id = ?", version)[0][0])
    articles = tuple((row[0], row[2]) for row in rows if row[2:])
    return Pack("", tuple((row[0], row[1]) for row in rows), articles, version)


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


def keep_sent(sent: SentList) -> list[Write]:
    source = (sent.source.text, sent.source.file_id, sent.source.file_name, sent.source.file_size)
    return [
        Write(f"REPLACE INTO sent_lists VALUES (?{', ?' * 12})", (*sent[:3], *source, *sent[4:])),
        _forget_older("sent_lists", sent.chat),
    ]


def find_sent(db: Database, chat: int, message: int) -> SentList | None:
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
