"""`wordnight setup`: from a token to a bot that is ready to run."""

import asyncio
import os
import re
import sys
import time
from collections.abc import Callable
from typing import Any, TypeVar

import click

from bot.chat.world import Identity, Unanswered
from bot.cli.doctor import MAIN_APP_STEPS
from bot.errors import UsageError
from bot.operating import owner_link
from bot.settings import ENV_FILE, PREFIX, Settings, checked_app_url, load_settings, read_env_file
from bot.store import files
from bot.telegram.api import connect, identity

T = TypeVar("T")

_TOKEN = re.compile(r"[0-9]+:[\w-]+", re.ASCII)
_ACCESS = {"open": "open 1 anyone everyone public", "invited": "invited 2 invite private"}
_YES_OR_NO = {"yes": "yes y", "no": "no n"}
_HEADING = "# Wordnight's settings. .env.example explains the others.\n"


@click.command("setup")
def command() -> None:
    """Ask for the token and who may play, write .env, and print a link for an owner.

    Run it again to change an answer or to get a new link. An empty line keeps what is set.
    """
    settings = load_settings()
    click.echo("For a token, send /newbot to @BotFather in Telegram: https://t.me/BotFather")
    token, me = _until_valid(lambda: _ask_token(settings))
    click.echo(f"The token belongs to @{me.username}.\n")

    click.echo("  open     Anyone who finds the bot.")
    click.echo("  invited  You, the chats that you add it to, and whoever else you allow.")
    access = _until_valid(lambda: _choose("Who may play?", _ACCESS, settings.access))

    if not me.reads_groups:
        click.echo(
            "\nPrivacy mode is on, so in a group the bot cannot see plain words: a move must be a "
            f"reply to it, or begin with /g@{me.username}."
        )
        if _until_valid(lambda: _choose("Turn privacy mode off?", _YES_OR_NO, "yes")) == "yes":
            click.echo(asyncio.run(_turn_privacy_off(settings, token, me)))

    click.echo("\nWith a public HTTPS address, the games can also be played by touch, in an app.")
    app_url = _until_valid(lambda: _ask_app_url(settings.app_url))
    if app_url:
        click.echo(f"Have it forwarded to {settings.app_address}, as docs/host.md describes.")
    if app_url and not me.has_app:
        click.echo(MAIN_APP_STEPS.format(app_url))

    database = settings.database.resolve()
    answers = {"TOKEN": token, "ACCESS": access}
    if app_url or settings.app_url:
        answers["APP_URL"] = app_url
    # The token was checked by this route, so the bot must take it from another shell too.
    route = {name: value for name in ("API_URL", "PROXY") if (value := os.getenv(PREFIX + name))}
    _save(answers | {"DATABASE": str(database)} | route)
    click.echo(f"\nSaved in {ENV_FILE.absolute()}, which only you can read.")
    click.echo(f"The database is {database}.")
    for name, value in answers.items():
        if (os.getenv(PREFIX + name) or value) != value:
            click.echo(f"{PREFIX}{name} is set in this shell and wins over .env: unset it.")
    click.echo(
        "\n1. Start the bot, or restart it: wordnight run (in a clone: make run)\n"
        "2. Open this link to become its owner. It works once, within an hour:\n"
        f"   {me.link(owner_link.payload(token, time.time()))}"
    )


def _until_valid(ask: Callable[[], T]) -> T:
    """A person is asked again after a mistake. A pipe's next line would be no answer to that."""
    while True:
        try:
            return ask()
        except UsageError as mistake:
            if not sys.stdin.isatty():
                raise
            click.echo(str(mistake), err=True)


def _read(question: str, *, hidden: bool = False) -> str:
    """At the end of a pipe, every answer is empty."""
    if sys.stdin.isatty():
        return str(click.prompt(question, "", hide_input=hidden, show_default=False)).strip()
    click.echo(f"{question}:")
    return sys.stdin.buffer.readline().decode("utf-8-sig", "replace").strip()


def _choose(question: str, choices: dict[str, str], default: str) -> str:
    typed = _read(f"{question} ({' or '.join(choices)}) [{default}]").lower() or default
    for choice, spellings in choices.items():
        if typed in spellings.split():
            return choice
    raise UsageError(f"{question} Answer {' or '.join(choices)}.")


def _ask_token(settings: Settings) -> tuple[str, Identity]:
    present = settings.token.get_secret_value()
    hint = "Enter keeps the present one" if present else "it is not shown"
    typed = _read(f"Paste the token ({hint})", hidden=True) or present
    if not (found := _TOKEN.search(typed)):
        raise UsageError(
            "That is not a bot token. Copy all of it from @BotFather: digits, a colon, then "
            "letters."
        )
    return found[0], identity(asyncio.run(_profile(settings, found[0])))


def _ask_app_url(present: str) -> str:
    typed = _read(f"The app's address, or none [{present or 'none'}]")
    # A pipe may hold an answer about privacy mode, which was not asked for.
    if not typed or typed.lower() in " ".join(_YES_OR_NO.values()).split():
        return present
    if typed.lower() == "none":
        return ""
    try:
        return checked_app_url(typed if "://" in typed else f"https://{typed}")
    except ValueError as error:
        raise UsageError(f"The app's address {error}.") from None


async def _profile(settings: Settings, token: str) -> dict[str, Any]:
    async with connect(token, settings.api_url, settings) as api:
        try:
            return await api.profile()
        except Unanswered as error:
            raise UsageError(
                f"Cannot reach Telegram to check the token ({error}). Check the network, or set "
                f"{PREFIX}PROXY, and run this again."
            ) from None


async def _turn_privacy_off(settings: Settings, token: str, me: Identity) -> str:
    """Says what was done, or what is left to do where the server lacks the method."""
    afterwards = "If the bot is in a group already, remove it there and add it again."
    async with connect(token, settings.api_url, settings) as api:
        try:
            await api.turn_privacy_off()
        except Unanswered:
            return (
                "Telegram did not let me change that. Do it by hand: send /setprivacy to "
                f"@BotFather, choose @{me.username}, then Disable. {afterwards}"
            )
    return f"Privacy mode is now off. {afterwards}"


def _save(values: dict[str, str]) -> None:
    """Sets these in `.env`, and leaves its other lines as they are."""
    text = read_env_file(ENV_FILE) or _HEADING
    for name, value in values.items():
        text = _with_setting(text, PREFIX + name, value)
    target = ENV_FILE.resolve()
    try:
        # A draft is private from the start, and a full disk leaves the old file whole.
        with files.draft_of(target) as draft:
            draft.write_bytes(text.encode())
            files.hand_over(draft, target)
            files.publish(draft, target)
    except OSError as error:
        raise UsageError(
            f"Cannot write {target}: {error.strerror}. Run this in a folder of your own."
        ) from None


def _with_setting(text: str, name: str, value: str) -> str:
    """Replaces the setting's value wherever it stands, or else adds a line."""
    written = f"'{value}'" if re.search(r"\s#", value) else value
    old_value = r"""("[^"\n]*"|'[^'\n]*'|.*?)(?=[ \t]+#|\r?$)"""
    line = re.compile(rf"(?im)^([ \t]*(?:export +)?{name}[ \t]*=){old_value}")
    changed, count = line.subn(lambda match: match[1] + written, text)
    return changed if count else f"{text.rstrip()}\n{name}={written}\n"
