"""Processes for heavy work. A busy thread would hold the interpreter lock against every chat."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from importlib import import_module
from typing import Any

PROCESSES = 2
IDLE_SECONDS = 600


class Worker:
    """Starts a process only when none is free, and lets them go when they have been idle."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._slow = asyncio.Semaphore(PROCESSES - 1)
        self._retirement: asyncio.TimerHandle | None = None

    async def run(self, function: str, *arguments: object) -> Any:
        """Calls "module:function". By name, so that this process need not import NumPy for it."""
        try:
            return await self._submit(function, arguments)
        except BrokenProcessPool:  # Killed from outside, perhaps for memory: once more.
            return await self._submit(function, arguments)

    async def run_slow(self, function: str, *arguments: object) -> Any:
        """For work of a second or so. It leaves a process free for moves and boards."""
        async with self._slow:
            return await self.run(function, *arguments)

    def close(self) -> None:
        if self._retirement:
            self._retirement.cancel()
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None

    async def _submit(self, function: str, arguments: tuple[object, ...]) -> Any:
        loop = asyncio.get_running_loop()
        if self._retirement:
            self._retirement.cancel()
        self._retirement = loop.call_later(IDLE_SECONDS, self.close)
        pool = self._pool = self._pool or ProcessPoolExecutor(
            PROCESSES, multiprocessing.get_context("spawn"), _prepare
        )
        try:
            return await loop.run_in_executor(pool, _call, function, arguments)
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise


def _prepare() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _call(function: str, arguments: tuple[object, ...]) -> object:
    module, _, name = function.partition(":")
    return getattr(import_module(module), name)(*arguments)
