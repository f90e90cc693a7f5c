"""A worker that fails is replaced, and can neither outlive the bot nor keep it from ending."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from benchmarks.process import BotProcess, until
from bot.core.worker import Worker
from bot.core.worker_process import Overdue, WorkerLost


async def test_a_snake_gets_its_board_after_a_freeze(telegram, monkeypatch, caplog):
    monkeypatch.setattr("bot.core.worker_process.TICK", 0.2)
    monkeypatch.setattr("bot.core.worker_process.STARTING_TICKS", 300)
    frozen = await telegram.app.world.worker.run("os:getpid")
    os.kill(frozen, signal.SIGSTOP)
    assert (await telegram.private_chat("Ann").says("/snake")).photo
    assert "A worker was frozen" in caplog.text
    assert not psutil.pid_exists(frozen)


async def test_a_job_past_its_deadline_fails_alone(monkeypatch, caplog):
    monkeypatch.setattr("bot.core.worker.SLOW_DEADLINE", 2)
    with closing(Worker()) as worker:
        endless = asyncio.create_task(worker.run_slow("time:sleep", 3600))
        following = asyncio.create_task(worker.run_slow("math:factorial", 4))
        with pytest.raises(Overdue):
            await endless
        assert await following == 24
    assert "took over 2 s" in caplog.text


async def test_sigterm_ends_a_bot_whose_worker_is_frozen(server, tmp_path):
    ann, bot = server.person("Ann"), BotProcess(server, tmp_path)
    await bot.spawn()
    try:
        ann.say("/mydata")
        await until(lambda: ann.chat.bot_log and bot.is_drained())
        [worker] = psutil.Process(bot._process.pid).children()
        worker.suspend()
        bot._process.terminate()
        assert await asyncio.wait_for(bot._process.wait(), 30) == 0
        assert not worker.is_running()
    finally:
        await bot.stop(9)


async def test_a_worker_that_was_killed_from_outside_is_replaced():
    with closing(Worker()) as worker:
        killed = await worker.run("os:getpid")
        os.kill(killed, signal.SIGKILL)
        assert await worker.run("os:getpid") != killed


async def test_a_job_that_kills_every_worker_fails_alone():
    with closing(Worker()) as worker:
        with pytest.raises(WorkerLost):
            await worker.run("os:_exit", 1)
        assert await worker.run("math:factorial", 4) == 24


async def test_what_a_job_prints_or_raises_or_is_left_doing_spoils_no_later_answer():
    with closing(Worker()) as worker:
        await worker.run("os:write", 1, b"noise")
        with pytest.raises(ValueError, match="negative"):
            await worker.run("math:factorial", -1)
        with pytest.raises(TypeError, match="pickle"):
            await worker.run("threading:Lock")
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(worker.run("time:sleep", 0.3), 0.05)
        assert await worker.run("builtins:bytes", 3_000_000) == bytes(3_000_000)


ORPHANING = """
import asyncio, os
from bot.core.worker import Worker

async def main():
    worker = Worker()
    print(await worker.run("os:getpid"), flush=True)
    job = asyncio.create_task(worker.run("time:sleep", {seconds}))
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
    assert errors == b""


async def test_an_error_that_cannot_be_pickled_prints_nothing(capfd):
    with closing(Worker()) as worker, pytest.raises(RuntimeError, match="cannot be pickled"):
        await worker.run("builtins:exec", "raise ValueError('zanzibar', lambda: 0)")
    assert capfd.readouterr().err == ""


async def test_a_python_that_prints_as_it_starts_is_still_a_worker(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome', end='', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    with closing(Worker()) as worker:
        assert await worker.run("math:factorial", 4) == 24
