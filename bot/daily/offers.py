"""Which puzzle a player is offered, and whether it counts.

A puzzle counts while it is the newest in the place that the player comes from: a chat's latest
post, or their own day for /daily. Each number counts once, so no time zone has more of them.
"""

from dataclasses import dataclass

from bot.daily import days, schedule
from bot.store import daily, daily_marks, daily_members, daily_posts, subscriptions
from bot.store.daily import Edition, WhyPractice
from bot.store.daily_posts import Post
from bot.store.database import Database
from bot.store.subscriptions import Subscription


@dataclass(frozen=True, slots=True)
class Offer:
    """A puzzle, as one post or command presents it."""

    edition: Edition
    zone: str
    streak_until: float
    ranked: bool = True
    chat: int = 0
    """The group or channel that the player came from."""
    source: str = ""
    """The token of the subscription there, if they came through its post."""
    day: int = 0
    """The date's number, of the latest post there."""
    days_off: int = 0


def reminder_of(db: Database, user: int, game: str) -> Subscription | None:
    """That for this game, or else any."""
    return min(subscriptions.of_chat(db, user), key=lambda each: each.game != game, default=None)


def own_zone(db: Database, user: int, game: str) -> str:
    """That of the player's reminder, or else that of the last puzzle they played."""
    reminder = reminder_of(db, user, game)
    return reminder.zone if reminder else daily.last_zone(db, user) or days.USUAL_ZONE


def own_day(db: Database, user: int, game: str, now: float) -> int:
    """The day that /daily opens. It never goes back, whatever zone the player moves to."""
    reminder, newest = reminder_of(db, user, game), days.newest(now)
    return max(
        days.today(own_zone(db, user, game), now),
        daily.latest_day(db, user, game, newest),
        reminder.first_day if reminder and reminder.first_day <= newest else 0,
    )


def of_today(db: Database, user: int, game: str, language: str, now: float, chat: int = 0) -> Offer:
    day, zone = own_day(db, user, game, now), own_zone(db, user, game)
    edition = Edition(game, language, day)
    reminder = reminder_of(db, user, game)
    days_off = schedule.day_after(reminder, day) - day - 1 if reminder else 0
    until = days.moment(day + days_off + 2, zone)
    return Offer(edition, zone, until, chat=chat, day=day, days_off=days_off)


def of_post(db: Database, source: Subscription, post: Post, now: float) -> Offer:
    following = schedule.day_after(source, post.day)
    is_public = source.kind != "private"
    return Offer(
        post.edition,
        source.zone,
        streak_until=schedule.posting_time(source, schedule.day_after(source, following)),
        ranked=post == schedule.ranked_post(db, source, now),
        chat=source.chat_id if is_public else 0,
        source=source.token if is_public else "",
        day=source.last_day or 0,
        days_off=0 if post.edition.owner else following - post.day - 1,
    )


def of_number(db: Database, user: int, edition: Edition, now: float) -> Offer | None:
    """One of everyone's puzzles, asked for by its number. None if it isn't out for this player.

    It is practice unless it is today's, or still the latest post in one of the player's chats.
    """
    today = of_today(db, user, edition.game, edition.language, now)
    if edition == today.edition:
        return today
    for chat in (user, *daily_members.chats_of(db, user)):
        for each in subscriptions.of_chat(db, chat):
            if (post := schedule.ranked_post(db, each, now)) and post.edition == edition:
                return of_post(db, each, post, now)
    return Offer(edition, today.zone, 0, ranked=False) if edition.day < today.day else None


def spoiled_by(db: Database, user: int, offer: Offer) -> WhyPractice:
    """Why a puzzle that would count does not for this player; "" if it does."""
    if daily_marks.has_seen(db, user, offer.edition):
        return "seen"
    if source := subscriptions.find(db, offer.source):
        # Anyone can set up a chat in a late zone, to be offered a puzzle whose answer they read.
        chats = daily_members.chats_of(db, user) if source.user_id == user else []
    else:
        chats = [offer.chat]
    is_known = any(daily_posts.answered_at(db, chat, offer.edition) for chat in chats)
    return "answer_known" if is_known else ""
