"""A worker that stops answering is replaced, and cannot keep the bot from ending."""

import asyncio
import os
import signal
from contextlib import closing

import psutil
import pytest

from benchmarks.process import BotProcess, until
from bot.core.worker import Worker
from bot.core.worker_process import Overdue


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
        children = psutil.Process(bot._process.pid).children()
        [worker] = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
        worker.suspend()
        bot._process.terminate()
        assert await asyncio.wait_for(bot._process.wait(), 30) == 0
        assert not worker.is_running()
    finally:
        await bot.stop(9)
