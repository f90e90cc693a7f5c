"""The files that commands touch: the bot's database, and outputs that replace nothing precious."""

import asyncio
import os
import re
import stat
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import click

from bot.errors import UsageError
from bot.settings import ENV_FILE, load_settings
from bot.store.database import Database, open_database

T = TypeVar("T")

STANDARD_OUTPUT = Path("-")
_DATABASE_NAME = re.compile(r".*\.db(\.v[0-9]+\.backup|\.replaced-[0-9]+|\.gz|\.xz|\.zst|\.zip)?")
_COMPANION_NAME = re.compile(r".*(-wal|-shm|\.db-journal|\.db\..*lock)|erased-[0-9a-f]+\.txt")
_SQLITE = b"SQLite format 3\0"
_SQLITE_LOG = b"\x37\x7f\x06"
_SETTING = re.compile(rb"^(export )?WORDNIGHT_\w+ *=", re.MULTILINE)


def with_database(work: Callable[[Database], Awaitable[T]], create: bool = False) -> T:
    """Runs `work` on the bot's database. Even with `create`, the wrong folder is refused."""
    path = load_settings().require_database(create=create)

    async def run() -> T:
        async with open_database(path) as db:
            return await work(db)

    return asyncio.run(run())


def write_output(path: Path, content: bytes, *, private: bool = False) -> None:
    """Writes a command's result. A `private` file can be read by its owner alone."""
    if path == STANDARD_OUTPUT:
        click.echo(content, nl=False)
        return
    check_output(path)
    mode = 0o600 if private else 0o666
    try:
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            # An older export keeps its mode when it is opened. A device or a pipe is left alone.
            if private and stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                path.chmod(mode)
            file.write(content)
    except OSError as error:
        raise UsageError(f"Cannot write {path} ({error.strerror}): name another file.") from None


def check_output(path: Path, *, is_database: bool = False) -> None:
    """Refuses a path that is, or links to, a database, one of its files, a backup or `.env`.

    A caller whose output `is_database` judges for itself which other databases it may replace.
    Call this with no database open: closing a file drops the process's locks on it.
    """
    try:
        what = _by_name(path, is_database) or _by_content(path, is_database) or _in_use(path)
    except OSError as error:
        raise UsageError(f"Cannot write {path} ({error.strerror}): name another file.") from None
    if what:
        raise UsageError(f"{path} {what}, so nothing was written. Name a different file.")


def _start(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(8192)


def _by_name(path: Path, is_database: bool) -> str:
    for name in (path.name.lower(), Path(os.path.realpath(path)).name.lower()):
        if name == ".env":
            return "is for the bot's settings"
        if _COMPANION_NAME.fullmatch(name):
            return "is part of the bot's database"
        if _DATABASE_NAME.fullmatch(name) and not is_database:
            return "is named like a database or a backup"
    return ""


def _by_content(path: Path, is_database: bool) -> str:
    start = _start(path)
    if start.startswith(_SQLITE):
        return "" if is_database else "is a database or a backup"
    if start.startswith(_SQLITE_LOG):
        return "is part of a database"
    return "holds a bot's settings" if _SETTING.search(start) else ""


def _in_use(path: Path) -> str:
    """Finds this installation's files under any name, even if they are empty or damaged."""
    if not path.is_file():
        return ""
    files = {ENV_FILE: "holds the bot's settings"}
    with suppress(UsageError):  # A mistake in the settings need not stop `wordnight snake`.
        database = load_settings().database.resolve()
        for suffix in ("", "-wal", "-shm", "-journal", ".lock"):
            files[Path(f"{database}{suffix}")] = "is part of the bot's database"
    return next((what for own, what in files.items() if own.exists() and own.samefile(path)), "")
