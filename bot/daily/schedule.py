"""When a subscription posts, and what subscribing again changes."""

from dataclasses import replace

from bot.daily import days
from bot.daily.notes import (
    POST_DUE,
)
from bot.store import subscriptions, timers
from bot.store.database import Database, Write
from bot.store.subscriptions import Subscription
from bot.store.timers import Timer

_OVERRUN = 3600
"""Seconds. A post due at 23:59 may go out after midnight, behind thousands of others, and must
still carry the puzzle of the day that it was due on."""


def next_post(subscription: Subscription, now: float) -> tuple[int, float]:
    """The day and time of the first post not yet sent. If today's is overdue, the time is past."""
    day = days.today(subscription.zone, max(now, subscription.not_before))
    if subscription.last_day is not None:
        day = max(day, subscription.last_day + 1)
    return day, max(posting_time(subscription, day), subscription.not_before)


def posting_time(subscription: Subscription, day: int) -> float:
    return days.moment(day, subscription.zone, subscription.minute)


def ranked_day(subscription: Subscription, now: float) -> int | None:
    """The day whose post still plays for rank, if there is one.

    That is the latest post. It lapses when the next is due; while an active subscription's next
    post is merely late, it lasts to the end of that day.
    """
    if (day := subscription.last_day) is None:
        return None
    is_awaited = subscription.state == "active" and days.today(subscription.zone, now) <= day + 1
    return day if is_awaited or now < posting_time(subscription, day + 1) else None


def day_to_post(subscription: Subscription, planned: int, now: float) -> int | None:
    """Which day's puzzle a timer should post now, or None if it should post nothing.

    The timer was set for the day `planned`. It may be late, or the time may have been changed.
    """
    for when in (now - _OVERRUN, now):
        day, due = next_post(subscription, when)
        if due <= now and (when == now or (day == planned and now - due < _OVERRUN)):
            return day
    return None


def timer_key(subscription: Subscription) -> str:
    return f"daily/{subscription.token}"


def next_timer(subscription: Subscription, now: float) -> Timer:
    day, due = next_post(subscription, now)
    note = POST_DUE.to(subscription.place, token=subscription.token, day=day)
    return Timer(timer_key(subscription), due, note)


def ending(subscription: Subscription) -> list[Write]:
    return [
        subscriptions.save(replace(subscription, state="ended")),
        timers.cancel(subscription.chat_id, timer_key(subscription)),
    ]


def renewed(db: Database, wanted: Subscription) -> Subscription:
    """`wanted` with the history of the subscription that it replaces, so no day is posted twice."""
    if not (old := subscriptions.find_like(db, wanted)):
        return wanted
    not_before = old.not_before
    if old.zone != wanted.zone and old.last_day is not None:
        not_before = max(not_before, days.moment(old.last_day + 1, old.zone))
    return replace(
        wanted,
        token=old.token,
        title=wanted.title or old.title,
        user_id=wanted.user_id or old.user_id,
        last_day=old.last_day,
        previous_day=old.previous_day,
        not_before=not_before,
    )
