"""Slow work waits for the worker, and its chat's moves do not wait for it."""

import asyncio
import os

import pytest

from tests.games.guesses import rows, wrong_words


@pytest.mark.parametrize("command", ["/analyse", "/snake cake, candle, party"])
async def test_a_group_plays_on_while_its_slow_work_waits_for_the_worker(
    telegram, tmp_path, command
):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/wordle")
    await ann.says(ann.state.secret)
    await ann.says("/wordle")
    await telegram.wait(30)
    os.mkfifo(pipe := tmp_path / "pipe")
    others = asyncio.create_task(telegram.app.world.worker.run_slow(os.open, pipe, os.O_RDONLY))

    try:
        ann.types(command)
        bob.types(wrong_words(ann, 1)[0])
        async with asyncio.timeout(30):
            while not rows(ann.last):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
    finally:
        await asyncio.to_thread(lambda: os.close(os.open(pipe, os.O_WRONLY)))
    await others
    await telegram.deliver()
    assert ann.last.file
