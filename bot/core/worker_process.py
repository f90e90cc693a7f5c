"""One worker process, which is replaced when it dies, freezes or overruns a job's deadline."""

import asyncio
import ctypes
import logging
import multiprocessing
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import TypeVar

from bot.core import in_worker

log = logging.getLogger(__name__)

TICK = 1.0
"""Seconds. Patience is counted in ticks, so a bot that was itself held up blames no worker."""
SILENT_TICKS = 8
"""A process whose heartbeat has stopped for this long is frozen, whatever its job's deadline."""
STARTING_TICKS = 20

_Result = TypeVar("_Result")


class Overdue(Exception):
    """A job was still running at its deadline."""


class WorkerProcess:
    """Starts with its first job, does one at a time, and ends when it has been idle."""

    def __init__(self, idle_seconds: float) -> None:
        self.jobs = 0
        self._idle_seconds = idle_seconds
        self._turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._retirement: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[], _Result], seconds: float) -> _Result:
        """The deadline of `seconds` leaves out the wait for earlier jobs."""
        self.jobs += 1
        try:
            async with self._turn:
                try:
                    return await self._submit(job, seconds)
                except BrokenProcessPool:  # Frozen, or killed from outside: once more.
                    return await self._submit(job, seconds)
        finally:
            self.jobs -= 1

    def close(self) -> None:
        """By SIGKILL, since Python would wait at its exit for a process that cannot answer."""
        if self._retirement:
            self._retirement.cancel()
        if pool := self._pool:
            self._pool = None
            for process in list(pool._processes.values()):
                process.kill()
            pool.shutdown(wait=False)

    async def _submit(self, job: Callable[[], _Result], seconds: float) -> _Result:
        loop = asyncio.get_running_loop()
        if self._retirement:
            self._retirement.cancel()
        if not self._pool:
            context = multiprocessing.get_context("spawn")
            self._beats = context.RawValue(ctypes.c_uint64)
            self._pool = ProcessPoolExecutor(1, context, in_worker.prepare, (self._beats, TICK / 2))
        try:
            return await self._watch(loop.run_in_executor(self._pool, job), seconds)
        except (BrokenProcessPool, Overdue):
            self.close()
            raise
        finally:
            if self._pool:
                self._retirement = loop.call_later(self._idle_seconds, self.close)

    async def _watch(self, result: asyncio.Future[_Result], seconds: float) -> _Result:
        beats, silent, ticks = self._beats.value, 0, 0
        try:
            while not (await asyncio.wait([result], timeout=TICK))[0]:
                silent = silent + 1 if self._beats.value == beats else 0
                beats = self._beats.value
                ticks += bool(beats)
                if silent >= (SILENT_TICKS if beats else STARTING_TICKS):
                    log.warning("A worker was frozen for %.0f s, and is replaced.", silent * TICK)
                    raise BrokenProcessPool
                if ticks * TICK >= seconds:
                    log.warning("A worker's job took over %.0f s. The worker is replaced.", seconds)
                    raise Overdue
            return result.result()
        finally:
            result.cancel()
