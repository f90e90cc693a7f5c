"""One worker process for many tests. Starting one for each costs more than most tests do."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from bot.core import worker


class SharedProcess:
    """In place of `WorkerProcess`. Jobs are still pickled and really run, but have no deadline."""

    jobs = 0

    def __init__(self, pool):
        self.pool = pool

    async def run(self, job, _seconds):
        return await asyncio.wrap_future(self.pool.submit(job))

    def close(self):
        """The process outlives each bot."""


@pytest.fixture(scope="session")
def shared_pool():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture
def one_worker(shared_pool, monkeypatch):
    monkeypatch.setattr(worker, "WorkerProcess", lambda _idle_seconds: SharedProcess(shared_pool))
