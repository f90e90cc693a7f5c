"""Phrases that posts, results and set-up share."""

import math

from babel.dates import get_day_names
from markupsafe import Markup

from bot.chat.options import pack_title
from bot.chat.routes import Routes
from bot.chat.zones import local_name
from bot.daily import days, schedule
from bot.locales.speaker import Speaker, bold, joined, lines, minutes_and_seconds
from bot.store.daily import Attempt, Edition
from bot.store.names import shown_name
from bot.store.subscriptions import EVERY_DAY, Subscription
from wordlists.languages import LANGUAGES

MEDALS = ("🥇", "🥈", "🥉")


def heading(_: Speaker, routes: Routes, edition: Edition) -> Markup:
    game = routes.games[edition.game_name]
    title = _("Daily {game} #{number}", game=_(game.title), number=edition.day)
    flag = LANGUAGES[edition.language].flag if edition.language != _.language else None
    return joined(" ", [game.emoji, bold(title), flag])


def duration(_: Speaker, seconds: float) -> Markup:
    hours, minutes = divmod(max(math.ceil(seconds / 60), 1), 60)
    if not hours:
        return _("{minutes} min", minutes=minutes)
    if not minutes:
        return _("{hours} h", hours=hours)
    return _("{hours} h {minutes} min", hours=hours, minutes=minutes)


def score(_: Speaker, attempt: Attempt) -> Markup:
    """Spoils nothing."""
    if not attempt.finished:
        return _("still playing")
    if not attempt.won:
        return _("not solved")
    tries = _.plural("{n} try", "{n} tries", attempt.tries) if attempt.tries else None
    time = (
        minutes_and_seconds(attempt.seconds)
        if attempt.seconds < 3600
        else duration(_, attempt.seconds)
    )
    return joined(" ", [joined(" · ", [tries, time]), "💡" * attempt.hinted])


def badge(attempt: Attempt) -> str:
    return "✅" if attempt.won else "❌" if attempt.finished else "⏳"


def ranking(_: Speaker, attempts: list[Attempt]) -> Markup:
    """Of attempts that come best first."""
    rows = []
    for place, attempt in enumerate(attempts):
        sign = MEDALS[place] if attempt.won and place < len(MEDALS) else badge(attempt)
        rows.append(joined(" ", [sign, shown_name(attempt.name), "—", score(_, attempt)]))
    return lines(*rows)


def turnout(_: Speaker, players: int, solvers: int) -> Markup:
    return joined(
        " · ",
        [
            _.plural("👥 {n} player", "👥 {n} players", players),
            _.plural("✅ {n} solver", "✅ {n} solvers", solvers),
        ],
    )


def label(_: Speaker, routes: Routes, subscription: Subscription) -> Markup:
    """Such as "🟩 Wordle 🇩🇪 09:00 Berlin"."""
    game = routes.games[subscription.game]
    flag = LANGUAGES[subscription.language].flag
    time = days.clock_time(subscription.minute)
    city = local_name(subscription.zone, _.language)
    return joined(" ", [game.emoji, _(game.title), flag, time, city])


def words_choice(_: Speaker, subscription: Subscription) -> Markup:
    """Such as "Animals · 6 letters · hard mode". Empty for the puzzle that everyone gets."""
    each = subscription
    return joined(
        " · ",
        [
            each.pack and pack_title(_, each.pack),
            _("in order") if each.pack and each.in_order else None,
            letters(_, each.length) if each.length else None,
            _("hard mode") if each.hard else None,
        ],
    )


def letters(_: Speaker, length: int) -> Markup:
    return _.plural("{n} letter", "{n} letters", length)


def weekday_names(_: Speaker) -> list[str]:
    """Monday first."""
    names = get_day_names("abbreviated", "stand-alone", locale=_.language)
    return [names[day] for day in range(7)]


def weekdays(_: Speaker, chosen: int) -> str:
    """Empty for every day."""
    names = [name for day, name in enumerate(weekday_names(_)) if chosen >> day & 1]
    return "" if chosen == EVERY_DAY else ", ".join(names)


def choices(_: Speaker, subscription: Subscription) -> Markup:
    return joined(" · ", [words_choice(_, subscription), weekdays(_, subscription.weekdays)])


def next_post(_: Speaker, subscription: Subscription, now: float) -> Markup:
    if subscription.state == "paused":
        return _("⏸ Paused until I’m let back in.")
    due = schedule.next_post(subscription, now)[1]
    if due <= now:
        return _("Today’s puzzle is on its way.")
    time = f"{days.local_time(subscription.zone, due):%Y-%m-%d %H:%M}"
    return _("Next post: {time}, in {wait}.", time=time, wait=duration(_, due - now))
