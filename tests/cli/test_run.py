"""`wordnight run` as a real process."""

import json
import signal

import pytest

from benchmarks.groups import Groups
from benchmarks.process import BotProcess, until
from bot.playground.api.server import BotApiServer


@pytest.fixture
async def server():
    async with BotApiServer(send_delay=0.02) as server:
        yield server


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_every_guess_of_a_backlog_survives_a_stop_exactly_once(server, tmp_path, how):
    groups = Groups(server, 300)
    async with BotProcess(server, tmp_path) as bot:
        await groups.start_games()
        server.on_bot_message(stop := _after(20, lambda: bot.signal(how)))
        words = [groups.guess()]
        await until(lambda: stop.done)
        status = await bot.stop(how)
        assert how == signal.SIGTERM or groups.unanswered

        words.append(groups.guess())
        await bot.start()
        await until(bot.is_drained)
        states = [json.loads(state) for (state,) in bot.query("SELECT state FROM games")]

    assert [[guess["text"] for guess in state["guesses"]] for state in states] == [words] * 300
    for chat in groups.chats:
        assert [chat.bot_log[-1].text.count(f" {word.upper()} ") for word in words] == [1, 1]
        assert not any("already" in message.text for message in chat.bot_log)
        assert how == signal.SIGKILL or len({m.text for m in chat.bot_log}) == len(chat.bot_log)
    assert status == (0 if how == signal.SIGTERM else -how)


def _after(count, action):
    def watcher(message):
        watcher.seen += 1
        if watcher.seen == count:
            action()
            watcher.done = True

    watcher.seen, watcher.done = 0, False
    return watcher


async def test_a_second_bot_on_the_database_gets_one_line(server, tmp_path):
    async with BotProcess(server, tmp_path):
        second = BotProcess(server, tmp_path)
        second.log = tmp_path / "second.log"
        await second.spawn()
        assert await second.stop(0) == 2
    [line] = second.log.read_text().splitlines()
    assert "already running" in line


async def test_a_refused_token_gets_one_line_without_the_token(server, tmp_path):
    bot = BotProcess(server, tmp_path)
    await bot.spawn()
    token, server.token = server.token, "1:another"
    assert await bot.stop(0) == 2
    [line] = bot.log.read_text().splitlines()
    assert "@BotFather" in line
    assert token.partition(":")[2] not in line


async def test_an_unwritable_database_gets_one_line(server, tmp_path):
    (tmp_path / ".env").write_bytes(b'\xef\xbb\xbfWORDNIGHT_DATABASE="no/such.db"\r\nOTHER=1\r\n')
    bot = BotProcess(server, tmp_path)
    await bot.spawn()
    assert await bot.stop(0) == 2
    [line] = bot.log.read_text().splitlines()
    assert "no/such.db" in line
    assert "WORDNIGHT_DATABASE" in line
