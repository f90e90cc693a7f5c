"""When a subscription posts, and what subscribing again changes."""

from dataclasses import replace
from itertools import pairwise

from bot.daily import days
from bot.daily.notes import POST_DUE
from bot.store import daily, daily_posts, daily_puzzles, subscriptions, timers
from bot.store.daily import Edition
from bot.store.daily_posts import Post
from bot.store.database import Database, Write
from bot.store.subscriptions import Subscription
from bot.store.timers import Timer

_OVERRUN = 3600
"""Seconds. A post due at 23:59 may go out after midnight, behind thousands of others, and must
still carry the puzzle of the day that it was due on."""
_LOOK_AGAIN = 3600
"""Seconds between looks at the date, while it may be wrong."""


def next_post(subscription: Subscription, now: float) -> tuple[int, float]:
    """The day and time of the first post not yet sent. If today's is overdue, the time is past."""
    today = days.today(subscription.zone, max(now, subscription.not_before))
    earliest = max(today, subscription.first_day, (subscription.last_day or 0) + 1)
    day = days.first_from(earliest, subscription.weekdays)
    return day, max(posting_time(subscription, day), subscription.not_before)


def posting_time(subscription: Subscription, day: int) -> float:
    return days.moment(day, subscription.zone, subscription.minute)


def day_after(subscription: Subscription, day: int) -> int:
    """The next day with a post."""
    return days.first_from(day + 1, subscription.weekdays)


def lapse_time(subscription: Subscription, day: int) -> float:
    """A post lapses when the next is due. While an active subscription's next post is merely
    late, it lasts to the end of that day."""
    following = day_after(subscription, day)
    if subscription.state == "active":
        return days.moment(following + 1, subscription.zone)
    return posting_time(subscription, following)


def post_of(db: Database, subscription: Subscription, day: int) -> Post:
    """A post from before they were recorded had the puzzle that everyone got."""
    return daily_posts.find(db, subscription.token, day) or Post(
        subscription.token,
        day,
        Edition(subscription.game, subscription.language, day),
        posting_time(subscription, day),
    )


def ranked_post(db: Database, subscription: Subscription, now: float) -> Post | None:
    """The latest post, until it lapses or its answer is given."""
    day = subscription.last_day
    if day is None or now >= lapse_time(subscription, day):
        return None
    post = post_of(db, subscription, day)
    return post if not post.turnout and daily_puzzles.is_open(db, post.edition, now) else None


def excusing_gap(subscription: Subscription, earlier: Post, day: int) -> list[Write]:
    """Up to six days without a post break no streak, even if they were not planned."""
    if not 0 < (gap := day - earlier.day - 1) < 7:
        return []
    days_off = 0 if earlier.edition.owner else gap  # Own puzzles are numbered without gaps.
    until = posting_time(subscription, day_after(subscription, day))
    return [daily.excuse_days(subscription.token, earlier.edition, days_off, until)]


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
    if _has_skipped_days(subscription, now):
        due = min(due, now + _LOOK_AGAIN)
    return Timer(timer_key(subscription), due, note)


def _has_skipped_days(subscription: Subscription, now: float) -> bool:
    """Just before its latest post, or since. The bot was down, or else its clock is ahead."""
    known = (subscription.previous_day, subscription.last_day, days.today(subscription.zone, now))
    steps = pairwise(day for day in known if day is not None)
    return any(day_after(subscription, one) < other for one, other in steps)


def starting(db: Database, subscription: Subscription, now: float) -> list[Write]:
    """Stores it as active. The caller sets its `next_timer`."""
    active = replace(subscription, state="active")
    writes = [subscriptions.save(active), *_undoing_wrong_date(db, active, now)]
    if post := ranked_post(db, active, now):
        writes.append(daily_puzzles.keep_open(post.edition, lapse_time(active, post.day)))
    if active.kind == "private":
        # A reminder's later evening must not make a streak look broken in the meantime.
        played = daily.latest_day(db, active.chat_id, active.game, days.newest(now))
        until = days.moment(played + 2, active.zone)
        writes.append(daily.prolong_streak(active.chat_id, active.game, played, until))
    return writes


def corrected(db: Database, subscription: Subscription, now: float) -> Subscription:
    """Without the posts that it made while the clock was days ahead.

    Those lie in the future, after a gap. Where no day is missing, it is the clock that is behind.
    """
    newest = days.newest(now)
    if subscription.first_day > newest + 1 or subscription.not_before > days.moment(
        newest + 3, "UTC"
    ):
        subscription = replace(subscription, first_day=0, not_before=0)
    if subscription.last_day is None or subscription.last_day <= newest:
        return subscription
    posted = daily_posts.days_posted(db, subscription.token)
    real = [day for day in posted if day <= newest]
    if real and day_after(subscription, real[-1]) in posted:
        return subscription
    previous, last = [None, None, *real][-2:]
    return replace(subscription, last_day=last, previous_day=previous, missed_day=None)


def _undoing_wrong_date(db: Database, subscription: Subscription, now: float) -> list[Write]:
    stored = subscriptions.find(db, subscription.token)
    if not stored or (right := corrected(db, stored, now)).last_day == stored.last_day:
        return []
    forgetting = daily_posts.forget_after(right.token, right.last_day or 0)
    return [subscriptions.record_post(right), forgetting]


def ending(subscription: Subscription) -> list[Write]:
    return [
        subscriptions.save(replace(subscription, state="ended")),
        timers.cancel(subscription.chat_id, timer_key(subscription)),
    ]


def renewed(db: Database, wanted: Subscription, now: float) -> Subscription:
    """`wanted` with the history of the subscription that it replaces, so no day is posted twice."""
    if not (old := subscriptions.find(db, wanted.token) or subscriptions.find_like(db, wanted)):
        return wanted
    old = corrected(db, old, now)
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
        first_day=max(wanted.first_day, old.first_day),
    )
