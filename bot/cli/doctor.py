"""`wordnight doctor`."""

import asyncio
import re

import click

from bot.errors import UsageError

_COLOURS = {"ok": "green", "warn": "yellow", "FAIL": "red", "skip": None}


@click.command("doctor")
@click.option(
    "--chat",
    metavar="ID",
    help="Also send a board and a picture to this chat (an id or @name), edit, react and delete.",
)
def command(chat: str | None) -> None:
    """Check the set-up, and say how to mend what is wrong. Safe while the bot runs.

    It checks the settings, the database and its backups, the proxy, the token, privacy mode, the
    webhook, the bot's port and the right to post in each subscribed channel.
    Without --chat it sends nothing.
    """
    if failed := asyncio.run(_report(None if chat is None else _chat(chat))):
        raise UsageError(f"Mend what is marked FAIL ({', '.join(failed)}), then check again.")


def _chat(typed: str) -> int | str:
    name = re.sub(r"^(https?://)?t\.me/", "@", typed.strip().replace("−", "-"))
    if re.fullmatch(r"-?[1-9][0-9]{0,17}", name):
        return int(name)
    if re.fullmatch(r"@\w+", name, re.ASCII):
        return name
    raise UsageError(f"{typed!r} is no chat. Give an @name, or an id such as -1001234567890.")


async def _report(chat: int | str | None) -> list[str]:
    from bot.operating.doctor import examine

    failed = []
    async for finding in examine(chat):
        verdict = click.style(f"{finding.verdict:<4}", fg=_COLOURS[finding.verdict])
        click.echo(f"{verdict}  {finding.subject:<8}  {finding.text}")
        if finding.verdict == "FAIL" and finding.subject not in failed:
            failed.append(finding.subject)
    return failed
