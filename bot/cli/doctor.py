"""`wordnight doctor`. Its checks change nothing that lasts, and never ask for updates."""

import asyncio
import errno
import os
import re
import shutil
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, get_args
from urllib.parse import urlsplit

import aiohttp
import click

from bot.chat.world import Unanswered
from bot.core.health import Part
from bot.errors import UsageError
from bot.operating.ports import cannot_listen
from bot.operating.probe import read_health
from bot.settings import ENV_FILE, TELEGRAM_API, Address, Settings, load_settings, unknown_names
from bot.store import access, backup, schema, subscriptions
from bot.store.database import open_database
from bot.store.subscriptions import Subscription
from bot.store.upkeep import DAY
from bot.telegram.api import Api, Json, Obstructed, connect
from bot.telegram.failures import Failure
from bot.telegram.transport import choose_proxy
from bot.telegram.trial import Act, Trial

_COLOURS = {"ok": "green", "warn": "yellow", "FAIL": "red", "skip": None}
WEBHOOK_PORTS = (None, 443, 80, 88, 8443)
RECENT = 600
"""Seconds. Telegram shows a webhook's last error long after it has passed."""
MAIN_APP_STEPS = (
    "For the app to open in groups and channels too, give @BotFather {} under Bot Settings, "
    "Configure Mini App, and then restart the bot."
)
_DONE: dict[Act, str] = {
    "board": "Sent a board with a button.",
    "picture": "Sent a picture.",
    "edit": "Edited the board.",
    "reaction": "Reacted to the board.",
    "delete": "Deleted what was sent.",
}
_HARMLESS: dict[Act, str] = {
    "reaction": "Games work without reactions, and send more messages instead.",
    "delete": "Old boards will stay in this chat. Delete the test's messages yourself.",
}
_CURES = {
    Failure.GONE: "Check the id, and add the bot to that chat. A person must press Start first.",
    Failure.MUTED: "Give the bot the right to send messages there.",
    Failure.NO_MEDIA: "Give the bot the right to send photos there.",
    Failure.TOPIC_CLOSED: "The test uses the General topic. Open it for a moment.",
    Failure.PASSING: "Check the id and the network, and try again.",
}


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
    failed = []
    async for finding in examine(chat):
        verdict = click.style(f"{finding.verdict:<4}", fg=_COLOURS[finding.verdict])
        click.echo(f"{verdict}  {finding.subject:<8}  {finding.text}")
        if finding.verdict == "FAIL" and finding.subject not in failed:
            failed.append(finding.subject)
    return failed


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL", "skip"]
    subject: str
    text: str
    """What was found and, unless it is well, how to mend it."""


async def examine(chat: int | str | None = None) -> AsyncIterator[Finding]:
    """A setting that cannot be read ends the examination, as it would stop the bot."""
    settings = load_settings()
    for finding in check_settings(settings):
        yield finding
    finding, contents = check_database(settings.database)
    try:
        settings.require_database(create=True)
    except UsageError as wrong_folder:
        if finding.verdict == "ok":
            finding = Finding("warn", "database", str(wrong_folder))
    yield finding
    for finding in check_disk(settings.database):
        yield finding
    yield check_backups(settings, contents)
    if settings.address:
        yield await check_port(settings.address, "WORDNIGHT_LISTEN", _health)
    if settings.app_url:
        probe = partial(_app_health, settings.app_url)
        yield await check_port(settings.app_address, "WORDNIGHT_APP_LISTEN", probe)
    subscribed, owners = None, settings.owners
    if contents and contents.version == schema.latest():
        async with open_database(settings.database) as db:
            subscribed = await subscriptions.everywhere(db)
            owners |= access.linked_owners(db)
    if not owners:
        text = (
            "The bot has no owner to tell of trouble. Open the link that `wordnight setup` "
            "prints, or put your user id in WORDNIGHT_OWNERS."
        )
        yield Finding("warn", "settings", text)
    try:
        proxy = choose_proxy(settings, settings.api_url)
    except UsageError as error:
        yield Finding("FAIL", "proxy", str(error))
        return
    if proxy:
        yield Finding("ok", "settings", f"Requests go through {proxy.url}, from {proxy.setting}.")
    try:
        async for finding in _ask_telegram(settings, subscribed, chat):
            yield finding
    except UsageError as error:
        yield Finding("FAIL", "token", str(error))
        yield Finding("skip", "Telegram", "Privacy mode, the webhook and channels need the token.")
    except Obstructed as error:
        yield Finding("FAIL", error.subject, f"{error}.")
    except Unanswered as error:
        yield Finding(
            "FAIL",
            "Telegram",
            f"No answer ({error}). Check this machine's network, WORDNIGHT_PROXY if it needs "
            "a proxy, and WORDNIGHT_API_URL if you have set it.",
        )


async def _ask_telegram(
    settings: Settings, subscribed: list[Subscription] | None, chat: int | str | None
) -> AsyncIterator[Finding]:
    async with connect(settings.require_token(), settings.api_url, settings) as api:
        me = await api.profile()
        for finding in check_profile(me):
            yield finding
        if settings.app_url and not me.get("has_main_web_app"):
            yield Finding("warn", "app", MAIN_APP_STEPS.format(settings.app_url))
        yield check_webhook(await api.webhook_info(), settings.webhook_url)
        if subscribed is None:
            yield Finding("skip", "channels", "They are checked once the database is in use.")
        else:
            async for finding in check_channels(api, me["id"], subscribed):
                yield finding
        if chat:
            async for finding in check_chat(api, chat):
                yield finding


def check_settings(settings: Settings) -> Iterator[Finding]:
    found = ENV_FILE.is_file()
    source = f"the environment and {ENV_FILE.resolve()}" if found else "the environment alone"
    yield Finding("ok", "settings", f"Read from {source}. Access is {settings.access}.")
    for name, close in unknown_names().items():
        cure = f"Did you mean {close[0]}?" if close else "See .env.example for the names."
        yield Finding("warn", "settings", f"{name} is not a setting, and is ignored. {cure}")
    if found and os.name == "posix" and ENV_FILE.stat().st_mode & 0o004:
        text = f"Every user of this machine can read {ENV_FILE}. Run: chmod o-r {ENV_FILE}"
        yield Finding("warn", "settings", text)
    url = urlsplit(settings.webhook_url)
    deliverable = url.scheme == "https" and url.port in WEBHOOK_PORTS
    if settings.webhook_url and settings.api_url == TELEGRAM_API and not deliverable:
        text = "Telegram delivers only by https, to port 443, 80, 88 or 8443."
        yield Finding("FAIL", "settings", f"{text} Change WORDNIGHT_WEBHOOK_URL.")


def check_database(path: Path) -> tuple[Finding, backup.Contents | None]:
    """With its contents, if it exists and is fit to use."""
    path = path.absolute()
    needed = [path.parent, path] if os.access(path, os.F_OK) else [path.parent]
    try:
        schema.require_sqlite()
        if not all(os.access(part, os.R_OK | os.W_OK) for part in needed) or path.is_dir():
            raise schema.unusable(path, PermissionError("It cannot be written"))
        if not path.exists() or not path.stat().st_size:
            return Finding("ok", "database", f"The first run will create {path}."), None
        contents = backup.examine(path)
    except UsageError as error:
        return Finding("FAIL", "database", str(error)), None
    text = f"{path} is sound: {contents}."
    if contents.version < schema.latest():
        text += " The next run will back it up and upgrade it."
    return Finding("ok", "database", text), contents


def check_disk(database: Path) -> Iterator[Finding]:
    try:
        free = shutil.disk_usage(database.absolute().parent).free
        needed = backup.room_needed(database)
    except OSError:  # The database's own check has named the cause.
        return
    if free < needed:
        text = f"Only {free / 1e6:,.0f} MB are free. Make room for moves and for backups."
        yield Finding("warn" if free else "FAIL", "disk", text)


def check_backups(settings: Settings, contents: backup.Contents | None) -> Finding:
    if not (folder := settings.backup_folder):
        return Finding("warn", "backups", "WORDNIGHT_BACKUPS has turned the daily backups off.")
    now = time.time()
    daily = backup.DailyBackups(folder.absolute(), contents.secret if contents else None)
    if not (newest := daily.newest(now)):
        nearest = next(
            path for path in (daily.folder, *daily.folder.parents) if os.access(path, os.F_OK)
        )
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            text = f"Cannot write in {daily.folder}. Mend that, or change WORDNIGHT_BACKUPS."
            return Finding("FAIL", "backups", text)
        return Finding("ok", "backups", f"None yet. The bot makes one a day in {daily.folder}.")
    hours, minutes = divmod(int(max(0, now - newest.made_at)) // 60, 60)
    text = f"The newest is {hours} h {minutes} min old: {newest.path}"
    if not contents:
        return Finding("warn", "backups", f"{text}. Give it to `wordnight restore`.")
    if now - newest.made_at > 2 * DAY:
        return Finding("warn", "backups", f"{text}. If the bot is running, its log says why.")
    return Finding("ok", "backups", text)


async def check_port(
    address: Address, setting: str, probe: Callable[[Address], Awaitable[Finding | None]]
) -> Finding:
    """Either the bot answers there, or the port must be free for it."""
    try:
        server = await asyncio.get_running_loop().create_server(asyncio.Protocol, *address)
    except (OSError, UnicodeError) as error:
        in_use = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        health = await probe(address) if in_use else None
        return health or Finding("FAIL", "port", cannot_listen(address, error, setting))
    server.close()
    return Finding("ok", "port", f"{address} is free, so the bot is not running there yet.")


async def _health(address: Address) -> Finding | None:
    status, page = await asyncio.to_thread(read_health, address)
    if (status, page) == (200, "ok\n"):
        return Finding("ok", "port", f"The bot is running on {address}, and is healthy.")
    if status == 503 and page.partition(":")[0] in get_args(Part):
        faults = "; ".join(page.splitlines())
        return Finding("FAIL", "port", f"The bot is stuck ({faults}). Its log gives the cause.")
    return None


async def _app_health(url: str, address: Address) -> Finding | None:
    if await _socket_fault(f"http://{address.from_here}/"):
        return None
    if fault := await _socket_fault(url):
        cure = f"Its proxy needs a valid certificate, and must pass WebSockets on to {address}."
        return Finding("FAIL", "app", f"{url} does not lead to the bot ({fault}). {cure}")
    return Finding("ok", "app", f"It answers at {url}")


async def _socket_fault(url: str) -> str:
    """Empty if the app's WebSocket is there, which is known by how it refuses an empty request."""
    try:
        async with asyncio.timeout(5), aiohttp.ClientSession() as http:
            socket = await http.ws_connect(f"{url}socket")
            await socket.send_json({})
            answer = await socket.receive()
    except (aiohttp.ClientError, OSError) as error:
        return str(error) or "no answer"
    return "" if answer.data == aiohttp.WSCloseCode.POLICY_VIOLATION else "another program answers"


def check_profile(me: Json) -> Iterator[Finding]:
    yield Finding("ok", "token", f"It belongs to @{me['username']}.")
    if not me.get("can_join_groups", True):
        text = "Nobody can add the bot to a group. Send /setjoingroups to @BotFather: Enable."
        yield Finding("warn", "groups", text)
    if me.get("has_topics_enabled"):
        yield Finding(
            "warn",
            "topics",
            "Threaded Mode is on, so in private chats each guess may open a topic of its own, "
            "away from its game. Turn it off in @BotFather, under Bot Settings.",
        )
    if me.get("can_read_all_group_messages"):
        yield Finding("ok", "privacy", "Privacy mode is off, so plain words in groups are moves.")
    else:
        yield Finding(
            "warn",
            "privacy",
            "Privacy mode is on, so in groups only replies to the bot and "
            f"/g@{me['username']} are sure to arrive. Send /setprivacy to @BotFather and choose "
            "Disable, then remove the bot from its groups and add it again.",
        )


def check_webhook(info: Json, wanted: str) -> Finding:
    url, pending = info.get("url", ""), info.get("pending_update_count", 0)
    waiting = f"Updates waiting at Telegram: {pending:,}."
    if url and url != wanted:
        # The host alone: other programs put the token in the path.
        return Finding(
            "warn",
            "webhook",
            f"Telegram delivers to a webhook at {urlsplit(url).hostname} that is not in the "
            "settings. Stop any other program with this token; `wordnight run` then takes over.",
        )
    if not wanted:
        return Finding("ok", "webhook", f"None is set, so the bot polls. {waiting}")
    if not url:
        return Finding("warn", "webhook", "It is not set yet. `wordnight run` sets it.")
    recent = time.time() - info.get("last_error_date", 0) < RECENT
    if pending and recent and (error := info.get("last_error_message")):
        return Finding(
            "FAIL",
            "webhook",
            f"Telegram cannot deliver ({error}). {waiting} Check that the bot is running, and "
            "that your proxy has a valid certificate and passes the path to WORDNIGHT_LISTEN.",
        )
    return Finding("ok", "webhook", f"Telegram delivers to {urlsplit(url).hostname}. {waiting}")


async def check_channels(
    api: Api, me: int, subscribed: list[Subscription]
) -> AsyncIterator[Finding]:
    titles = {each.chat_id: each.printable_title for each in subscribed if each.kind == "channel"}
    if not titles:
        yield Finding("ok", "channels", "No channel has a subscription.")
    for chat, title in titles.items():
        name = f"{title} ({chat})".strip()
        cure = "Make the bot an admin there, with the right to post messages."
        try:
            member = await api.member(chat, me)
        except Unanswered as error:
            yield Finding("FAIL", "channel", f"{name}: {error}. {cure}")
            continue
        if member.get("can_post_messages"):
            yield Finding("ok", "channel", f"{name}: the bot may post.")
        else:
            yield Finding("FAIL", "channel", f"{name}: the bot may not post. {cure}")


async def check_chat(api: Api, chat: int | str) -> AsyncIterator[Finding]:
    async for act, failure, answer in Trial(api, chat).run():
        if not failure:
            yield Finding("ok", act, _DONE[act])
        elif act in _HARMLESS:
            yield Finding("warn", act, f"Telegram says: {answer}. {_HARMLESS[act]}")
        else:
            cure = _CURES.get(failure, "Games in this chat will meet the same refusal.")
            yield Finding("FAIL", act, f"Telegram says: {answer}. {cure}")
        if failure and act == "board":
            yield Finding("skip", "chat", "The picture, edit, reaction and deletion need a board.")
