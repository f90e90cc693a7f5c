"""What is stored about one person: its limit, its export and its erasure.

Any table with a `user_id` column is covered, and any with a `chat_id` for their private chat.
"""

import hmac
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import escape

from bot.events import Place
from bot.store import daily, files, games, packs
from bot.store.database import Database, Write
from bot.store.games import Record
from bot.store.names import shown_name

ALLOWANCE = 20_000_000
"""How many bytes one person may add to the database at once, over all chats."""
DAILY_ALLOWANCE = 1_000_000
"""How many of those they get back each day."""
_REFILL = DAILY_ALLOWANCE / 86_400
_ROW_BYTES = 100
"""About what a row takes besides its text, with its numbers and indexes."""
_INSERT = re.compile(r"\s*(?:INSERT|REPLACE)[A-Z ]* INTO (\w+)")
_FREE_TABLES = {"chats", "group_players", "new_result", "players"}
"""These get a row or so for each chat or game, and a move must never be refused for them."""

_NOTE_ERASURE = "REPLACE INTO erasures VALUES (?, ?, 0)"
_SPARED = {
    "learned_words": "UPDATE learned_words SET user_id = 0, name = '' WHERE user_id = ?",
    "subscriptions": "UPDATE subscriptions SET user_id = 0 WHERE user_id = ?",
}
"""What takes the place of deleting a person's rows, where others depend on them."""
_NAMED = "json_type(seating, '$.names.\"' || ?1 || '\"') IS NOT NULL"


def mark(secret: bytes, user: int) -> str:
    """Stands for a person in the rows that outlast their erasure."""
    return hmac.digest(secret, f"person/{user}".encode(), "sha256")[:12].hex()


class OverAllowance(Exception):
    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.seconds = seconds
        """How long it will be until there is room."""


def charge(db: Database, user: int, writes: Iterable[Write], now: float) -> list[Write]:
    """Takes the rows that these writes add from the person's allowance, or raises OverAllowance."""
    added = [write for write in writes if _adds_a_row(write.sql)]
    if not added or any(write.sql == _NOTE_ERASURE for write in added):
        return []
    texts = (value for write in added for value in write.parameters if isinstance(value, str))
    size = _ROW_BYTES * len(added) + sum(len(text.encode()) for text in texts)
    key = (mark(db.secret(), user), now, _REFILL)
    still_used = "max(0, used - ?3 * max(0, ?2 - at))"
    (used,) = db.one(f"SELECT {still_used} FROM allowances WHERE mark = ?1", *key) or (0,)
    if used + size > ALLOWANCE:
        raise OverAllowance((used + size - ALLOWANCE) / _REFILL)
    # The sum is made in SQL, since the person may be adding to it in another chat too.
    sql = (
        "INSERT INTO allowances VALUES (?1, ?4, ?2)"
        f" ON CONFLICT DO UPDATE SET used = {still_used} + ?4, at = ?2"
    )
    return [Write(sql, (*key, size))]


@cache
def _adds_a_row(sql: str) -> bool:
    insert = _INSERT.match(sql)
    return insert is not None and insert[1] not in _FREE_TABLES


async def export(db: Database, user: int) -> dict[str, list[dict[str, Any]]]:
    """By table. A game's state is left out, since its secret may still be in play."""
    queries = {table: (_columns(db, table), "user_id = ?1") for table in db.tables_with("user_id")}
    queries["chats"] = (["id", "language", "preferences"], "id = ?1")
    queries["games"] = (["id", "chat_id", "game", "live", "moved_at"], f"chat_id = ?1 OR {_NAMED}")
    found = {}
    for table, (columns, mine) in queries.items():
        rows = await db.scan(f"SELECT {', '.join(columns)} FROM {table} WHERE {mine}", user)
        found[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found | {"packs": await packs.made_by(db, user)}


def _columns(db: Database, table: str) -> list[str]:
    return [name for (name,) in db.all("SELECT name FROM pragma_table_info(?)", table)]


def erase(db: Database, user: int) -> list[Write]:
    """All but their part in other chats' games, which each of those chats must `unname`."""
    # Being banned or allowed is the owner's decision, and not the person's data.
    tables = [name for name in db.tables_with("chat_id") if name not in ("bans", "allowed_chats")]
    statements = [
        "DELETE FROM chats WHERE id = ?",
        "DELETE FROM slots WHERE chat = ?",
        *(f"DELETE FROM {table} WHERE chat_id = ?" for table in tables),
    ]
    return [*(Write(sql, (user,)) for sql in statements), *erase_rows(db, user)]


def erase_rows(db: Database, user: int) -> list[Write]:
    """From every table with a `user_id` column."""
    statements = [
        _SPARED.get(table, f"DELETE FROM {table} WHERE user_id = ?")
        for table in db.tables_with("user_id")
    ]
    marks = daily.marks_before_erasure(db, user)
    return [*marks, *(Write(sql, (user,)) for sql in statements)]


async def has_rows_in(db: Database, user: int, chat: int) -> bool:
    for table in set(db.tables_with("user_id")).intersection(db.tables_with("chat_id")):
        sql = f"SELECT 1 FROM {table} WHERE user_id = ? AND chat_id = ? LIMIT 1"
        if await db.scan(sql, user, chat):
            return True
    return False


async def games_naming(db: Database, user: int) -> list[tuple[int, Place, bool]]:
    """In other chats: each game's id and place, and whether it is a challenge by this person."""
    rows = await db.scan(
        "SELECT id, chat_id, topic, tag IN (SELECT token FROM challenges WHERE user_id = ?1) AS own"
        f" FROM games WHERE chat_id != ?1 AND (own OR {_NAMED})",
        user,
    )
    return [(game_id, Place(chat, topic), bool(own)) for game_id, chat, topic, own in rows]


def unname(db: Database, record: Record, user: int) -> list[Write]:
    """The moves stay on their board, which others share, but have no name and earn no result."""
    name = record.seating.names.pop(user, "")
    record.seating.doubts.pop(user, None)
    record.seating.erased.add(user)
    record.seating.last_message = None
    return [
        games.update(record),
        Write(
            "UPDATE leftovers SET ended_html = '' WHERE chat = ? AND instr(ended_html, ?)",
            (record.place.chat, str(escape(shown_name(name))) or None),
        ),
        Write("UPDATE erasures SET wiped = 0 WHERE mark = ?", (mark(db.secret(), user),)),
    ]


async def erase_while_stopped(db: Database, user: int, at: float) -> None:
    """The whole erasure at once, for a database on which no bot is running."""
    writes = [
        note_erasure(db, user, at),
        Write("DELETE FROM inbox WHERE json_extract(event, '$.user.id') = ?", (user,)),
        Write("DELETE FROM outbox WHERE json_extract(message, '$.place.chat') = ?", (user,)),
    ]
    for game_id, _, is_setter in await games_naming(db, user):
        if record := games.find(db, game_id):
            if is_setter:
                record.seating.caption = ""
            writes += unname(db, record, user)
    await db.commit(writes + erase(db, user))


def note_erasure(db: Database, user: int, at: float) -> Write:
    return Write(_NOTE_ERASURE, (mark(db.secret(), user), at))


def list_erasure(db: Database, backups: Path | None, user: int, at: float) -> None:
    """Notes it beside the backups too, for a restore after the database is lost."""
    path = _erasure_list(db.path, backups, db.secret())
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    path.touch(0o600)
    with path.open("a", encoding="ascii") as file:
        file.write(f"{mark(db.secret(), user)} {at}\n")


def listed_erasures(database: Path, backups: Path | None, secret: bytes) -> list[tuple[str, float]]:
    found = []
    for folder in {backups, None}:
        with suppress(FileNotFoundError, NotADirectoryError):
            text = _erasure_list(database, folder, secret).read_text("ascii", "replace")
            found += re.findall(r"([0-9a-f]{24}) ([0-9]+\.?[0-9]*)\n", text)
    return [(person, float(at)) for person, at in found]


def _erasure_list(database: Path, backups: Path | None, secret: bytes) -> Path:
    name = f"erased-{files.installation_id(secret)}.txt"
    return backups / name if backups else files.beside(database, f".{name}")


def needs_wiping(db: Database, before: float, *, rebuild: bool) -> bool:
    sql = "SELECT 1 FROM erasures WHERE wiped < ? AND at <= ?"
    return db.one(sql, 2 if rebuild else 1, before) is not None


async def wipe(db: Database, before: float, *, rebuild: bool) -> None:
    """Takes what was erased until `before` out of the files' bytes.

    Deleted rows are overwritten with zeros at once, but their older pages stay in the log.
    Only a `rebuild` also finds the rare stray copy of a row in the unused part of a page.
    """
    await packs.prune(db)
    if not await db.empty_log():  # While a long read goes on, a rebuild would only swell the log.
        return
    if rebuild:
        await db.rebuild()
    if await db.empty_log():
        sql = "UPDATE erasures SET wiped = ?1 WHERE wiped < ?1 AND at <= ?2"
        await db.commit([Write(sql, (2 if rebuild else 1, before))])
