"""The work in progress. Waiting for the clock is an alarm, never a task, so none means idle."""

import asyncio
from collections.abc import Coroutine
from typing import Any


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._closed = False
        self.failure: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()
        """The first error that escaped a task. It stops the bot."""

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def fail(self, error: BaseException) -> None:
        if not self.failure.done():
            self.failure.set_result(error)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def close(self) -> None:
        """Cancels the work in hand, and whatever an alarm may still start."""
        self._closed = True
        for task in self._running:
            task.cancel()
        await self.idle()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.fail(error)
