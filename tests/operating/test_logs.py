import json
import logging
import signal
import uuid
from contextlib import closing

import pytest

from benchmarks.process import BotProcess, until
from bot.core.worker import Worker
from bot.operating.logs import Formatter
from bot.playground.api.faults import Fault
from bot.playground.api.server import TOKEN

PRIVATE = "zanzibar"


def written(caplog, form):
    return "\n".join(map(Formatter(form).format, caplog.records))


@pytest.mark.parametrize("form", ["plain", "json"])
async def test_a_failed_handler_is_logged_by_its_frames_alone(telegram, monkeypatch, caplog, form):
    async def fail(scene, text):
        try:
            int(text)
        except ValueError as error:
            raise KeyError(scene.user.name) from error

    monkeypatch.setattr("bot.chat.game_commands.move", fail)
    assert "went wrong" in (await telegram.private_chat(PRIVATE).says(PRIVATE)).text
    telegram.errors.clear()

    log = written(caplog, form)
    assert all(part in log for part in ("set aside", "in fail", "ValueError", "KeyError"))
    assert PRIVATE not in log


@pytest.mark.parametrize("logger", ["bot.telegram", "aiohttp.client"])
@pytest.mark.parametrize("token", [TOKEN, TOKEN.replace(":", "%3A")])
def test_a_token_is_blanked_whoever_logs_it(caplog, logger, token):
    logging.getLogger(logger).error(f"Failed: /bot{token}/getMe, with {token}")
    assert "Failed" in written(caplog, "plain")
    assert TOKEN.partition(":")[2] not in written(caplog, "plain")


def test_a_library_is_not_let_quote_what_it_saw(caplog):
    logging.getLogger("telegram.request").error('Can not load invalid JSON data: "%s"', PRIVATE)
    assert written(caplog, "plain").endswith("telegram.request: Can not load invalid JSON data")


async def test_a_real_run_in_trouble_writes_json_without_token_or_text(server, tmp_path):
    (tmp_path / ".env").write_text("WORDNIGHT_LOG_FORMAT=json", "utf-8")
    ann = server.person(PRIVATE)
    server.faults.once(Fault.SERVER_ERROR, "getMe")
    server.faults.once(Fault.DROP, "sendMessage")
    async with BotProcess(server, tmp_path) as bot:
        server.updates.push_raw({"message": {"text": PRIVATE}})
        ann.say(f"/wordle {PRIVATE}")
        await until(lambda: ann.chat.bot_log)
        assert await bot.stop(signal.SIGTERM) == 0

    log = bot.log.read_text()
    entries = [json.loads(line) for line in log.splitlines()]
    assert {tuple(entry) for entry in entries} == {("time", "level", "logger", "message")}
    assert [entry["level"] for entry in entries].count("WARNING") == 3
    assert entries[-1]["message"] == "Stopped."
    assert PRIVATE not in log
    assert TOKEN.partition(":")[2] not in log


async def test_a_failed_job_is_logged_with_its_frames_in_the_worker(caplog):
    with closing(Worker()) as worker, pytest.raises(ValueError, match=PRIVATE) as raised:
        await worker.run(uuid.UUID, PRIVATE * 4)
    logging.getLogger("bot").warning("Failed.", exc_info=raised.value)

    log = written(caplog, "plain")
    assert "uuid.py" in log
    assert PRIVATE not in log
