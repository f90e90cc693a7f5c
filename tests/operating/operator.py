"""What an operator does: runs commands in the bot's folder, and reads its port."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing, contextmanager
from subprocess import PIPE
from typing import NamedTuple

from benchmarks.process import ROOT


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class Operator:
    def __init__(self, server, folder):
        self._server = server
        self._folder = folder

    async def __call__(self, *arguments, stdin=b""):
        settings = {"WORDNIGHT_TOKEN": self._server.token, "WORDNIGHT_API_URL": self._server.url}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", *arguments),
            cwd=self._folder,
            env={**os.environ, **settings, "PYTHONPATH": str(ROOT)},
            **dict.fromkeys(("stdin", "stdout", "stderr"), PIPE),
        )
        out, err = await process.communicate(stdin)
        return Outcome(process.returncode, out.decode(), err.decode())


async def health(http):
    async with http.get("/healthz") as response:
        return response.status, await response.text()


def query(database, sql, *parameters):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(sql, parameters).fetchall()


@contextmanager
def locked(telegram):
    """No write reaches the disk meanwhile."""
    with closing(sqlite3.connect(telegram.database, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield
