"""How a weekly plan is put into words."""

from datetime import date

from markupsafe import Markup

from bot.chat.zones import clock_time, local_name, local_time
from bot.locales.speaker import Speaker, joined
from bot.messages import Button
from bot.stats.dates import written
from bot.store.names import shown_name
from bot.store.weekly_plans import NIGHT, Plan
from bot.weekly.buttons import RemindMe


def weekday_name(weekday: int, language: str, *, short: bool = False) -> str:
    # The first day of the calendar was a Monday.
    return written(date.fromordinal(weekday + 1), "ccc" if short else "cccc", language)


def title(_: Speaker, kind: str) -> Markup:
    return _("🌙 Weekly game night") if kind == NIGHT else _("👑 Weekly winners")


def label(_: Speaker, plan: Plan) -> Markup:
    """Such as "🌙 Weekly game night · Friday 20:00 (Berlin)"."""
    day, zone = weekday_name(plan.weekday, _.language), local_name(plan.zone, _.language)
    return joined(" · ", [title(_, plan.kind), f"{day} {clock_time(plan.minute)} ({zone})"])


def outlook(_: Speaker, plan: Plan) -> Markup:
    from babel.dates import format_skeleton

    if plan.state != "active":
        return _("⏸ Paused")
    day = local_time(plan.zone, plan.due).replace(tzinfo=None)
    return _("Next: {date}", date=format_skeleton("MMMMd", day, locale=_.language))


def group_name(plan: Plan) -> str:
    return shown_name(plan.title)


def bell(_: Speaker, plan: Plan) -> Button:
    return RemindMe(plan.token).button(_("🔔 Remind me"))
