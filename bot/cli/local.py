"""`wordnight play` and `wordnight playground`: the bot without a token or Telegram."""

import asyncio
import logging
import os
import sys
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from bot.cli.files import check_output
from bot.cli.run import stop_on_sigterm
from bot.cli.words import language_named
from bot.errors import UsageError
from bot.operating.logs import start_logging
from bot.playground.browser import serve_page
from bot.playground.local_bot import local_bot
from bot.playground.terminal import converse
from bot.settings import load_settings

_DATABASES = (Path("wordnight-play.db"), Path("wordnight-play-2.db"))
"""The second serves when the real bot has been given the first."""
_LANGUAGE = click.option(
    "--language", help="The players' Telegram language.  [default: WORDNIGHT_LANGUAGE]"
)


@click.command("play")
@_LANGUAGE
@click.option(
    "--database",
    type=click.Path(dir_okay=False, path_type=Path),
    help=f"Where to keep these games.  [default: {_DATABASES[0]}]",
)
def play(language: str | None, database: Path | None) -> None:
    """Chat with the bot in the terminal, without a token or Telegram.

    Type :help there for buttons, groups and files. Piped lines work too: the command exits when
    the last one is answered.
    """
    settings = load_settings()
    candidates = [database] if database else _DATABASES
    apart = [path for path in candidates if path.resolve() != settings.database.resolve()]
    if not apart:
        raise UsageError(f"{database} is the real bot's database. Give --database another file.")
    check_output(apart[0], is_database=True)
    start_logging(level=logging.WARNING)
    try:
        converse(apart[0], language_named(language or settings.language).code)
    except UsageError as error:
        # The bot's own advice names the setting, which this command does not follow.
        raise UsageError(str(error).replace("WORDNIGHT_DATABASE", "--database")) from None


@click.command("playground")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@_LANGUAGE
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def playground(port: int, language: str | None, no_browser: bool) -> None:
    """Try the bot in a browser, with a group and a channel, without a token or Telegram."""
    language = language_named(language or load_settings().language).code
    start_logging(level=logging.WARNING)
    with (
        tempfile.TemporaryDirectory(prefix="wordnight-") as folder,
        suppress(asyncio.CancelledError, KeyboardInterrupt),
    ):
        show = not no_browser and _has_desktop()
        asyncio.run(_serve(Path(folder, "playground.db"), language, port, show))


async def _serve(database: Path, language: str, port: int, show: bool) -> None:
    stop_on_sigterm()
    async with local_bot(database, language, with_app=True) as bot, serve_page(bot, port) as url:
        click.echo(f"The playground is at {url} (Ctrl-C stops it).")
        if show:
            await asyncio.to_thread(webbrowser.open, url)
        raise await bot.failure()


def _has_desktop() -> bool:
    """Without one, `webbrowser` may start a text browser, which cannot show the page."""
    windowed = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    return sys.stdout.isatty() and bool(windowed)
