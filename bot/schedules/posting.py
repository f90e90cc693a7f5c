"""Sends each day's post, keeps its counts fresh, and warns an owner whose pack is running out."""

import zlib
from dataclasses import dataclass, replace

from bot.chat.options import BUILT_IN
from bot.chat.puzzle import PuzzleOptions
from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.events import NoteType, Place
from bot.locales.speaker import lines
from bot.messages import Mode
from bot.schedules import posts, puzzles, reminders, reports, rights, signals, timing, wording
from bot.schedules.signals import POST_DUE, RECOUNT, About, OpenPage, PostDue
from bot.store import daily, daily_puzzles, subscriptions, timers
from bot.store.daily_puzzles import Drawn, Edition, Post
from bot.store.subscriptions import Subscription
from bot.store.upkeep import posted_until

routes = Routes()

RECOUNT_SECONDS = 60
RETRY_SECONDS = 300


@dataclass(frozen=True, kw_only=True)
class PackLow(About):
    pack: str
    left: int
    """-1 for a pack that was deleted, or no longer has a word that fits."""


PACK_LOW = NoteType("daily_pack_low", PackLow)


@routes.note(POST_DUE)
async def publish(scene: Scene, note: PostDue) -> None:
    """The post, the record of it and the next timer commit together: one post a day."""
    db, plan = scene.db, subscriptions.find(scene.db, note.token)
    if not plan or plan.state != "active":
        return
    if (right := timing.corrected(db, plan, scene.now)) != plan:
        timing.save(scene, right)
        return
    if (day := timing.day_to_post(plan, note.day, scene.now)) is not None:
        edition = puzzles.next_edition(db, plan, day)
        if edition.owner:
            options = await puzzles.next_options(scene, plan)
            drawn = await puzzles.own_puzzle(scene.world, edition, options)
            await _warn_if_low(scene, plan, edition, drawn, options)
        else:
            await puzzles.everyones_puzzle(scene.world, edition)
        plan = replace(plan, last_day=day, previous_day=plan.last_day)
        await _post(scene, plan, Post(plan.token, day, edition, scene.now))
    timing.await_next(scene, plan)


@routes.fallback(POST_DUE)
async def try_again_later(scene: Scene, note: PostDue) -> None:
    """A post that fails must not take all later posts with it."""
    if plan := subscriptions.find(scene.db, note.token):
        key = timing.timer_key(plan)
        scene.schedule(key, scene.now + RETRY_SECONDS, POST_DUE, token=note.token, day=note.day)


async def _post(scene: Scene, plan: Subscription, new: Post) -> None:
    scene.write(
        subscriptions.update(plan, last_day=plan.last_day, previous_day=plan.previous_day),
        daily_puzzles.keep_open(new.edition, timing.lapse_time(plan, new.day)),
        daily.drop_lapsed_marks(scene.now),
    )
    earlier = posts.earlier_post(scene.db, plan)
    if earlier:
        await _close(scene, plan, earlier, new.day)
    if max(timing.time_on(plan, new.day), plan.not_before) <= posted_until(scene.db):
        # It may have gone out before this database was restored from a backup.
        scene.write(daily_puzzles.save_post(new))
        return
    await _send(scene, plan, new, "post")
    if earlier and plan.weekly and earlier.day < timing.monday_of(new.day):
        await reports.sum_up_week(scene, plan, earlier.day, new)
    await reminders.remind_all(scene, plan)


async def _send(scene: Scene, plan: Subscription, post: Post, mode: Mode) -> None:
    """A recount that changes nothing sends nothing, and nor does a reminder of what is played."""
    if post.chart is None:
        post = await posts.with_chart(scene.db, plan, post)
    message = await posts.compose(scene, plan, post, mode)
    checksum = zlib.crc32(message.html.encode())
    if mode != "amend" or checksum != post.shown:
        scene.write(daily_puzzles.save_post(replace(post, shown=checksum)))
        if not daily.find_attempt(scene.db, plan.chat_id, post.edition):
            scene.send(message)


async def _close(scene: Scene, plan: Subscription, earlier: Post, day: int) -> None:
    """Its answer is out, so its counts are final, and it is practice for all who can read it."""
    db, chat, edition = scene.db, plan.chat_id, earlier.edition
    turnout = await daily.turnout(db, chat, edition, earlier.day)
    scene.write(daily_puzzles.save_post(replace(earlier, turnout=turnout)))
    told = set(await daily.still_playing(db, chat, edition))
    # Whoever set it up may be anonymous, or may have had their data erased since.
    if not plan.user_id and not edition.owner:
        admins = await rights.every_admin(scene.world.telegram, chat)
        for admin in admins:
            scene.write(daily.mark_seen(db, admin, edition))
            told |= {admin} if daily.find_attempt(db, admin, edition) else set()
        if not admins and plan.kind == "group" and daily_puzzles.is_open(db, edition, scene.now):
            # This withholds the answer. It is committed at once, for the post that is made next.
            await db.commit([daily.mark_seen(db, chat, edition)])
    for user in told:
        scene.tell(Place(user), signals.ANSWER_OUT, edition=str(edition))
    if 0 < (gap := day - earlier.day - 1) < 7:  # Days without a post break no streak.
        until = timing.time_on(plan, timing.day_after(plan, day))
        scene.write(daily.excuse_days(plan.token, edition, 0 if edition.owner else gap, until))


@routes.note(signals.CHANGED)
async def follow_change(scene: Scene, note: About) -> None:
    """Sets the timer in the chat's own queue, behind any post that read the old settings.

    A post that Telegram turned away earlier today goes out after all.
    """
    if not (plan := subscriptions.find(scene.db, note.token)) or plan.state != "active":
        return
    timing.await_next(scene, plan)
    today = timing.today(plan.zone, scene.now)
    if plan.last_day == plan.missed_day == today and not posts.message_id(scene.db, plan, today):
        await _send(scene, plan, timing.post_of(scene.db, plan, today), "edit")


@routes.note(signals.PLAYED)
async def plan_recount(scene: Scene, note: About) -> None:
    key = f"recount/{note.token}"
    if timers.due_time(scene.db, scene.place.chat, key) is None:
        scene.schedule(key, scene.now + RECOUNT_SECONDS, RECOUNT, token=note.token)


@routes.note(RECOUNT)
async def recount(scene: Scene, note: About) -> None:
    plan = subscriptions.find(scene.db, note.token)
    if plan and plan.state in ("active", "held") and plan.last_day is not None:
        await _send(scene, plan, timing.post_of(scene.db, plan, plan.last_day), "amend")


async def _warn_if_low(
    scene: Scene, plan: Subscription, edition: Edition, today: Drawn, options: PuzzleOptions
) -> None:
    """Once with a week's posts left, once at the last word, and once if the pack is gone."""
    if not (plan.pack and plan.user_id) or plan.pack in BUILT_IN:
        return
    before = daily_puzzles.find(scene.db, edition._replace(day=edition.day - 1))
    left = -1
    is_due = has_changed = not before or before.options != today.options
    if today.pack:
        earlier = await daily_puzzles.answers(scene.db, edition.game, edition.language)
        was_left = puzzles.puzzles_left(plan, options, earlier)
        left = puzzles.puzzles_left(plan, options, [*earlier, today.answer])
        week = plan.weekdays.bit_count()
        is_due = (left <= week and (has_changed or was_left > week)) or left == 0 < was_left
    if is_due:
        scene.tell(Place(plan.user_id), PACK_LOW, token=plan.token, pack=plan.pack, left=left)


@routes.note(PACK_LOW)
async def tell_owner(scene: Scene, note: PackLow) -> None:
    _, name = scene._, note.pack
    if not (plan := subscriptions.find(scene.db, note.token)):
        return
    if note.left < 0:
        news = _("⚠️ I can’t use the pack “{name}” any more, so I post everyday words.", name=name)
    elif note.left == 0:
        news = _("📦 The pack “{name}” is used up, so its words will come again.", name=name)
    else:
        news = _.plural(
            "📦 The pack “{name}” has {n} puzzle left. Add words, or choose another.",
            "📦 The pack “{name}” has {n} puzzles left. Add words, or choose another.",
            note.left,
            name=name,
        )
    words = OpenPage(note.token, "words").button(_("🔤 Words"))
    scene.say(lines(news, wording.label(_, plan), plan.title), [[words]])
