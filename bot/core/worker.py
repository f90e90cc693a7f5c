"""Processes for heavy work. A busy thread would hold the interpreter lock against every chat."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from bot.core import in_worker
from bot.core.worker_process import WorkerProcess

MAIN_IDLE_SECONDS, SPARE_IDLE_SECONDS = 600, 60
QUICK_DEADLINE, SLOW_DEADLINE = 20, 120
"""Seconds after which a job fails with `Overdue`, and its process is replaced."""
QUEUE = 3
"""This many quick jobs take about as long as starting a process."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Worker:
    """One process, and a spare for quick jobs that would otherwise have to wait."""

    def __init__(self) -> None:
        self._main = WorkerProcess(MAIN_IDLE_SECONDS)
        self._spare = WorkerProcess(SPARE_IDLE_SECONDS)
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
        return await process.run(
            partial(in_worker.call, function, arguments, named), QUICK_DEADLINE
        )

    async def run_slow(
        self,
        function: Callable[_Arguments, _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        """For work of a second or so. It leaves the spare free for moves and boards."""
        async with self._slow:
            return await self._main.run(
                partial(in_worker.call, function, arguments, named), SLOW_DEADLINE
            )

    def close(self) -> None:
        self._main.close()
        self._spare.close()
