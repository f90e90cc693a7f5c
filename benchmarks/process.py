"""A real `wordnight run`, in a process of its own, against a local Bot API server."""

import asyncio
import os
import signal
import sqlite3
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

import psutil

from bot.playground.api.server import BotApiServer
from bot.playground.local_bot import free_port

ROOT = Path(__file__).parent.parent
WORDNIGHT = ("-m", "bot", "run")


async def until(condition: Callable[[], object], seconds: float = 60, step: float = 0.01) -> None:
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 (what it watches is in another process)
            await asyncio.sleep(step)


def offer_app(server: BotApiServer, folder: Path) -> None:
    """For the bot that will run in this folder."""
    port = free_port()
    url = server.world.main_app = f"http://127.0.0.1:{port}/"
    (folder / ".env").write_text(f"WORDNIGHT_APP_URL={url}\nWORDNIGHT_APP_LISTEN={port}\n", "utf-8")


class BotProcess:
    def __init__(
        self, server: BotApiServer, folder: Path, arguments: Sequence[str] = WORDNIGHT
    ) -> None:
        self.database = folder / "wordnight.db"
        self.log = folder / "wordnight.log"
        self._server = server
        self._folder = folder
        self._arguments = arguments

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.stop(signal.SIGKILL)

    async def start(self) -> None:
        """Returns when the process first asks for updates."""
        polls = self._server.calls["getUpdates"]
        await self.spawn()
        await until(
            lambda: self._server.calls["getUpdates"] > polls or self._has_ended(), step=0.002
        )
        if self._has_ended():
            raise RuntimeError(self.log.read_text())

    async def spawn(self) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("WORDNIGHT_")}
        settings = {"WORDNIGHT_TOKEN": self._server.token, "WORDNIGHT_API_URL": self._server.url}
        with self.log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable,
                *self._arguments,
                cwd=self._folder,
                env={**inherited, **settings, "PYTHONPATH": str(ROOT)},
                stdout=log,
                stderr=log,
            )

    def signal(self, number: int) -> None:
        if not self._has_ended():
            # Not send_signal, which can reap the process before asyncio has its exit status.
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, number)

    async def stop(self, number: int) -> int:
        self.signal(number)
        return await self._process.wait()

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True, timeout=30)) as db:
            return db.execute(sql, parameters).fetchall()

    def is_drained(self) -> bool:
        waiting = "SELECT 1 FROM inbox UNION ALL SELECT 1 FROM outbox LIMIT 1"
        return not self._server.updates.pending and not self.query(waiting)

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._family())

    def mebibytes(self) -> float:
        """Proportional set size, workers included."""
        return sum(process.memory_full_info().pss for process in self._family()) / 2**20

    def _family(self) -> list[psutil.Process]:
        parent = psutil.Process(self._process.pid)
        return [parent, *parent.children(recursive=True)]

    def _has_ended(self) -> bool:
        return self._process.returncode is not None
