"""When a subscription is due, and how it is started, changed and stopped.

A day is the number of its puzzle, so it is the same date in every time zone.
"""

from dataclasses import replace
from datetime import date, datetime, time
from itertools import pairwise

from bot.chat.scene import Scene
from bot.chat.times import local_time, zone_rules
from bot.schedules.signals import CHANGED, NIGHT_DUE, NIGHT_NEAR, POST_DUE, WINNERS_DUE
from bot.store import daily, daily_puzzles, subscriptions, timers
from bot.store.daily_puzzles import Edition, Post
from bot.store.database import Database, Write
from bot.store.subscriptions import NIGHT, State, Subscription
from bot.store.timers import Timer

_DAY_ZERO = date(2024, 12, 31).toordinal()
"""Posted links and stored puzzles count from here, so it never changes."""
_OVERRUN = 3600
"""Seconds. A post due at 23:59 may go out after midnight, behind thousands of others, and must
still carry the puzzle of the day that it was due on."""
_LOOK_AGAIN = 3600
"""Seconds between looks at the date, while it may be wrong."""
NIGHT_NOTICE = 900


def date_of(day: int) -> date:
    return date.fromordinal(_DAY_ZERO + day)


def today(zone: str, now: float) -> int:
    return local_time(zone, now).toordinal() - _DAY_ZERO


def moment(day: int, zone: str, minute: int = 0) -> float:
    """A time that the clocks skip comes an hour later; one that they repeat, the first time."""
    return datetime.combine(date_of(day), time(*divmod(minute, 60)), zone_rules(zone)).timestamp()


def newest_day(now: float) -> int:
    """No later day has begun anywhere."""
    return today("UTC+14:00", now)


def monday_of(day: int) -> int:
    return day - date_of(day).weekday()


def time_on(plan: Subscription, day: int) -> float:
    return moment(day, plan.zone, plan.minute)


def day_after(plan: Subscription, day: int) -> int:
    """The next of its chosen days."""
    return next(
        later for later in range(day + 1, day + 8) if plan.weekdays >> date_of(later).weekday() & 1
    )


def next_turn(plan: Subscription, now: float) -> tuple[int, float]:
    """The day and time at which it is due next. If today's puzzle is overdue, the time is past."""
    day = today(plan.zone, max(now, plan.not_before))
    day = day_after(plan, max(day - 1, plan.first_day - 1, plan.last_day or 0))
    if not plan.is_puzzle and time_on(plan, day) <= now:
        day = day_after(plan, day)
    return day, max(time_on(plan, day), plan.not_before)


def latest_turn(plan: Subscription, now: float) -> float:
    """Of what is weekly."""
    return time_on(plan, next_turn(plan, now)[0] - 7)


def day_to_post(plan: Subscription, planned: int, now: float) -> int | None:
    """Which day's puzzle a timer should post now, or None if it should post nothing.

    The timer was set for the day `planned`. It may be late, or the time may have been changed.
    """
    for when in (now - _OVERRUN, now):
        day, due = next_turn(plan, when)
        if due <= now and (when == now or (day == planned and now - due < _OVERRUN)):
            return day
    return None


def lapse_time(plan: Subscription, day: int) -> float:
    """A post lapses when the next is due or, while that one is merely late, at the day's end."""
    following = day_after(plan, day)
    return moment(following + 1, plan.zone) if plan.state == "active" else time_on(plan, following)


def post_of(db: Database, plan: Subscription, day: int) -> Post:
    """A post from before they were recorded had the puzzle that everyone got."""
    unrecorded = Post(plan.token, day, Edition(plan.game, plan.language, day), time_on(plan, day))
    return daily_puzzles.find_post(db, plan.token, day) or unrecorded


def ranked_post(db: Database, plan: Subscription, now: float) -> Post | None:
    """The latest post, until it lapses or its answer is given."""
    if plan.last_day is None or now >= lapse_time(plan, plan.last_day):
        return None
    post = post_of(db, plan, plan.last_day)
    return post if not post.turnout and daily_puzzles.is_open(db, post.edition, now) else None


def timer_key(plan: Subscription) -> str:
    kind = "daily" if plan.is_puzzle else NIGHT_DUE if plan.game == NIGHT else WINNERS_DUE
    return f"{kind}/{plan.token}"


def next_timers(plan: Subscription, now: float) -> list[Timer]:
    (day, due), key = next_turn(plan, now), timer_key(plan)
    if plan.state != "active":
        return []
    if plan.is_puzzle:
        due = min(due, now + _LOOK_AGAIN) if _has_skipped_days(plan, now) else due
        return [Timer(key, due, POST_DUE.to(plan.place, token=plan.token, day=day))]
    kind = NIGHT_DUE if plan.game == NIGHT else WINNERS_DUE
    found = [Timer(key, due, kind.to(plan.place, token=plan.token, due=due))]
    if plan.game == NIGHT and due - NIGHT_NOTICE > now:
        notice = NIGHT_NEAR.to(plan.place, token=plan.token, due=due)
        found.append(Timer(f"{NIGHT_NEAR}/{plan.token}", due - NIGHT_NOTICE, notice))
    return found


def await_next(scene: Scene, plan: Subscription) -> None:
    scene.effects.timers += [(timer, "bulk") for timer in next_timers(plan, scene.now)]


def save(scene: Scene, plan: Subscription) -> None:
    """From any chat, in one transaction with the screen that shows it as saved."""
    scene.write(*saving(scene.db, plan, scene.now))
    await_next(scene, plan)
    if plan.is_puzzle:
        scene.tell(plan.place, CHANGED, token=plan.token)


def saving(db: Database, plan: Subscription, now: float) -> list[Write]:
    """Of one that is `renewed`. The caller sets its `next_timers`."""
    writes = [subscriptions.save(plan)]
    stored = subscriptions.find(db, plan.token)
    if stored and stored.last_day != plan.last_day:  # Its last posts had a wrong date.
        writes += [
            subscriptions.update(plan, last_day=plan.last_day, previous_day=plan.previous_day),
            daily_puzzles.forget_posts_after(plan.token, plan.last_day or 0),
        ]
    if post := ranked_post(db, plan, now):
        writes.append(daily_puzzles.keep_open(post.edition, lapse_time(plan, post.day)))
    if plan.kind == "private":
        # A reminder's later evening must not make a streak look broken in the meantime.
        played = daily.latest_day(db, plan.chat_id, plan.game, newest_day(now))
        until = moment(played + 2, plan.zone)
        writes.append(daily.prolong_streak(plan.chat_id, plan.game, played, until))
    return writes


def stopping(plan: Subscription, state: State) -> list[Write]:
    return [subscriptions.update(plan, state=state), timers.cancel(plan.chat_id, timer_key(plan))]


def renewed(db: Database, wanted: Subscription, now: float) -> Subscription:
    """`wanted` with the history of what it replaces, so that no day is posted twice."""
    old, like = subscriptions.find(db, wanted.token), subscriptions.find_like(db, wanted)
    if wanted.is_puzzle and (not old or old.state != wanted.state):
        wanted = replace(wanted, not_before=max(wanted.not_before, now))
    if like and like.last_day and like.token != wanted.token:
        wanted = replace(wanted, first_day=max(wanted.first_day, like.last_day + 1))
    if old:
        wanted = replace(wanted, last_day=old.last_day, previous_day=old.previous_day)
    wanted = corrected(db, wanted, now)
    if old and old.zone != wanted.zone and wanted.last_day is not None:
        next_day_there = moment(wanted.last_day + 1, old.zone)
        wanted = replace(wanted, not_before=max(wanted.not_before, next_day_there))
    return wanted


def corrected(db: Database, plan: Subscription, now: float) -> Subscription:
    """Without the posts that it made while the clock was days ahead.

    Those lie in the future, after a gap. Where no day is missing, it is the clock that is behind.
    """
    newest = newest_day(now)
    if plan.first_day > newest + 1 or plan.not_before > moment(newest + 3, "UTC"):
        plan = replace(plan, first_day=0, not_before=0)
    if plan.last_day is None or plan.last_day <= newest:
        return plan
    posted = daily_puzzles.days_posted(db, plan.token)
    real = [day for day in posted if day <= newest]
    if real and day_after(plan, real[-1]) in posted:
        return plan
    previous, last = [None, None, *real][-2:]
    return replace(plan, last_day=last, previous_day=previous, missed_day=None)


def _has_skipped_days(plan: Subscription, now: float) -> bool:
    """Just before its latest post, or since. The bot was down, or else its clock is ahead."""
    known = (plan.previous_day, plan.last_day, today(plan.zone, now))
    steps = pairwise(day for day in known if day is not None)
    return any(day_after(plan, one) < other for one, other in steps)
