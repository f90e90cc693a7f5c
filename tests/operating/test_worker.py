"""A worker that fails is replaced, and can neither outlive the bot nor keep it from ending."""

import asyncio
import math
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing

import psutil
import pytest

from benchmarks.process import BotProcess, until
from bot.core.worker import Worker, WorkerLost


async def test_a_job_gets_its_answer_after_a_freeze(monkeypatch, caplog):
    with closing(Worker()) as worker:
        frozen = await worker.run(os.getpid)
        os.kill(frozen, signal.SIGSTOP)
        monkeypatch.setattr("bot.core.worker.QUICK_DEADLINE", 5)
        assert await worker.run(os.getpid) != frozen
    assert "is replaced" in caplog.text
    await until(lambda: not psutil.pid_exists(frozen))


async def test_a_job_past_its_deadline_fails_alone(monkeypatch):
    with closing(Worker()) as worker:
        with monkeypatch.context() as patch, pytest.raises(WorkerLost):
            patch.setattr("bot.core.worker.SLOW_DEADLINE", 1)
            await worker.run_slow(time.sleep, 3600)
        assert await worker.run_slow(math.factorial, 4) == 24


async def test_an_idle_worker_ends(monkeypatch):
    monkeypatch.setattr("bot.core.worker.MAIN_IDLE_SECONDS", 0.1)
    with closing(Worker()) as worker:
        idle = await worker.run(os.getpid)
        await until(lambda: not psutil.pid_exists(idle))
        assert await worker.run(math.factorial, 4) == 24


async def test_sigterm_ends_a_bot_whose_worker_is_frozen(server, tmp_path):
    ann, bot = server.person("Ann"), BotProcess(server, tmp_path)
    await bot.spawn()
    try:
        ann.say("/mydata")
        await until(lambda: ann.chat.bot_log and bot.is_drained())
        children = psutil.Process(bot._process.pid).children()
        [worker] = [child for child in children if "spawn_main" in str(child.cmdline())]
        worker.suspend()
        bot._process.terminate()
        assert await asyncio.wait_for(bot._process.wait(), 30) == 0
        assert not worker.is_running()
    finally:
        await bot.stop(9)


async def test_a_worker_that_was_killed_from_outside_is_replaced():
    with closing(Worker()) as worker:
        killed = await worker.run(os.getpid)
        os.kill(killed, signal.SIGKILL)
        assert await worker.run(os.getpid) != killed


async def test_a_job_that_kills_every_worker_fails_alone():
    with closing(Worker()) as worker:
        with pytest.raises(WorkerLost):
            await worker.run(os._exit, 1)
        assert await worker.run(math.factorial, 4) == 24


async def test_what_a_job_prints_or_raises_or_is_left_doing_spoils_no_later_answer():
    with closing(Worker()) as worker:
        await worker.run(os.write, 1, b"noise")
        with pytest.raises(ValueError, match="negative"):
            await worker.run(math.factorial, -1)
        with pytest.raises(TypeError, match="pickle"):
            await worker.run(threading.Lock)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(worker.run(time.sleep, 0.3), 0.05)
        assert await worker.run(bytes, 3_000_000) == bytes(3_000_000)


ORPHANING = """
import asyncio, os, time
from bot.core.worker import Worker

async def main():
    worker = Worker()
    print(await worker.run(os.getpid), flush=True)
    job = asyncio.create_task(worker.run(time.sleep, {seconds}))
    await asyncio.sleep(0.2)
    os._exit(0)

asyncio.run(main())
"""


@pytest.mark.parametrize("seconds", [0, 3600], ids=["idle", "busy"])
async def test_a_worker_ends_with_a_bot_that_was_killed(seconds):
    script = ORPHANING.format(seconds=seconds)
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    # The worker shares the bot's standard error, which therefore ends only with them both.
    worker, errors = await asyncio.wait_for(bot.communicate(), 30)
    assert int(worker) != bot.pid
    assert b"Traceback" not in errors


async def test_an_error_that_cannot_be_pickled_prints_nothing(capfd):
    with closing(Worker()) as worker, pytest.raises(Exception, match="pickle"):
        await worker.run(exec, "raise ValueError('zanzibar', lambda: 0)")
    assert capfd.readouterr().err == ""
