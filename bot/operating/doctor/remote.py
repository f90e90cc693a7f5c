"""Checks of what Telegram says about the bot, its webhook and its channels."""

import time
from collections.abc import AsyncIterator, Iterator
from urllib.parse import urlsplit

from bot.chat.world import Unanswered
from bot.operating.doctor.finding import Finding
from bot.store.subscriptions import Subscription
from bot.telegram.api import Api, Json

RECENT = 600
"""Seconds. Telegram shows a webhook's last error long after it has passed."""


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
            "Privacy mode is on, so in groups only replies and /g are moves. Send /setprivacy to "
            "@BotFather and choose Disable, then remove the bot from its groups and add it again.",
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
