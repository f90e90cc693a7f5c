import socket

import aiohttp
import pytest

from bot.playground.api.server import BotApiServer
from tests.operating.operator import Operator


@pytest.fixture
def address():
    """A free host:port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
async def http(address):
    async with aiohttp.ClientSession(f"http://{address}") as session:
        yield session


@pytest.fixture
async def server():
    """On the wall clock, for a bot in a process of its own."""
    async with BotApiServer() as server:
        yield server


@pytest.fixture
def wordnight(server, tmp_path):
    return Operator(server, tmp_path)


@pytest.fixture
def quick(monkeypatch):
    """Shortens the pauses that run on real time."""
    monkeypatch.setattr("bot.telegram.webhook.LOOK_SECONDS", 0.02)
    monkeypatch.setattr("bot.telegram.failures.backoff", lambda failures: 0.02)
    monkeypatch.setattr("bot.store.database.RETRY_SECONDS", 0.02)
    monkeypatch.setattr("bot.telegram.intake.DISK_PAUSE", 0.02)
    monkeypatch.setattr("bot.store.files.BUSY_SECONDS", 0.02)
