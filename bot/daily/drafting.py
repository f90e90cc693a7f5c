"""Makes a subscription out of a wish, for /subscribe and the command line alike."""

from dataclasses import replace
from random import Random

from bot.chat.routes import Routes
from bot.daily import days, offers, pack_choice, schedule
from bot.daily.pack_choice import Chosen
from bot.daily.target import Target
from bot.daily.wishes import Wish
from bot.locales.speaker import Speaker
from bot.store import chats, daily, subscriptions
from bot.store.database import Database
from bot.store.subscriptions import Subscription


def with_pack(
    db: Database, _: Speaker, wish: Wish, target: Target, subscriber: int
) -> tuple[Wish, Chosen | None]:
    """Finds the pack that a wish names. A chat's own pack settles the language."""
    if not wish.pack:
        return wish, None
    chosen = pack_choice.find(db, _, target.place.chat, subscriber, wish.pack)
    if stored := chosen.stored:
        wish = replace(wish, pack=f"#{stored.id}", language=wish.language or stored.language)
    return wish, chosen


def draft(
    db: Database,
    routes: Routes,
    _: Speaker,
    wish: Wish,
    target: Target,
    *,
    subscriber: int,
    language: str,
    random: Random,
    now: float,
) -> tuple[Subscription, Chosen | None] | None:
    """None while the wish lacks a game, a time or a zone. What it doesn't name stays as it was."""
    wish, chosen = with_pack(db, _, wish, target, subscriber)
    if not (wish.game and wish.zone) or wish.minute is None:
        return None
    new = Subscription(
        token=f"{random.getrandbits(64):016x}",
        chat_id=target.place.chat,
        topic=target.place.topic,
        kind=target.kind,
        title=target.title,
        user_id=subscriber,
        game=wish.game,
        language=wish.language or _usual_language(db, target, wish.game) or language,
        minute=wish.minute,
        zone=wish.zone,
        link_in_caption=target.has_comments,
    )
    old = subscriptions.find_like(db, new) or new
    wanted = replace(
        old,
        kind=new.kind,
        title=new.title,
        username=target.username or old.username,
        user_id=subscriber,
        minute=new.minute,
        zone=new.zone,
        state="active",
        missed_day=None,
        weekdays=wish.weekdays or old.weekdays,
        post_language=wish.post_language or old.post_language,
        in_order=wish.in_order or old.in_order,
    )
    if wish.chooses_words:
        pack = chosen.name if chosen else ""
        wanted = replace(
            wanted, pack=pack, in_order=wish.in_order, length=wish.length, hard=wish.hard
        )
        pack_choice.require_playable(db, routes, _, wanted, chosen)
    return settled(db, wanted, now), chosen


def settled(db: Database, wanted: Subscription, now: float) -> Subscription:
    """Keeps a change from repeating a post, or a reminder from bringing back a day that is over."""
    me, game = wanted.chat_id, wanted.game
    if wanted.kind == "private" and daily.latest_day(db, me, game, days.newest(now)):
        wanted = replace(wanted, first_day=offers.own_day(db, me, game, now))
    return schedule.renewed(db, wanted, now)


def _usual_language(db: Database, target: Target, game: str) -> str | None:
    """So that a new time moves the subscription that is there, and adds no second one."""
    chat = chats.find(db, target.place.chat)
    spoken = chat.language if chat and chat.kind != "channel" else None
    found = subscriptions.of_chat(db, target.place.chat)
    used = [each.language for each in found if (each.place, each.game) == (target.place, game)]
    return used[0] if used and spoken not in used else spoken
