"""The connections: quick reads on the event loop, slow reads in a thread, and one writer."""

import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import schema
from bot.store.writer import Damaged, Write, Writer, is_disk_error

Row = tuple[Any, ...]

__all__ = ["Damaged", "Database", "Row", "Write", "is_disk_error", "open_database"]


class Database:
    def __init__(
        self, path: Path, reader: sqlite3.Connection, scanner: aiosqlite.Connection, writer: Writer
    ) -> None:
        self.path = path
        self.writer = writer
        self._reader = reader
        self._scanner = scanner

    def one(self, sql: str, *parameters: object) -> Row | None:
        rows = self.all(sql, *parameters)
        return rows[0] if rows else None

    def all(self, sql: str, *parameters: object) -> list[Row]:
        """For look-ups by index. Under WAL they never wait, and cost less than a thread's hop."""
        try:
            return self._reader.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            self.writer.stop_if_damage(error)
            raise

    async def scan(self, sql: str, *parameters: object) -> list[Row]:
        """For a read that may take a millisecond or more."""
        try:
            return [tuple(row) for row in await self._scanner.execute_fetchall(sql, parameters)]
        except sqlite3.DatabaseError as error:
            self.writer.stop_if_damage(error)
            raise

    async def commit(self, writes: Sequence[Write]) -> None:
        """Returns once all of the writes are on disk, or raises having made none."""
        await self.writer.commit(writes)

    def tables_with(self, column: str) -> list[str]:
        sql = (
            "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND c.name = ?"
        )
        return [table for (table,) in self.all(sql, column)]

    def secret(self) -> bytes:
        """Random, made with the database, and never shown."""
        return bytes.fromhex(self.all("SELECT value FROM installation WHERE name = 'secret'")[0][0])


OPEN_DATABASES: list[Database] = []
"""Where a game's state, which is loaded with no database at hand, finds its pack's entries."""


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Safe beside a running bot: SQLite lets the writers of two processes take turns."""
    schema.prepare(path)
    async with AsyncExitStack() as stack:
        writing = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        writer = Writer(writing)
        stack.push_async_callback(writer.close)
        scanner = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
        reader = stack.enter_context(closing(sqlite3.connect(path, isolation_level=None)))
        reader.execute("PRAGMA query_only = ON")
        writing.executescript(
            "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            "PRAGMA journal_size_limit = 8000000"
        )
        db = Database(path, reader, scanner, writer)
        OPEN_DATABASES.append(db)
        stack.callback(OPEN_DATABASES.remove, db)
        yield db
