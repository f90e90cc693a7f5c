"""When a weekly plan is due, and the timers that wake it."""

from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta

from bot.chat.scene import Scene
from bot.chat.zones import local_time, zone_rules
from bot.events import NoteType
from bot.store import weekly_plans
from bot.store.timers import Timer
from bot.store.weekly_plans import NIGHT, Plan

NOTICE_SECONDS = 900


@dataclass(frozen=True, kw_only=True)
class Occasion:
    """One week's turn of a plan."""

    token: str
    due: float


NIGHT_NEAR = NoteType("weekly_night_near", Occasion)
NIGHT_DUE = NoteType("weekly_night_due", Occasion)
WINNERS_DUE = NoteType("weekly_winners_due", Occasion)


def times_around(plan: Plan, now: float) -> tuple[float, float]:
    """Its latest time up to now, and its next.

    A time that the clocks skip comes an hour later; one that they repeat, the first time.
    """
    today, zone = local_time(plan.zone, now).date(), zone_rules(plan.zone)
    day = today + timedelta(plan.weekday - today.weekday())
    times = [
        datetime.combine(day + timedelta(weeks=weeks), time(*divmod(plan.minute, 60)), zone)
        for weeks in range(-2, 2)
    ]
    moments = [each.timestamp() for each in times]
    return max(at for at in moments if at <= now), min(at for at in moments if at > now)


def await_next(scene: Scene, plan: Plan) -> Plan:
    """Stores the plan as active, and sets its timers."""
    plan = replace(plan, state="active", due=times_around(plan, scene.now)[1])
    scene.write(weekly_plans.save(plan))
    times = {NIGHT_DUE if plan.kind == NIGHT else WINNERS_DUE: plan.due}
    if plan.kind == NIGHT and plan.due - NOTICE_SECONDS > scene.now:
        times[NIGHT_NEAR] = plan.due - NOTICE_SECONDS
    for kind, at in times.items():
        note = kind.to(plan.place, token=plan.token, due=plan.due)
        scene.effects.timers.append((Timer(f"{kind}/{plan.token}", at, note), "bulk"))
    return plan


def awaiting(scene: Scene, occasion: Occasion) -> Plan | None:
    """None if the plan has been moved, paused or ended since the timer was set."""
    plan = weekly_plans.find(scene.db, occasion.token)
    return plan if plan and plan.state == "active" and plan.due == occasion.due else None
