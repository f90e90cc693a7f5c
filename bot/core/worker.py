"""Processes for heavy work. A busy thread would hold the interpreter lock against every chat.

A worker imports this module and keeps it, so it imports nothing else of the bot.
"""

import asyncio
import logging
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import ParamSpec, TypeVar

from pebble import ProcessExpired, ProcessPool

from wordlists.languages import LANGUAGES

log = logging.getLogger(__name__)

MAIN_IDLE_SECONDS, SPARE_IDLE_SECONDS = 600, 60
QUICK_DEADLINE, SLOW_DEADLINE = 20, 120
"""Seconds after which a job's process is replaced. The wait for earlier jobs does not count."""
QUEUE = 3
"""This many quick jobs take about as long as starting a process."""
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_MMAP_THRESHOLD_": "1048576"}
"""Keeps a worker to one core, and stops glibc from holding on to the 40 MB that a picture freed."""

_P = ParamSpec("_P")
_Result = TypeVar("_Result")


class WorkerLost(Exception):
    """The process ended without an answer, or gave none by the job's deadline."""


class Worker:
    """One process, and a spare for quick jobs that would otherwise have to wait."""

    def __init__(self) -> None:
        self._main = WorkerProcess(MAIN_IDLE_SECONDS)
        self._spare = WorkerProcess(SPARE_IDLE_SECONDS)
        self._slow = asyncio.Lock()

    async def run(
        self, function: Callable[_P, _Result], *args: _P.args, **kwargs: _P.kwargs
    ) -> _Result:
        """Calls a module-level function in a process.

        The caller imports the function's module too, so it should load NumPy or Pillow only
        inside the function.
        """
        held_up = self._slow.locked() or self._main.jobs >= self._spare.jobs + QUEUE
        process = self._spare if held_up else self._main
        return await process.run(partial(function, *args, **kwargs), QUICK_DEADLINE)

    async def run_slow(
        self, function: Callable[_P, _Result], *args: _P.args, **kwargs: _P.kwargs
    ) -> _Result:
        """For work of a second or so. It leaves the spare free for moves and boards."""
        async with self._slow:
            return await self._main.run(partial(function, *args, **kwargs), SLOW_DEADLINE)

    def close(self) -> None:
        self._main.close()
        self._spare.close()


class WorkerProcess:
    """Starts with its first job, does one at a time, and gives its memory back when idle."""

    def __init__(self, idle_seconds: float) -> None:
        self.jobs = 0
        self._idle_seconds = idle_seconds
        self._turn = asyncio.Lock()
        self._pool: ProcessPool | None = None
        self._retirement: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[], _Result], seconds: float) -> _Result:
        job = partial(_with_languages, LANGUAGES.added, job)
        self.jobs += 1
        if self._retirement:
            self._retirement.cancel()
        try:
            async with self._turn:
                with suppress(WorkerLost):  # The fault may lie with the process, not with the job.
                    return await self._attempt(job, seconds)
                return await self._attempt(job, seconds)
        finally:
            self.jobs -= 1
            if not self.jobs:
                loop = asyncio.get_running_loop()
                self._retirement = loop.call_later(self._idle_seconds, self.close)

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            Thread(target=pool.join).start()  # A frozen process takes three seconds to kill.

    async def _attempt(self, job: Callable[[], _Result], seconds: float) -> _Result:
        if not (self._pool and self._pool.active):
            self.close()
            os.environ.update(ENVIRONMENT)
            self._pool = ProcessPool(
                1, initializer=_prepare, context=multiprocessing.get_context("spawn")
            )
        try:
            # The pool's own time-out would never start for a process that froze between jobs.
            async with asyncio.timeout(seconds):
                return await asyncio.wrap_future(self._pool.schedule(job))
        except (TimeoutError, ProcessExpired, BrokenProcessPool):
            log.warning("A worker ended, or gave no answer in %.0f s, and is replaced.", seconds)
            self.close()
            raise WorkerLost from None


def _with_languages(added: Path | None, call: Callable[[], _Result]) -> _Result:
    """Runs in the worker, which may be older than a language that the operator has added."""
    LANGUAGES.look(added)
    return call()


def _prepare() -> None:
    """Runs in a new worker, which must give way to the bot and must not outlive it."""
    if hasattr(os, "nice"):
        os.nice(5)
    Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
