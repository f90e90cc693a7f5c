"""Listing, ending and resuming weekly plans, also when the bot is removed and added again."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import JOINED, UNREACHABLE, Joined, Unreachable
from bot.locales.speaker import joined, lines
from bot.messages import Button
from bot.stats.buttons import PlanWeekly
from bot.store import subscriptions, weekly_plans
from bot.store.weekly_plans import WINNERS, Plan
from bot.weekly import reminders, schedule, wording
from bot.weekly.buttons import EndPlan, ResumePlan, StopReminding
from bot.weekly.request import Request, kind_named
from bot.weekly.subscribing import BUTTON_BYTES, confirm

routes = Routes()


def listing(scene: Scene) -> list[tuple[str, Button]]:
    """A group's plans or, in private, the nights that the player is reminded of."""
    return [
        (lines(_label(scene, plan), wording.outlook(scene._, plan)), _stop_button(scene, plan))
        for plan in _plans(scene)
    ]


routes.other_subscriptions.append(listing)


@routes.divert("unsubscribe")
async def unsubscribe(scene: Scene, text: str) -> bool:
    """Also takes a bare /unsubscribe, where no daily puzzle could be meant."""
    _, kind, plans = scene._, kind_named(text), _plans(scene)
    has_daily = subscriptions.of_chat(scene.db, scene.place.chat) or (
        scene.private and subscriptions.made_elsewhere_by(scene.db, scene.place.chat)
    )
    if scene.chat.kind == "channel" or not (kind or (plans and not text and not has_daily)):
        return False
    await scene.require_admin()
    if not (found := [plan for plan in plans if kind in (None, plan.kind)]):
        raise Refusal(_("There is no such subscription. /subscriptions lists them all."))
    meant = [
        plan for plan in found if scene.private or kind == WINNERS or plan.place == scene.place
    ]
    if len(meant) != 1:
        scene.say(_("Which one shall I stop?"), [[_stop_button(scene, plan)] for plan in found])
    elif scene.private:
        await reminders.stop(scene, StopReminding(meant[0].token))
    else:
        _end(scene, meant[0])
    return True


@routes.button(EndPlan)
async def end_by_button(scene: Scene, pressed: EndPlan) -> None:
    _end(scene, await _managed(scene, pressed.token))


@routes.button(ResumePlan)
async def resume_by_button(scene: Scene, pressed: ResumePlan) -> None:
    plan = await _managed(scene, pressed.token)
    confirm(scene, plan if plan.state == "active" else _resumed(scene, plan))


@routes.note(UNREACHABLE)
async def suspend(scene: Scene, note: Unreachable) -> None:
    """Telegram need not say when a muted chat or closed topic reopens, so those go on trying."""
    for plan in weekly_plans.of_chat(scene.db, scene.place.chat):
        if note.reason == "topic_gone" and plan.place == scene.place:
            scene.write(*weekly_plans.delete(plan))
        elif note.reason == "gone" and plan.state == "active":
            scene.write(weekly_plans.save(replace(plan, state="removed")))


@routes.note(JOINED)
async def resume_on_return(scene: Scene, _note: Joined) -> None:
    for plan in weekly_plans.of_chat(scene.db, scene.place.chat):
        if plan.state == "removed":
            _resumed(scene, plan)


def _resumed(scene: Scene, plan: Plan) -> Plan:
    return schedule.await_next(scene, replace(plan, lapses=0))


def _plans(scene: Scene) -> list[Plan]:
    read = weekly_plans.reminding if scene.private else weekly_plans.of_chat
    return read(scene.db, scene.place.chat)


async def _managed(scene: Scene, token: str) -> Plan:
    plan = weekly_plans.find(scene.db, token)
    if not plan or plan.chat_id != scene.place.chat:
        raise Refusal(scene._("That button is out of date."))
    await scene.require_admin()
    return plan


def _label(scene: Scene, plan: Plan) -> Markup:
    where = None
    if scene.private:
        where = wording.group_name(plan)
    elif plan.topic and plan.place != scene.place:
        where = scene._("topic {number}", number=plan.topic)
    return joined(" · ", [wording.label(scene._, plan), where])


def _stop_button(scene: Scene, plan: Plan) -> Button:
    data = StopReminding(plan.token) if scene.private else EndPlan(plan.token)
    return data.button("🔕 " + _label(scene, plan))


def _end(scene: Scene, plan: Plan) -> None:
    """Its timers stay, and find nothing to do."""
    scene.write(*weekly_plans.delete(plan))
    again = PlanWeekly(plan.kind, plan.options, Request(plan.weekday, plan.minute, plan.zone).when)
    can_undo = plan.place == scene.place and len(str(again).encode()) <= BUTTON_BYTES
    scene.menu(
        lines(scene._("🔕 Stopped:"), _label(scene, plan)),
        [[again.button(scene._("↩️ Undo"))]] if can_undo else (),
    )
