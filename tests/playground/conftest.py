import aiohttp
import pytest

from bot.core.clock import ManualClock
from bot.playground.api.server import BotApiServer


@pytest.fixture
async def server():
    async with BotApiServer(ManualClock(1_800_000_000)) as server:
        yield server


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def call(server, http):
    """Call a Bot API method with a JSON body: gives its result, or else the error's description."""

    async def call(method, **params):
        async with http.post(f"{server.url}/bot{server.token}/{method}", json=params) as response:
            body = await response.json()
        return body["result"] if body["ok"] else body["description"]

    return call


@pytest.fixture
def ann(server):
    return server.person("Ann")
