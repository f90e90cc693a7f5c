"""`wordnight doctor`."""

import asyncio

import click

from bot.errors import UsageError

_COLOURS = {"ok": "green", "warn": "yellow", "FAIL": "red", "skip": None}


@click.command("doctor")
def command() -> None:
    """Check the set-up, and say how to mend what is wrong. Safe while the bot runs.

    It checks the settings, the database, the token, privacy mode, the webhook, the bot's port
    and the right to post in each subscribed channel. It sends no message.
    """
    if failed := asyncio.run(_report()):
        raise UsageError(f"Mend what is marked FAIL ({', '.join(failed)}), then check again.")


async def _report() -> list[str]:
    from bot.operating.doctor import examine

    failed = []
    async for finding in examine():
        verdict = click.style(f"{finding.verdict:<4}", fg=_COLOURS[finding.verdict])
        click.echo(f"{verdict}  {finding.subject:<8}  {finding.text}")
        if finding.verdict == "FAIL" and finding.subject not in failed:
            failed.append(finding.subject)
    return failed
