"""Phrases that posts, results, lists and settings share."""

import math

from markupsafe import Markup

from bot.chat.options import pack_title
from bot.chat.routes import INSTALLED
from bot.chat.times import EVERY_DAY, clock_time, local_name, weekday_names, zone_rules
from bot.locales.speaker import Speaker, bold, joined, lines, minutes_and_seconds
from bot.schedules import timing
from bot.store.daily import Attempt
from bot.store.daily_puzzles import Edition
from bot.store.names import shown_name
from bot.store.subscriptions import NIGHT, WINNERS, Subscription
from engines.ranking import MEDALS
from wordlists.languages import LANGUAGES


def title(_: Speaker, game: str) -> Markup:
    """Of a daily game, or of what is weekly."""
    if game in (NIGHT, WINNERS):
        return _("🌙 Weekly game night") if game == NIGHT else _("👑 Weekly winners")
    return joined(" ", [INSTALLED.games[game].emoji, _(INSTALLED.games[game].title)])


def label(_: Speaker, plan: Subscription) -> Markup:
    """Such as "🟩 Wordle 🇩🇪 09:00 Berlin" or "🌙 Weekly game night · Friday 20:00 (Berlin)"."""
    time, city = clock_time(plan.minute), local_name(plan.zone, _.language)
    if plan.is_puzzle:
        return joined(" ", [title(_, plan.game), LANGUAGES[plan.language].flag, time, city])
    return joined(" · ", [title(_, plan.game), f"{days(_, plan, short=False)} {time} ({city})"])


def days(_: Speaker, plan: Subscription, *, short: bool = True) -> str:
    """Empty for every day."""
    if plan.weekdays == EVERY_DAY:
        return ""
    names = enumerate(weekday_names(_.language, short=short))
    return ", ".join(name for day, name in names if plan.weekdays >> day & 1)


def words(_: Speaker, plan: Subscription) -> Markup:
    """Such as "Animals · 6 letters · hard mode". Empty for the puzzle that everyone gets."""
    return joined(
        " · ",
        [
            plan.pack and pack_title(_, plan.pack),
            _("in order") if plan.pack and plan.in_order else None,
            _.plural("{n} letter", "{n} letters", plan.length) if plan.length else None,
            _("hard mode") if plan.hard else None,
        ],
    )


def choices(_: Speaker, plan: Subscription) -> Markup:
    """What `label` leaves out."""
    return joined(" · ", [words(_, plan), days(_, plan) if plan.is_puzzle else None])


def next_turn(_: Speaker, plan: Subscription, now: float) -> Markup:
    if plan.state != "active":
        return _("⏸ Paused until I’m let back in.") if plan.state == "paused" else _("⏸ Paused")
    due = timing.next_turn(plan, now)[1]
    if due <= now:
        return _("Today’s puzzle is on its way.")
    time = _.moment(due, zone_rules(plan.zone))
    if not plan.is_puzzle:
        return _("Next: {date}", date=time)
    return _("Next post: {time}, in {wait}.", time=time, wait=duration(_, due - now))


def heading(_: Speaker, edition: Edition) -> Markup:
    game = INSTALLED.games[edition.game_name]
    name = _("Daily {game} #{number}", game=_(game.title), number=edition.day)
    flag = LANGUAGES[edition.language].flag if edition.language != _.language else None
    return joined(" ", [game.emoji, bold(name), flag])


def duration(_: Speaker, seconds: float) -> Markup:
    hours, minutes = divmod(max(math.ceil(seconds / 60), 1), 60)
    if not hours:
        return _("{minutes} min", minutes=minutes)
    if not minutes:
        return _("{hours} h", hours=hours)
    return _("{hours} h {minutes} min", hours=hours, minutes=minutes)


def score(_: Speaker, attempt: Attempt) -> Markup:
    """Spoils nothing."""
    if not attempt.won:
        return _("not solved") if attempt.finished else _("still playing")
    tries = _.plural("{n} try", "{n} tries", attempt.tries) if attempt.tries else None
    seconds = attempt.seconds
    time = minutes_and_seconds(seconds) if seconds < 3600 else duration(_, seconds)
    missed = f"⬛{attempt.missed}" if attempt.missed else None
    return joined(" ", [joined(" · ", [tries, missed, time]), "💡" * attempt.hinted])


def badge(attempt: Attempt) -> str:
    return "✅" if attempt.won else "❌" if attempt.finished else "⏳"


def ranking(_: Speaker, attempts: list[Attempt]) -> Markup:
    """Of attempts that come best first."""
    rows = []
    for place, attempt in enumerate(attempts, 1):
        sign = MEDALS[place] if attempt.won and place in MEDALS else badge(attempt)
        rows.append(joined(" ", [sign, shown_name(attempt.name), "—", score(_, attempt)]))
    return lines(*rows)


def turnout(_: Speaker, players: int, solvers: int) -> Markup:
    played = _.plural("👥 {n} player", "👥 {n} players", players)
    return joined(" · ", [played, _.plural("✅ {n} solver", "✅ {n} solvers", solvers)])
