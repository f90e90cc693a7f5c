"""Processes for heavy work. A busy thread would hold the interpreter lock against every chat."""

import asyncio
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import partial
from pkgutil import resolve_name
from typing import Any, ParamSpec, TypeVar

MAIN_IDLE_SECONDS, SPARE_IDLE_SECONDS = 600, 60
QUEUE = 3
"""This many quick jobs take about as long as starting a process."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Worker:
    """One process, and a spare for quick jobs that would otherwise have to wait."""

    def __init__(self) -> None:
        self._main, self._spare = _Process(MAIN_IDLE_SECONDS), _Process(SPARE_IDLE_SECONDS)
        self._slow = asyncio.Lock()

    async def run(
        self,
        function: Callable[_Arguments, _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        """Calls a module-level function, or one named as "module:function", in a process.

        The caller imports the function's module too, so it should load NumPy or Pillow only
        inside the function.
        """
        held_up = self._slow.locked() or self._main.jobs >= self._spare.jobs + QUEUE
        process = self._spare if held_up else self._main
        return await process.run(partial(_call, function, arguments, named))

    async def run_slow(
        self,
        function: Callable[_Arguments, _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        """For work of a second or so. It leaves the spare free for moves and boards."""
        async with self._slow:
            return await self._main.run(partial(_call, function, arguments, named))

    def close(self) -> None:
        self._main.close()
        self._spare.close()


class _Process:
    """Starts with its first job, and ends when it has been idle."""

    def __init__(self, idle_seconds: float) -> None:
        self.jobs = 0
        self._idle_seconds = idle_seconds
        self._pool: ProcessPoolExecutor | None = None
        self._retirement: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[], _Result]) -> _Result:
        self.jobs += 1
        try:
            return await self._submit(job)
        except BrokenProcessPool:  # Killed from outside, perhaps for memory: once more.
            return await self._submit(job)
        finally:
            self.jobs -= 1

    def close(self) -> None:
        if self._retirement:
            self._retirement.cancel()
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None

    async def _submit(self, job: Callable[[], _Result]) -> _Result:
        loop = asyncio.get_running_loop()
        if self._retirement:
            self._retirement.cancel()
        self._retirement = loop.call_later(self._idle_seconds, self.close)
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _prepare
        )
        try:
            return await loop.run_in_executor(pool, job)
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


def _call(
    function: Callable[..., _Result] | str, arguments: tuple[object, ...], named: dict[str, Any]
) -> _Result:
    call: Callable[..., _Result] = resolve_name(function) if isinstance(function, str) else function
    try:
        return call(*arguments, **named)
    finally:
        _give_memory_back()


def _give_memory_back() -> None:
    """glibc would keep the tens of megabytes that a picture or a review has freed."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
