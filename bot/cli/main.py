"""The entry point: finds a subcommand, and turns a user's mistake into one line."""

import gc
import io
import os
import pkgutil
import sys
from contextlib import suppress
from typing import NoReturn

import click

from bot.errors import UsageError
from bot.settings import load_settings
from bot.store.files import languages_of
from wordlists.languages import LANGUAGES
from wordlists.reader.findings import WordFileError

# Each subcommand's module in this package, and its name there. A module is imported when called,
# so that `wordnight snake` does not pay for the bot, nor the bot for NumPy.
COMMANDS = {
    "setup": "setup:command",
    "run": "run:command",
    "play": "local:play",
    "playground": "local:playground",
    "words": "words:command",
    "packs": "packs:command",
    "languages": "languages:command",
    "solve": "solve:command",
    "snake": "snake:command",
    "snake-check": "snake:check",
    "daily": "daily:command",
    "doctor": "doctor:command",
    "backup": "backup:command",
    "restore": "backup:restore_command",
}


class _Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = pkgutil.resolve_name(f"bot.cli.{COMMANDS[cmd_name]}")
        return command


@click.group(cls=_Subcommands)
@click.version_option(package_name="wordnight")
def wordnight() -> None:
    """Word games for Telegram: word chain, Wordle, Mastermind, snake, a quiz and Letters."""


def main() -> None:
    # Imports and backlogs make objects by the thousand, and next to no cycles.
    gc.set_threshold(20_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    _find_languages()
    try:
        status = wordnight.main(prog_name="wordnight", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "wordnight"
        _fail(f"{error.format_message().rstrip('.')}. See `{path} --help`.")
    except click.ClickException as error:
        _fail(error.format_message())
    except (UsageError, WordFileError) as error:
        _fail(str(error))
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep the exit's own flush quiet.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    else:
        sys.exit(status)


def _find_languages() -> None:
    """Every command knows the operator's own languages. One that needs the settings checks them."""
    with suppress(UsageError):
        LANGUAGES.look(languages_of(load_settings().database))


def _fail(message: str) -> NoReturn:
    click.echo(f"wordnight: {' '.join(message.split())}", err=True)
    sys.exit(2)
