"""One worker process, which is replaced when it dies, freezes or overruns a job's deadline."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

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


class WorkerLost(Exception):
    """The process froze, or ended without an answer."""


class WorkerTraceback(Exception):
    """The cause of an error that a job raised: its traceback in the worker, as text."""


class WorkerProcess:
    """Starts with its first job, does one at a time, and ends when it has been idle."""

    def __init__(self, idle_seconds: float) -> None:
        self.jobs = 0
        self._idle_seconds = idle_seconds
        self._turn = asyncio.Lock()
        self._child: _Child | None = None
        self._retirement: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[], _Result], seconds: float) -> _Result:
        """The deadline of `seconds` leaves out the wait for earlier jobs."""
        self.jobs += 1
        try:
            async with self._turn:
                try:
                    return await self._submit(job, seconds)
                except WorkerLost:  # Frozen, or killed from outside: once more.
                    return await self._submit(job, seconds)
        finally:
            self.jobs -= 1

    def close(self) -> None:
        if self._retirement:
            self._retirement.cancel()
        if child := self._child:
            self._child = None
            child.kill()

    async def _submit(self, job: Callable[[], _Result], seconds: float) -> _Result:
        if self._retirement:
            self._retirement.cancel()
        self._child = self._child or _Child()
        try:
            result: _Result = await _watch(self._child, self._child.ask(job), seconds)
        except (WorkerLost, Overdue):
            self.close()
            raise
        finally:
            if self._child:
                loop = asyncio.get_running_loop()
                self._retirement = loop.call_later(self._idle_seconds, self.close)
        return result


class _Child:
    """The process, and a thread that waits on its pipes.

    `multiprocessing` would start a second process to track this one, at a cost of 7 MB.
    """

    def __init__(self) -> None:
        self.beats = 0
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", in_worker.__name__, str(TICK / 2)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._thread = ThreadPoolExecutor(1, "worker")

    def ask(self, job: Callable[[], Any]) -> asyncio.Future[Any]:
        return asyncio.wrap_future(self._thread.submit(self._exchange, job))

    def kill(self) -> None:
        """By SIGKILL, which ends a frozen process too."""
        self._process.kill()
        self._thread.submit(self._clear_up)
        self._thread.shutdown(wait=False)

    def _exchange(self, job: Callable[[], Any]) -> Any:
        pickled = pickle.dumps(job)
        try:
            pickle.dump(pickled, self._jobs)
            self._jobs.flush()
            # Python may print something of its own as it starts, such as a site's banner.
            if not self.beats and not any(line.endswith(in_worker.READY) for line in self._answers):
                raise WorkerLost
            while (answer := pickle.load(self._answers)) == in_worker.HEARTBEAT:
                self.beats += 1
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerLost from None
        self.beats += 1
        outcome, trace = pickle.loads(answer)
        if trace:
            raise outcome from WorkerTraceback(trace)
        return outcome

    def _clear_up(self) -> None:
        self._process.wait()
        self._answers.close()
        with suppress(OSError):  # Part of a job may still wait to be written.
            self._jobs.close()


async def _watch(child: _Child, result: asyncio.Future[_Result], seconds: float) -> _Result:
    beats, silent, ticks = child.beats, 0, 0
    try:
        while not (await asyncio.wait([result], timeout=TICK))[0]:
            silent = silent + 1 if child.beats == beats else 0
            beats = child.beats
            ticks += bool(beats)
            if silent >= (SILENT_TICKS if beats else STARTING_TICKS):
                log.warning("A worker was frozen for %.0f s, and is replaced.", silent * TICK)
                raise WorkerLost
            if ticks * TICK >= seconds:
                log.warning("A worker's job took over %.0f s. The worker is replaced.", seconds)
                raise Overdue
        return result.result()
    finally:
        result.cancel()
