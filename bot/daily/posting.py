"""Sends each subscription's post, keeps its counts fresh, and pauses it where the bot is barred."""

import zlib
from dataclasses import replace

from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Scene
from bot.daily import days, pack_choice, post, puzzles, reminders, schedule, week, wording
from bot.daily.notes import ANSWER_OUT, PLAYED, POST_DUE, RECOUNT, TROUBLE, About, PostDue, Trouble
from bot.events import JOINED, UNREACHABLE, Joined, Place, Unreachable
from bot.locales.speaker import N_, lines
from bot.messages import Message, Mode
from bot.store import daily_marks, daily_members, daily_posts, daily_puzzles, subscriptions, timers
from bot.store.daily import Edition
from bot.store.daily_posts import Post
from bot.store.subscriptions import Subscription

routes = Routes()
routes.include(pack_choice.routes)
routes.include(reminders.routes)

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
    subscription = schedule.corrected(scene.db, subscription, scene.now)
    scene.write(*schedule.starting(scene.db, subscription, scene.now))
    _await_next(scene, subscription)


@routes.note(POST_DUE)
async def publish(scene: Scene, note: PostDue) -> None:
    """The post, the record of it and the next timer commit together: one post a day."""
    subscription = subscriptions.find(scene.db, note.token)
    if not subscription or subscription.state != "active":
        return
    if schedule.corrected(scene.db, subscription, scene.now) != subscription:
        await activate(scene, subscription)
        return
    if (day := schedule.day_to_post(subscription, note.day, scene.now)) is not None:
        edition = puzzles.next_edition(scene.db, subscription, day)
        if edition.owner:
            await puzzles.own_puzzle(scene.world, subscription, edition)
        else:
            await puzzles.puzzle_of(scene.world, edition)
        subscription = replace(subscription, last_day=day, previous_day=subscription.last_day)
        await _send(scene, subscription, Post(subscription.token, day, edition, scene.now))
    _await_next(scene, subscription)


@routes.fallback(POST_DUE)
async def try_again_later(scene: Scene, note: PostDue) -> None:
    """A post that fails must not take all later posts with it."""
    if subscription := subscriptions.find(scene.db, note.token):
        key = schedule.timer_key(subscription)
        scene.schedule(key, scene.now + RETRY_SECONDS, POST_DUE, token=note.token, day=note.day)


async def _send(scene: Scene, subscription: Subscription, new: Post) -> None:
    new = await post.with_chart(scene, subscription, new)
    message = await post.compose(scene, subscription, new, "post")
    scene.write(
        subscriptions.record_post(subscription),
        daily_posts.save(replace(new, shown=_checksum(message))),
        daily_puzzles.keep_open(new.edition, schedule.lapse_time(subscription, new.day)),
        daily_marks.drop_lapsed(scene.now),
    )
    scene.send(message)
    if earlier := post.earlier_post(scene.db, subscription):
        await _close(scene, earlier)
        scene.write(*schedule.excusing_gap(subscription, earlier, new.day))
        if subscription.weekly and earlier.day < days.monday_of(new.day):
            await week.sum_up(scene, subscription, earlier.day, new)
    if new.edition.owner:
        await pack_choice.warn_if_low(scene, subscription, new.edition)
    await reminders.remind_followers(scene, subscription, new)


async def _close(scene: Scene, earlier: Post) -> None:
    """Its answer is out, so its counts are final, and attempts still open become practice."""
    db, chat = scene.db, scene.place.chat
    turnout = await daily_members.turnout(db, chat, earlier.edition, earlier.day)
    scene.write(daily_posts.save(replace(earlier, turnout=turnout)))
    if turnout.players > turnout.solvers:
        for user in await daily_members.still_playing(db, chat, earlier.edition):
            scene.tell(Place(user), ANSWER_OUT, edition=str(earlier.edition))


def _await_next(scene: Scene, subscription: Subscription) -> None:
    scene.effects.timers.append((schedule.next_timer(subscription, scene.now), "bulk"))


def announce_play(scene: Scene, edition: Edition, through: int = 0) -> None:
    """Tells the posts that count this private chat's player. `through` is a chat just joined."""
    for chat in {*daily_members.chats_of(scene.db, scene.place.chat), through}:
        for each in subscriptions.of_chat(scene.db, chat):
            day = each.last_day
            if day is not None and schedule.post_of(scene.db, each, day).edition == edition:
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
        await _send_again(scene, subscription, subscription.last_day, "amend")


async def _send_again(scene: Scene, subscription: Subscription, day: int, mode: Mode) -> None:
    latest = schedule.post_of(scene.db, subscription, day)
    if latest.chart is None:
        latest = await post.with_chart(scene, subscription, latest)
    message = await post.compose(scene, subscription, latest, mode)
    if mode != "amend" or _checksum(message) != latest.shown:
        scene.write(daily_posts.save(replace(latest, shown=_checksum(message))))
        scene.send(message)


def _checksum(message: Message) -> int:
    return zlib.crc32(message.html.encode())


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
        scene.say(lines(trouble, wording.label(scene._, INSTALLED, subscription)))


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
        await _send_again(scene, subscription, today, "edit")
