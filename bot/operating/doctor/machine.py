"""Checks on this machine: the settings, the database, its disk and the bot's port."""

import asyncio
import difflib
import errno
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp

from bot.errors import UsageError
from bot.operating.doctor.finding import Finding
from bot.operating.listener import cannot_listen
from bot.settings import NAMES, TELEGRAM_API, Address, Settings, unknown_names
from bot.store import backup, schema

WEBHOOK_PORTS = (None, 443, 80, 88, 8443)
SPARE_BYTES = 100_000_000


def check_settings(settings: Settings, env_file: Path) -> Iterator[Finding]:
    found = env_file.is_file()
    source = f"the environment and {env_file.resolve()}" if found else "the environment alone"
    yield Finding("ok", "settings", f"Read from {source}.")
    for name in unknown_names(env_file):
        close = difflib.get_close_matches(name, NAMES, 1, 0.8)
        cure = f"Did you mean {close[0]}?" if close else "See .env.example for the names."
        yield Finding("warn", "settings", f"{name} is not a setting, and is ignored. {cure}")
    if found and os.name == "posix" and env_file.stat().st_mode & 0o004:
        text = f"Every user of this machine can read {env_file}. Run: chmod o-r {env_file}"
        yield Finding("warn", "settings", text)
    if not settings.owners:
        text = (
            "Nobody can use /status or /ban. Put your user id in WORDNIGHT_OWNERS: send the bot "
            "/status, and its log shows the id."
        )
        yield Finding("warn", "settings", text)
    url = urlsplit(settings.webhook_url)
    deliverable = url.scheme == "https" and url.port in WEBHOOK_PORTS
    if settings.webhook_url and settings.api_url == TELEGRAM_API and not deliverable:
        text = "Telegram delivers only by https, to port 443, 80, 88 or 8443."
        yield Finding("FAIL", "settings", f"{text} Change WORDNIGHT_WEBHOOK_URL.")


def check_database(path: Path) -> tuple[Finding, int]:
    """With the version of its schema, or 0 if it is not fit to use."""
    folder = path.absolute().parent
    needed = [folder, path] if os.access(path, os.F_OK) else [folder]
    if not all(os.access(part, os.R_OK | os.W_OK) for part in needed) or path.is_dir():
        text = (
            f"Cannot write to {path.absolute()}. Run this as the bot's user, or set "
            "WORDNIGHT_DATABASE to a file in a folder that exists and that you may write to."
        )
        return Finding("FAIL", "database", text), 0
    if not path.exists() or not path.stat().st_size:
        return Finding("ok", "database", f"The first run will create {path.absolute()}."), 0
    try:
        contents = backup.examine(path)
    except UsageError as error:
        return Finding("FAIL", "database", str(error)), 0
    text = f"{path.absolute()} is sound: {contents}."
    if contents.version < max(schema.migrations()):
        text += " The next run will back it up and upgrade it."
    return Finding("ok", "database", text), contents.version


def check_disk(database: Path) -> Iterator[Finding]:
    try:
        free = shutil.disk_usage(database.absolute().parent).free
        size = database.stat().st_size if database.exists() else 0
    except OSError:  # The database's own check has named the cause.
        return
    if free < size + SPARE_BYTES:
        text = f"Only {free / 1e6:,.0f} MB are free. Make room for moves and for backups."
        yield Finding("warn" if free else "FAIL", "disk", text)


async def check_port(address: Address) -> Finding:
    """Either the bot answers there, or the port must be free for it."""
    try:
        server = await asyncio.get_running_loop().create_server(asyncio.Protocol, *address)
    except (OSError, UnicodeError) as error:
        in_use = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        health = await _health(address) if in_use else None
        return health or Finding("FAIL", "port", cannot_listen(address, error))
    server.close()
    return Finding("ok", "port", f"{address} is free, so the bot is not running there yet.")


async def _health(address: Address) -> Finding | None:
    url = f"http://{address.from_here}/healthz"
    try:
        async with aiohttp.request(
            "GET", url, allow_redirects=False, timeout=aiohttp.ClientTimeout(5)
        ) as response:
            page = await response.text(errors="replace")
    except (aiohttp.ClientError, TimeoutError):
        return None
    if (response.status, page) == (200, "ok\n"):
        return Finding("ok", "port", f"The bot is running on {address}, and is healthy.")
    if response.status == 503 and response.content_type == "text/plain":
        faults = "; ".join(page.splitlines())
        return Finding("FAIL", "port", f"The bot is stuck ({faults}). Its log gives the cause.")
    return None
