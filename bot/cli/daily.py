"""`wordnight daily`: subscriptions, from the command line."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from random import SystemRandom

import click

from bot import features
from bot.chat.buttons import new_token, whole_number
from bot.chat.scene import Refusal
from bot.chat.times import clock_time, local_time
from bot.chat.world import Unanswered
from bot.cli.files import with_database
from bot.core.clock import Clock
from bot.errors import UsageError
from bot.events import Place
from bot.locales.speaker import SOURCE_LANGUAGE, speaker
from bot.messages import plain_text
from bot.schedules import puzzles, timing, wishes, wording
from bot.schedules.rights import Target, find_chat, require_right_to_post
from bot.settings import load_settings
from bot.store import access, chats, packs, subscriptions, timers
from bot.store.chats import Chat
from bot.store.database import Database
from bot.store.subscriptions import Subscription
from bot.telegram.api import connect, identity

_ = speaker(SOURCE_LANGUAGE)
_IDS_ARE_NEGATIVE = {"ignore_unknown_options": True}


class _Terminal:
    """Stands in for a chat, where options are read."""

    def __init__(self, db: Database) -> None:
        self.db, self._, self.place, self.chat = db, _, Place(0), Chat(0, "private", _.language)


@click.group("daily")
def command() -> None:
    """List, add or remove daily puzzles. Safe while the bot runs."""


@command.command("list")
def list_all() -> None:
    """Print each subscription, with its next post in its own time zone."""

    async def show(db: Database) -> None:
        found = await subscriptions.everywhere(db)
        for plan in found:
            click.echo(_describe(plan))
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

    async def subscribe(db: Database) -> None:
        terminal, now, language = _Terminal(db), _now(), load_settings().language
        choices, target = wishes.read_wish(terminal, " ".join(words))[1], await _find(db, chat)
        target = replace(target, place=Place(target.place.chat, topic))
        choices = wishes.with_pack(terminal, target.place.chat, 0, choices)
        if "options" in choices:
            raise UsageError("A weekly night or winner is set up in its group, with /subscribe.")
        if lacking := [step for step in wishes.lacking(choices) if step != "language"]:
            part = {"game": "game", "minute": "time", "zone": "time zone"}[lacking[0]]
            raise UsageError(f"Name the {part} too, as in: {chat} wordle 09:00 Europe/Berlin")
        token = new_token(SystemRandom())
        plan = wishes.shaped(db, target, choices, token=token, admin=0, language=language)
        pack = packs.usable(db, plan.chat_id).get(plan.pack)
        puzzles.require_playable(db, _, plan, pack)
        plan = wishes.settled(db, plan, now)
        waking = [timers.put(timer, "bulk", now) for timer in timing.next_timers(plan, now)]
        allowing = [access.allow(plan.chat_id)] if plan.chat_id < 0 else []
        await db.commit([*timing.saving(db, plan, now), *waking, *allowing])
        click.echo(_describe(plan))
        if left_out := puzzles.left_out(db, _, plan, pack):
            click.echo(plain_text(left_out), err=True)

    _run(subscribe, create=True)


@command.command(context_settings=_IDS_ARE_NEGATIVE)
@click.argument("chat")
@click.argument("words", nargs=-1, metavar="[GAME] [LANGUAGE]")
def remove(chat: str, words: tuple[str, ...]) -> None:
    """End CHAT's daily puzzles: all, or those of one game or language. Or name night or winners."""

    async def unsubscribe(db: Database) -> None:
        choices = wishes.read_wish(_Terminal(db), " ".join(words))[1]
        read = subscriptions.of_chat if "game" in choices else subscriptions.puzzles_of_chat
        every = read(db, whole_number(chat) or (await _find(db, chat)).place.chat)
        if not (found := [plan for plan in every if wishes.covers(choices, plan)]):
            raise UsageError(f"{chat} has no such subscription. See `wordnight daily list`.")
        await db.commit([write for plan in found for write in timing.stopping(plan, "ended")])
        for plan in found:
            click.echo(f"Ended {plan.game} ({plan.language or 'weekly'}) in {chat}.")

    _run(unsubscribe)


def _run(work: Callable[[Database], Awaitable[None]], create: bool = False) -> None:
    features.install()
    try:
        with_database(work, create)
    except Refusal as refusal:
        raise UsageError(plain_text(refusal.reason).replace("\n", " ")) from None


def _now() -> float:
    return click.get_current_context().ensure_object(Clock).now()


async def _find(db: Database, name: str) -> Target:
    """Without a token an id is taken on trust, and for a channel's unless it is known."""
    chat, settings = whole_number(name), load_settings()
    if not chat and not name.startswith("@"):
        raise UsageError(f"{name!r} is no chat. Give an @name, or an id such as -1001234567890.")
    if chat and (chat > 0 or not settings.token):
        known = chats.find(db, chat) or Chat(chat, "private" if chat > 0 else "channel", "")
        return Target(Place(chat), known.kind, "")
    async with connect(settings.require_token(), settings.api_url) as api:
        try:
            api.me = identity(await api.profile())
        except Unanswered as error:
            raise UsageError(f"Cannot reach Telegram ({error}). Check WORDNIGHT_API_URL.") from None
        target = await find_chat(api, chat or name, _, name)
        await require_right_to_post(api, target, _)
        return target


def _describe(plan: Subscription) -> str:
    due = local_time(plan.zone, max(timing.next_turn(plan, _now())[1], _now()))
    choices = plain_text(wording.choices(_, plan)) if plan.is_puzzle else wording.days(_, plan)
    parts = [
        f"{plan.chat_id}/{plan.topic}" if plan.topic else str(plan.chat_id),
        *(plan.game, plan.language, clock_time(plan.minute), plan.zone),
        choices and f"({choices})",
        f"next {due:%Y-%m-%d %H:%M}" if plan.state == "active" else "paused",
        plan.printable_title,
    ]
    return "  ".join(filter(None, parts))
