import aiohttp
import pytest

from benchmarks.app_player import AppPlayer
from bot.playground.local_bot import free_port


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def app(telegram, http, monkeypatch):
    """Restarts the bot with the app, and gives a function that opens it for a player."""
    port = free_port()
    url = telegram.server.world.main_app = f"http://127.0.0.1:{port}/"
    monkeypatch.setenv("WORDNIGHT_APP_URL", url)
    monkeypatch.setenv("WORDNIGHT_APP_LISTEN", str(port))
    await telegram.restart()

    async def open_app(player, message=None):
        """By that message's button, or else by the menu button."""
        phone = AppPlayer(http, url, telegram.server.launch_data(player.person))
        if message:
            button = message.button("📱")
            await phone.ask("link", (button.url or button.web_app).rpartition("=")[2])
        else:
            await phone.ask("home")
        return phone

    return open_app
