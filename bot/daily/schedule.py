"""When a subscription posts, and what subscribing again changes."""

from dataclasses import replace

from bot.daily import days
from bot.events import Note
from bot.store import subscriptions, timers
from bot.store.database import Database, Write
from bot.store.subscriptions import Subscription
from bot.store.timers import Timer

POST_DUE = "daily_due"
_OVERRUN = 3600
"""A post for 23:59 that waits behind thousands of others is still that day's."""


def next_post(subscription: Subscription, now: float) -> tuple[int, float]:
    """Its day and time. Today's is next until it is out, so the time may have passed."""
    day = days.today(subscription.zone, max(now, subscription.not_before))
    if subscription.last_day is not None:
        day = max(day, subscription.last_day + 1)
    return day, max(posting_time(subscription, day), subscription.not_before)


def posting_time(subscription: Subscription, day: int) -> float:
    return days.moment(day, subscription.zone, subscription.minute)


def ranked_day(subscription: Subscription, now: float) -> int | None:
    """The latest post's, until the next replaces it or can no longer come on its own day."""
    if (day := subscription.last_day) is None:
        return None
    is_awaited = subscription.state == "active" and days.today(subscription.zone, now) <= day + 1
    return day if is_awaited or now < posting_time(subscription, day + 1) else None


def day_to_post(subscription: Subscription, planned: int, now: float) -> int | None:
    """For a timer that was set for the day `planned`, and may be late or out of date."""
    for when in (now - _OVERRUN, now):
        day, due = next_post(subscription, when)
        if due <= now and (when == now or (day == planned and now - due < _OVERRUN)):
            return day
    return None


def timer_key(subscription: Subscription) -> str:
    return f"daily/{subscription.token}"


def next_timer(subscription: Subscription, now: float) -> Timer:
    day, due = next_post(subscription, now)
    data = {"token": subscription.token, "day": day}
    return Timer(
        timer_key(subscription), due, Note(place=subscription.place, name=POST_DUE, data=data)
    )


def ending(subscription: Subscription) -> list[Write]:
    return [
        subscriptions.save(replace(subscription, state="ended")),
        timers.cancel(subscription.chat_id, timer_key(subscription)),
    ]


def renewed(db: Database, wanted: Subscription) -> Subscription:
    """`wanted`, remembering what its place has already been sent of this game and language."""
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
