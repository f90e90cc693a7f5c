"""The open database: quick reads on the event loop, slow reads in a thread, and one writer."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite
from filelock import BaseFileLock
from tenacity import AsyncRetrying, retry_if_exception_type, wait_fixed

from bot.errors import UsageError
from bot.store import files, schema

log = logging.getLogger(__name__)

T = TypeVar("T")
Row = tuple[Any, ...]

RETRY_SECONDS = 0.5


class Write(NamedTuple):
    sql: str
    parameters: tuple[object, ...] = ()


class _Transaction(NamedTuple):
    writes: Sequence[Write]
    done: asyncio.Future[None]


class Damaged(UsageError):
    """The file has a corrupt page, which no waiting mends."""


class DiskError(Exception):
    """The fault lies with the disk or a lock, so the same work may succeed later."""


class Database:
    """Made by `open_database`.

    Transactions that arrive during a disk sync share the next one. Such a batch is one visit to
    the writer's thread, where aiosqlite would make a visit for each statement.
    """

    def __init__(self, path: Path, bot_lock: BaseFileLock | None) -> None:
        self.path = path
        self.trouble = ""
        """Why the last write failed, if the disk or a lock was to blame."""
        self.on_trouble: Callable[[], None] = lambda: None
        self.on_damage: Callable[[Damaged], None] = lambda error: None
        self.on_rescue: Callable[[Path | None], None] = lambda kept: None
        """A lost file has been written again. Any file that had taken its place is at `kept`."""
        self._files = {suffix: files.beside(path, suffix) for suffix in ("", "-wal", "-shm")}
        self._bot_lock = bot_lock
        self._damage = ""
        self._connections = AsyncExitStack()
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Transaction] = []
        self._draining: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        path, old = self.path, self._connections
        async with AsyncExitStack() as stack:
            scanner = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
            reader = stack.enter_context(closing(sqlite3.connect(path, isolation_level=None)))
            reader.execute("PRAGMA query_only = ON")
            writer = sqlite3.connect(
                path, timeout=files.BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            stack.push_async_callback(self._in_thread, writer.close)
            writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                "PRAGMA journal_size_limit = 8000000"
            )
            self._secret = schema.secret_of(writer)
            self._write_lock = files.write_lock(path)
            self._reader, self._scanner, self._writer = reader, scanner, writer
            self._inodes = self._inodes_on_disk()
            self._connections = stack.pop_all()
        await old.aclose()

    async def close(self) -> None:
        if self._draining:
            await self._draining
        try:
            if self._bot_lock and self.is_lost():
                await self._rescue()
        finally:
            await self._connections.aclose()
            self._thread.shutdown()
            if self._bot_lock:
                self._bot_lock.release()

    def one(self, sql: str, *parameters: object) -> Row | None:
        rows = self.all(sql, *parameters)
        return rows[0] if rows else None

    def value(self, sql: str, *parameters: object, default: T) -> T:
        """The one value that a query selects, or `default` for no row or NULL."""
        row = self.one(sql, *parameters)
        return default if row is None or row[0] is None else row[0]

    def all(self, sql: str, *parameters: object) -> list[Row]:
        """For look-ups by index. Under WAL they never wait, and cost less than a thread's hop."""
        try:
            return self._reader.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None

    async def scan(self, sql: str, *parameters: object) -> list[Row]:
        """For a read that may take a millisecond or more."""
        try:
            return [tuple(row) for row in await self._scanner.execute_fetchall(sql, parameters)]
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None

    def tables_with(self, column: str) -> list[str]:
        return [table for (table,) in self.all(schema.TABLES_WITH_COLUMN, column)]

    def secret(self) -> bytes:
        """Random, made with the database, and never shown."""
        return self._secret

    async def commit(self, writes: Sequence[Write], *, wait: bool = True) -> None:
        """Returns once all of the writes are on disk, or raises having made none.

        A disk error is waited out, however long it lasts, unless `wait` is false.
        """
        try:
            await self._queue(writes)
        except DiskError:
            if not wait:
                raise
            again = AsyncRetrying(
                retry=retry_if_exception_type(DiskError), wait=wait_fixed(RETRY_SECONDS)
            )
            await again(self._queue, writes)

    async def _queue(self, writes: Sequence[Write]) -> None:
        if not writes:
            return
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Transaction(writes, done))
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        await done

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: list[_Transaction]) -> None:
        try:
            if self.is_lost():
                await self._rescue()
            await self._write(self._transact, batch)
        except Exception as error:
            if isinstance(error, DiskError):
                # Those in the queue fail too, or a time-out could overtake the move before it.
                batch, self._waiting = batch + self._waiting, []
                self._note_trouble(str(error))
            elif len(batch) > 1:  # One transaction's fault must not fail the others.
                for transaction in batch:
                    await self._settle([transaction])
            for transaction in batch:
                if not transaction.done.done():
                    transaction.done.set_exception(error)
        else:
            if self.trouble:
                self._note_trouble("")
            for transaction in batch:
                if not transaction.done.done():
                    transaction.done.set_result(None)

    def _transact(self, batch: list[_Transaction]) -> None:
        with self._writer:  # It commits, or rolls back after an error.
            self._writer.execute("BEGIN IMMEDIATE")
            for transaction in batch:
                for sql, parameters in transaction.writes:
                    self._writer.execute(sql, parameters)

    async def rebuild(self) -> None:
        """Writes every page afresh, without the stray copies that SQLite leaves of moved rows.

        Other writes wait meanwhile.
        """
        await self._write(self._writer.execute, "VACUUM")

    async def empty_log(self) -> bool:
        """Whether the write-ahead log could be emptied, which a long read prevents."""

        def checkpoint() -> bool:
            self._writer.execute("PRAGMA busy_timeout = 50")  # Moves wait for as long as this does.
            try:
                [(busy, _, _)] = self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                self._writer.execute(f"PRAGMA busy_timeout = {files.BUSY_SECONDS * 1000:.0f}")
            return not busy

        return await self._write(checkpoint)

    async def _write(self, work: Callable[..., T], *arguments: object) -> T:
        def locked() -> T:
            with self._write_lock:
                return work(*arguments)

        if self._damage:
            raise Damaged(self._damage)
        return await self._in_thread(locked)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except OSError as error:
            raise DiskError(error.strerror or "database is locked") from None
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None

    def _note_trouble(self, cause: str) -> None:
        is_news, self.trouble = not self.trouble, cause
        if not cause:
            log.warning("The database can be written again.")
        elif is_news:
            log.error("Cannot write to the database (%s). Waiting until I can.", cause)
            self.on_trouble()

    def _explained(self, error: Exception) -> Exception:
        """What to raise for SQLite's error. After a corrupt page, nothing more is written."""
        if schema.is_damage(error):
            self._damage = f"The database is damaged ({error}). {schema.cure(error)}"
            self.on_damage(Damaged(self._damage))
            return Damaged(self._damage)
        return DiskError(error) if schema.is_disk_error(error) else error

    def is_lost(self) -> bool:
        """Whether the open file or its log has been deleted, or another moved into its place."""
        return self._inodes_on_disk() != self._inodes

    def _inodes_on_disk(self) -> dict[str, int]:
        found = {}
        for suffix, file in self._files.items():
            with suppress(OSError):
                found[suffix] = file.stat().st_ino
        return found

    async def _rescue(self) -> None:
        """The system keeps a deleted file while it is open, so nothing is lost until then."""
        if not self._bot_lock:
            raise UsageError(f"{self.path} was replaced meanwhile. Run this command again.")
        kept = await self._in_thread(self._write_back)
        try:
            await self.connect()
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None
        self._bot_lock.release()  # Its file may have been deleted too.
        self._bot_lock = files.lock_out_other_bots(self.path)
        log.error("%s was deleted or replaced. I have written it again, whole.", self.path)
        self.on_rescue(kept)

    def _write_back(self) -> Path | None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._write_lock, files.draft_of(self.path) as draft:
            files.copy(self._writer, draft)
            on_disk = self._inodes_on_disk()
            for suffix in ("-wal", "-shm"):
                if on_disk.get(suffix) == self._inodes[suffix]:
                    self._files[suffix].unlink()
            kept = None if on_disk.get("") == self._inodes[""] else files.set_aside(self.path)
            files.publish(draft, self.path)
        return kept


OPEN_DATABASES: list[Database] = []
"""Where a game's state, which is loaded with no database at hand, finds its pack's entries."""


@asynccontextmanager
async def open_database(path: Path, *, as_bot: bool = False) -> AsyncIterator[Database]:
    """Only one process may open it `as_bot`. Any other may work beside that one."""
    path = path.resolve()  # noqa: ASYNC240
    if not as_bot and not path.exists() and files.beside(path, "-wal").exists():
        raise UsageError(
            f"{path} has been deleted. A running bot writes it again within a minute. "
            "If none is running, run `wordnight restore` on your latest backup."
        )
    bot_lock = files.lock_out_other_bots(path) if as_bot else None
    db = Database(path, bot_lock)
    try:
        schema.prepare(path)
        await db.connect()
    except BaseException as error:
        if bot_lock:
            bot_lock.release()
        if isinstance(error, OSError | sqlite3.Error):
            raise schema.unusable(path, error) from None
        raise
    OPEN_DATABASES.append(db)
    try:
        yield db
    finally:
        OPEN_DATABASES.remove(db)
        await db.close()
