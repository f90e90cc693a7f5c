"""`wordnight playground`."""

import asyncio
import logging
import os
import signal
import sys
import tempfile
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import click

from bot.errors import UsageError
from bot.operating.logs import start_logging
from bot.playground.browser_chat.browser import serve_page
from bot.playground.local_bot import local_bot, players_language
from bot.settings import load_settings


@click.command("playground")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@click.option("--language", help="The players' Telegram language.  [default: WORDNIGHT_LANGUAGE]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int, language: str | None, no_browser: bool) -> None:
    """Try the bot in a browser, with a group and a channel, without a token or Telegram."""
    language = players_language(language or load_settings().language)
    start_logging()
    logging.getLogger("bot").setLevel(logging.WARNING)
    with (
        tempfile.TemporaryDirectory(prefix="wordnight-") as folder,
        suppress(asyncio.CancelledError, KeyboardInterrupt),
    ):
        show = not no_browser and _has_desktop()
        asyncio.run(_serve(Path(folder, "playground.db"), language, port, show))


async def _serve(database: Path, language: str, port: int, show: bool) -> None:
    if serving := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no SIGTERM to handle.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(local_bot(database, language))
        await bot.settle()
        try:
            url = await stack.enter_async_context(serve_page(bot, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise UsageError(f"Cannot use port {port}: {cause}. Give --port another.") from None
        click.echo(f"The playground is at {url} (Ctrl-C stops it).")
        if show:
            await asyncio.to_thread(webbrowser.open, url)
        raise await bot.failure()


def _has_desktop() -> bool:
    """Without one, `webbrowser` may start a text browser, which cannot show the page."""
    windowed = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    return sys.stdout.isatty() and bool(windowed)
