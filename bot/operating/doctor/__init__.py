"""The checks of `wordnight doctor`. They change nothing that lasts, and never ask for updates."""

from collections.abc import AsyncIterator

from bot.chat.world import Unanswered
from bot.errors import UsageError
from bot.operating.doctor import machine, remote
from bot.operating.doctor.chat import check_chat
from bot.operating.doctor.finding import Finding
from bot.settings import ENV_FILE, Settings, load_settings
from bot.store import schema, subscriptions
from bot.store.database import open_database
from bot.store.subscriptions import Subscription
from bot.telegram.api import Obstructed, connect
from bot.telegram.proxy import choose_proxy


async def examine(chat: int | str | None = None) -> AsyncIterator[Finding]:
    """A setting that cannot be read ends the examination, as it would stop the bot."""
    settings = load_settings()
    for finding in machine.check_settings(settings, ENV_FILE):
        yield finding
    finding, version = machine.check_database(settings.database)
    yield finding
    for finding in machine.check_disk(settings.database):
        yield finding
    if settings.address:
        yield await machine.check_port(settings.address)
    subscribed = None
    if version == max(schema.migrations()):
        async with open_database(settings.database) as db:
            subscribed = await subscriptions.everywhere(db)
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
        for finding in remote.check_profile(me):
            yield finding
        yield remote.check_webhook(await api.webhook_info(), settings.webhook_url)
        if subscribed is None:
            yield Finding("skip", "channels", "They are checked once the database is in use.")
        else:
            async for finding in remote.check_channels(api, me["id"], subscribed):
                yield finding
        if chat:
            async for finding in check_chat(api, chat):
                yield finding
