"""`wordnight daily`: subscriptions, from the command line."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from random import SystemRandom

import click

from bot import features
from bot.chat.buttons import whole_number
from bot.chat.routes import INSTALLED
from bot.chat.scene import Refusal
from bot.chat.world import Unanswered
from bot.core.clock import Clock
from bot.daily import days, schedule, wording
from bot.daily.drafting import draft
from bot.daily.puzzles import daily_games
from bot.daily.request import Wish, read_wish
from bot.daily.target import Target, find_chat, require_right_to_post
from bot.errors import UsageError
from bot.events import Place
from bot.locales.speaker import SOURCE_LANGUAGE, speaker
from bot.messages import plain_text
from bot.settings import Settings, load_settings
from bot.store import chats, subscriptions, timers
from bot.store.database import Database, open_database
from bot.store.subscriptions import Subscription
from bot.telegram.api import Api, connect, identity

_ = speaker(SOURCE_LANGUAGE)
_IDS_ARE_NEGATIVE = {"ignore_unknown_options": True}


@click.group("daily")
def command() -> None:
    """List, add or remove daily puzzles. Safe while the bot runs."""


@command.command("list")
def list_all() -> None:
    """Print each subscription, with its next post in its own time zone."""

    async def show(db: Database, settings: Settings) -> None:
        found = await subscriptions.everywhere(db)
        for subscription in found:
            click.echo(_describe(subscription))
        if not found:
            click.echo("No subscriptions. `wordnight daily add` makes one.", err=True)

    _run(show)


@command.command(context_settings=_IDS_ARE_NEGATIVE)
@click.argument("chat")
@click.argument("words", nargs=-1, metavar="GAME HH:MM ZONE [LANGUAGE] [OPTION]...")
@click.option("--topic", type=click.IntRange(0, 2**31), default=0, help="A forum topic's id.")
def add(chat: str, words: tuple[str, ...], topic: int) -> None:
    """Subscribe CHAT, an @name or an id: daily add @mychannel wordle 09:00 Berlin de.

    The options are those of /subscribe: animals, food, easy or pack=NAME; ordered; letters=6; hard;
    weekdays, or days such as monday; post=LANGUAGE.
    """

    async def subscribe(db: Database, settings: Settings) -> None:
        wish, target = _read(words), await _find(db, settings, chat)
        target = replace(target, place=Place(target.place.chat, topic))
        drafted = draft(
            *(db, INSTALLED, _, wish, target),
            subscriber=0,
            language=settings.language,
            random=SystemRandom(),
            now=_now(),
        )
        if not drafted:
            lacking = "game" if not wish.game else "time" if wish.minute is None else "time zone"
            raise UsageError(f"Name the {lacking} too, as in: {chat} wordle 09:00 Europe/Berlin")
        wanted, now = drafted[0], _now()
        timer = timers.put(schedule.next_timer(wanted, now), "bulk", now)
        await db.commit([*schedule.starting(db, wanted, now), timer])
        click.echo(_describe(wanted))

    _run(subscribe)


@command.command(context_settings=_IDS_ARE_NEGATIVE)
@click.argument("chat")
@click.argument("words", nargs=-1, metavar="[GAME] [LANGUAGE]")
def remove(chat: str, words: tuple[str, ...]) -> None:
    """End CHAT's subscriptions: all of them, or those of one game or language."""

    async def unsubscribe(db: Database, settings: Settings) -> None:
        wish = _read(words)
        chat_id = whole_number(chat) or (await _find(db, settings, chat)).place.chat
        found = [each for each in subscriptions.of_chat(db, chat_id) if wish.covers(each)]
        if not found:
            raise UsageError(f"{chat} has no such subscription. See `wordnight daily list`.")
        await db.commit([write for each in found for write in schedule.ending(each)])
        for each in found:
            click.echo(f"Ended {each.game} ({each.language}) in {chat}.")

    _run(unsubscribe)


def _run(action: Callable[[Database, Settings], Awaitable[None]]) -> None:
    async def run(settings: Settings) -> None:
        async with open_database(settings.database) as db:
            await action(db, settings)

    try:
        asyncio.run(run(load_settings()))
    except Refusal as refusal:
        raise UsageError(plain_text(refusal.reason)) from None


def _now() -> float:
    return click.get_current_context().ensure_object(Clock).now()


def _read(words: tuple[str, ...]) -> Wish:
    features.install()
    return read_wish(" ".join(words), daily_games(INSTALLED), _)


async def _find(db: Database, settings: Settings, name: str) -> Target:
    """Without a token an id is taken on trust, and for a channel's unless it is known."""
    chat = whole_number(name)
    if not chat and not name.startswith("@"):
        raise UsageError(f"{name!r} is no chat. Give an @name, or an id such as -1001234567890.")
    if chat and (chat > 0 or not settings.token):
        known = chats.find(db, chat)
        return Target(
            Place(chat), known.kind if known else "private" if chat > 0 else "channel", ""
        )
    async with connect(settings.require_token(), settings.api_url) as api:
        await _identify(api)
        target = await find_chat(api, name, _)
        await require_right_to_post(api, target, _)
        return target


async def _identify(api: Api) -> None:
    try:
        api.me = identity(await api.profile())
    except Unanswered as error:
        raise UsageError(f"Cannot reach Telegram ({error}). Check WORDNIGHT_API_URL.") from None


def _describe(subscription: Subscription) -> str:
    each = subscription
    due = max(schedule.next_post(each, _now())[1], _now())
    when = f"next {days.local_time(each.zone, due):%Y-%m-%d %H:%M}"
    choices = plain_text(wording.choices(_, each))
    return "  ".join(
        [
            f"{each.chat_id}/{each.topic}" if each.topic else str(each.chat_id),
            *(each.game, each.language, days.clock_time(each.minute), each.zone),
            *([f"({choices})"] if choices else []),
            when if each.state == "active" else each.state,
            each.printable_title,
        ]
    ).rstrip()
