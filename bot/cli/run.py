"""`wordnight run`."""

import asyncio
import logging
import signal
from contextlib import suppress

import click

from bot.app import App
from bot.logs import start_logging
from bot.settings import Settings, load_settings

log = logging.getLogger(__name__)


@click.command("run")
def command() -> None:
    """Serve Telegram, with the settings in the environment and .env."""
    settings = load_settings()
    start_logging()
    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        asyncio.run(_serve(settings))
    log.info("Stopped.")


async def _serve(settings: Settings) -> None:
    if serving := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no SIGTERM to handle.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    async with App(settings) as app:
        log.info("Running as @%s.", app.api.me.username)
        raise await app.failure()
