"""The one writer. Transactions that arrive during a disk sync share the next one."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from bot.errors import UsageError

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
_DISK_ERRORS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class Write(NamedTuple):
    sql: str
    parameters: tuple[object, ...] = ()


_Call = tuple[str, list[tuple[object, ...]]]
"""A statement, and the parameters of each time that it runs."""


class _Request(NamedTuple):
    writes: Sequence[Write]
    done: asyncio.Future[None]


class Damaged(UsageError):
    """The file has a corrupt page, which no waiting mends."""


def is_disk_error(error: BaseException) -> bool:
    """Whether the fault lies with the disk or a lock, so that the same work may succeed later."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_ERRORS


class Writer:
    """A whole batch is one visit to its thread. aiosqlite would make one for each statement,
    and between two of them the disk would wait for a busy event loop.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Request] = []
        self._task: asyncio.Task[None] | None = None
        self.trouble = ""
        """The disk error that is being waited out, if any."""
        self.on_damage: Callable[[Damaged], None] = lambda error: None
        self._damage = ""

    def stop_if_damage(self, error: Exception) -> None:
        """Raises Damaged for a corrupt page, and writes nothing from then on."""
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            self._damage = (
                f"The database is damaged ({error}). Run `wordnight restore` on your latest backup."
            )
            self.on_damage(Damaged(self._damage))
            raise Damaged(self._damage) from None

    async def commit(self, writes: Sequence[Write]) -> None:
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Request(writes, done))
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await done

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task
        await asyncio.wrap_future(self._thread.submit(self._connection.close))
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: list[_Request]) -> None:
        try:
            await self._persist(batch)
        except Exception as error:
            if len(batch) > 1:  # One transaction's fault must not fail the others.
                for request in batch:
                    await self._settle([request])
            elif not batch[0].done.cancelled():
                batch[0].done.set_exception(error)
        else:
            for request in batch:
                if not request.done.cancelled():
                    request.done.set_result(None)

    async def _persist(self, batch: list[_Request]) -> None:
        while True:
            if self._damage:
                raise Damaged(self._damage)
            try:
                await asyncio.wrap_future(self._thread.submit(self._transact, _merged(batch)))
            except Exception as error:
                self.stop_if_damage(error)
                if not is_disk_error(error):
                    raise
                if not self.trouble:
                    log.error("Cannot write to the database (%s). Waiting until I can.", error)
                self.trouble = str(error)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                if self.trouble:
                    log.warning("The database can be written again.")
                self.trouble = ""
                return

    def _transact(self, calls: list[_Call]) -> None:
        with self._connection:  # Commits, or rolls back after an error.
            self._connection.execute("BEGIN IMMEDIATE")
            for sql, rows in calls:
                self._connection.executemany(sql, rows)


def _merged(batch: list[_Request]) -> list[_Call]:
    """Few calls to SQLite, with each transaction's own order kept.

    Transactions made of the same statements run side by side, a statement at a time.
    """
    alike: dict[tuple[str, ...], list[Sequence[Write]]] = defaultdict(list)
    for request in batch:
        alike[tuple(write.sql for write in request.writes)].append(request.writes)
    calls: list[_Call] = []
    for statements, transactions in alike.items():
        for step, sql in enumerate(statements):
            if not calls or calls[-1][0] != sql:
                calls.append((sql, []))
            calls[-1][1].extend(writes[step].parameters for writes in transactions)
    return calls
