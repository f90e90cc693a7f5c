"""Sends each subscription's post, keeps its counts fresh, and pauses it where the bot is barred."""

import logging
from dataclasses import replace

from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.daily import days, post, schedule, wording
from bot.daily.notes import (
    PLAYED,
    POST_DUE,
    RECOUNT,
    TROUBLE,
    About,
    PostDue,
    Trouble,
)
from bot.daily.puzzles import puzzle_of
from bot.events import JOINED, UNREACHABLE, Joined, Place, Unreachable
from bot.locales.speaker import N_, lines
from bot.store import daily, subscriptions, timers
from bot.store.daily import Edition
from bot.store.subscriptions import Subscription

log = logging.getLogger(__name__)
routes = Routes()

RECOUNT_SECONDS = 60
RETRY_SECONDS = 300
_TROUBLES = {
    "gone": N_("⏸ I was removed from {chat}, so its daily puzzle is paused. Add me to resume it."),
    "muted": N_("⚠️ I may not post in {chat}. Give me that right, or it will miss its puzzles."),
    "topic_closed": N_("⚠️ The daily puzzle’s topic in {chat} is closed. Please reopen it."),
    "topic_gone": N_("⏹ The daily puzzle’s topic in {chat} was deleted, so I’ve stopped posting."),
}


async def activate(scene: Scene, subscription: Subscription) -> None:
    if stored := subscriptions.find(scene.db, subscription.token):
        await _send_missed_post(scene, stored)
    scene.write(subscriptions.save(replace(subscription, state="active")))
    _await_next(scene, subscription)


@routes.note(POST_DUE)
async def publish(scene: Scene, note: PostDue) -> None:
    """The post, the record of it and the next timer commit together: one post a day."""
    subscription = subscriptions.find(scene.db, note.token)
    if not subscription or subscription.state != "active":
        return
    if (day := schedule.day_to_post(subscription, note.day, scene.now)) is not None:
        try:
            await puzzle_of(scene.world, Edition(subscription.game, subscription.language, day))
        except Exception:  # Set aside, this event would take all later posts with it.
            log.exception("No %s puzzle could be drawn. Trying again later.", subscription.game)
            key = schedule.timer_key(subscription)
            scene.schedule(key, scene.now + RETRY_SECONDS, POST_DUE, token=note.token, day=note.day)
            return
        subscription = replace(subscription, last_day=day, previous_day=subscription.last_day)
        scene.write(subscriptions.record_post(subscription))
        scene.send(await post.compose(scene.world, subscription, day, "post"))
    _await_next(scene, subscription)


def _await_next(scene: Scene, subscription: Subscription) -> None:
    scene.effects.timers.append((schedule.next_timer(subscription, scene.now), "bulk"))


def announce_play(scene: Scene, edition: Edition, through: int = 0) -> None:
    """Tells the posts that count this private chat's player. `through` is a chat just joined."""
    for chat in {*daily.chats_of(scene.db, scene.place.chat), through}:
        for each in subscriptions.of_chat(scene.db, chat):
            if (each.game, each.language, each.last_day) == edition:
                scene.tell(each.place, PLAYED, token=each.token)


@routes.note(PLAYED)
async def plan_recount(scene: Scene, note: About) -> None:
    key = f"recount/{note.token}"
    if timers.due_time(scene.db, scene.place.chat, key) is None:
        scene.schedule(key, scene.now + RECOUNT_SECONDS, RECOUNT, token=note.token)


@routes.note(RECOUNT)
async def recount(scene: Scene, note: About) -> None:
    subscription = subscriptions.find(scene.db, note.token)
    if subscription and subscription.state == "active" and subscription.last_day is not None:
        scene.send(await post.compose(scene.world, subscription, subscription.last_day, "amend"))


@routes.note(UNREACHABLE)
async def pause_or_warn(scene: Scene, note: Unreachable) -> None:
    """Telegram need not say when a muted chat or closed topic reopens, so those go on trying."""
    reason = note.reason
    for each in subscriptions.of_chat(scene.db, scene.place.chat):
        if each.state != "active" or (reason.startswith("topic") and each.place != scene.place):
            continue
        today = days.today(each.zone, scene.now)
        if reason == "topic_gone":
            scene.write(*schedule.ending(each))
        elif reason == "gone":
            scene.write(subscriptions.save(replace(each, state="paused", missed_day=today)))
        else:
            scene.write(subscriptions.save(replace(each, missed_day=today)))
            if each.missed_day is not None and each.missed_day >= today - 1:
                continue
        if each.user_id > 0 and not scene.private:
            scene.tell(Place(each.user_id), TROUBLE, token=each.token, reason=reason)


@routes.note(TROUBLE)
async def warn_subscriber(scene: Scene, note: Trouble) -> None:
    if subscription := subscriptions.find(scene.db, note.token):
        trouble = scene._(_TROUBLES[note.reason], chat=subscription.name)
        scene.say(lines(trouble, wording.label(scene._, scene.world.routes, subscription)))


@routes.note(JOINED)
async def resume(scene: Scene, _note: Joined) -> None:
    for each in subscriptions.of_chat(scene.db, scene.place.chat):
        if each.state == "paused":
            await activate(scene, each)
        else:
            await _send_missed_post(scene, each)


async def _send_missed_post(scene: Scene, subscription: Subscription) -> None:
    """A post that Telegram turned away earlier today goes out after all."""
    today = days.today(subscription.zone, scene.now)
    was_missed = subscription.last_day == subscription.missed_day == today
    if was_missed and not post.is_out(scene.world, subscription, today):
        scene.send(await post.compose(scene.world, subscription, today, "edit"))
