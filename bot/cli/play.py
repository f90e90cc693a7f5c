"""`wordnight play`."""

import logging
from pathlib import Path

import click

from bot.errors import UsageError
from bot.operating.logs import start_logging
from bot.playground.local_bot import players_language
from bot.playground.terminal_chat.console import converse
from bot.settings import load_settings

_DATABASES = (Path("wordnight-play.db"), Path("wordnight-play-2.db"))
"""The second serves when the real bot has been given the first."""


@click.command("play")
@click.option("--language", help="The players' Telegram language.  [default: WORDNIGHT_LANGUAGE]")
@click.option(
    "--database",
    type=click.Path(dir_okay=False, path_type=Path),
    help=f"Where to keep these games.  [default: {_DATABASES[0]}]",
)
def command(language: str | None, database: Path | None) -> None:
    """Chat with the bot in the terminal, without a token or Telegram.

    Type :help there for buttons, groups and files. Piped lines work too: the command exits when
    the last one is answered.
    """
    settings = load_settings()
    candidates = [database] if database else _DATABASES
    apart = [path for path in candidates if path.resolve() != settings.database.resolve()]
    if not apart:
        raise UsageError(f"{database} is the real bot's database. Give --database another file.")
    start_logging()
    logging.getLogger("bot").setLevel(logging.WARNING)
    try:
        converse(apart[0], players_language(language or settings.language))
    except UsageError as error:
        # The bot's own advice names the setting, which this command does not follow.
        raise UsageError(str(error).replace("WORDNIGHT_DATABASE", "--database")) from None
