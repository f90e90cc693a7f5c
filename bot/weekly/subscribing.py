"""/subscribe night and /subscribe winners, and the questions for what they lack."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.options import Options
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.zones import OFFERED_ZONES, USUAL_ZONE, clock_time, label_with_time
from bot.locales.speaker import lines, paragraphs
from bot.messages import in_rows
from bot.stats.buttons import PlanWeekly
from bot.store import chats, weekly_plans
from bot.store.weekly_plans import NIGHT, WINNERS, Plan
from bot.weekly import schedule, wording
from bot.weekly.buttons import EndPlan
from bot.weekly.request import Request, kind_named, read_request

routes = Routes()

USUAL_WINNERS = Request(weekday=0, minute=9 * 60, zone=USUAL_ZONE)
OFFERED_HOURS = range(15, 23)
BUTTON_BYTES = 64


@routes.divert("subscribe")
async def subscribe(scene: Scene, text: str) -> bool:
    if scene.chat.kind == "channel" or not (kind := kind_named(text)):
        return False
    await _require_group_admin(scene)
    await _plan(scene, kind, read_request(text, scene._))
    return True


@routes.button(PlanWeekly)
async def subscribe_by_button(scene: Scene, pressed: PlanWeekly) -> None:
    if pressed.kind not in (NIGHT, WINNERS):
        raise Refusal(scene._("That button is out of date."))
    await _require_group_admin(scene)
    request = replace(read_request(pressed.when, scene._), options=pressed.options)
    await _plan(scene, pressed.kind, request)


async def _require_group_admin(scene: Scene) -> None:
    if scene.private:
        raise Refusal(scene._("That works in a group."))
    await scene.require_admin()


async def _plan(scene: Scene, kind: str, request: Request) -> None:
    # The comments under one post of a channel are no place for something that recurs.
    topic, chat_zone = max(scene.place.topic, 0), chats.time_zone(scene.db, scene.chat)
    allowed = scene.chat.preferences.topics
    if kind == NIGHT and allowed and topic not in allowed:
        raise Refusal(
            scene._("Games are played in another topic here. Admins choose it in /settings.")
        )
    named_zone = request.zone
    request = replace(
        request, options=await _checked_options(scene, kind, request), zone=named_zone or chat_zone
    )
    if kind == WINNERS:
        request = Request(
            USUAL_WINNERS.weekday if request.weekday is None else request.weekday,
            USUAL_WINNERS.minute if request.minute is None else request.minute,
            request.zone or USUAL_WINNERS.zone,
        )
    if request.weekday is None or request.minute is None or not request.zone:
        _ask(scene, request)
        return
    # Playing hours that were set without a zone are in UTC, and must not shift.
    if named_zone and not chat_zone and not scene.chat.preferences.hours:
        scene.change_preferences(zone=named_zone)
    earlier = (
        old.token
        for old in weekly_plans.of_chat(scene.db, scene.place.chat)
        if old.kind == kind and (kind == WINNERS or old.topic == topic)
    )
    plan = Plan(
        token=next(earlier, None) or f"{scene.random.getrandbits(64):016x}",
        chat_id=scene.place.chat,
        topic=topic,
        kind=kind,
        title=scene.event.chat_title,
        weekday=request.weekday,
        minute=request.minute,
        zone=request.zone,
        options=request.options,
    )
    confirm(scene, schedule.await_next(scene, plan))


async def _checked_options(scene: Scene, kind: str, request: Request) -> str:
    """In their short form. What /night would refuse is refused now, not on the evening."""
    if kind == WINNERS:
        if request.options:
            word = request.options.split()[0][:30]
            unknown = scene._("I don’t know the option “{option}” here.", option=word)
            raise Refusal(paragraphs(unknown, _example(scene, kind)))
        return ""
    night, options = INSTALLED.listed_games[NIGHT], Options(scene, request.options)
    try:
        programme = night.read_options(scene, options)
        options.finish()
    except Refusal as refusal:
        raise Refusal(paragraphs(refusal.reason, _example(scene, kind))) from None
    await night.require_playable(scene, programme)
    return str(options)


def _example(scene: Scene, kind: str) -> Markup:
    _ = scene._
    return lines(
        _("Name a day, a time, and your time zone’s main city or offset:"),
        _("<code>/subscribe night friday 20:00 Berlin</code>")
        if kind == NIGHT
        else _("<code>/subscribe winners monday 09:00 Berlin</code>"),
    )


def _ask(scene: Scene, request: Request) -> None:
    _, language = scene._, scene.chat.language
    if request.weekday is None:
        question, width = _("🌙 On which day is your game night?"), 4
        answers = {
            wording.weekday_name(day, language, short=True): replace(request, weekday=day)
            for day in range(7)
        }
    elif request.minute is None:
        question, width = _("🌙 At what time shall I open the lobby?"), 4
        answers = {
            clock_time(hour * 60): replace(request, minute=hour * 60) for hour in OFFERED_HOURS
        }
    else:
        question, width = _("🌙 Which of these clocks shows your time?"), 2
        answers = {
            label_with_time(zone, language, scene.now): replace(request, zone=zone)
            for zone in OFFERED_ZONES
        }
    buttons = [
        PlanWeekly(NIGHT, request.options, answer.when).button(label)
        for label, answer in answers.items()
    ]
    # A long list of rounds does not fit in a button, and then the rest has to be typed too.
    fit = all(len(button.data.encode()) <= BUTTON_BYTES for button in buttons)
    scene.menu(paragraphs(question, _example(scene, NIGHT)), in_rows(buttons, width) if fit else ())


def confirm(scene: Scene, plan: Plan) -> None:
    _ = scene._
    summary = lines(wording.label(_, plan), wording.outlook(_, plan))
    stop = EndPlan(plan.token).button(_("🔕 Cancel it"))
    if plan.kind == NIGHT:
        lead = _("Done! I’ll open the lobby every week, with a notice shortly before.")
        scene.menu(paragraphs(lead, summary), [[wording.bell(_, plan), stop]])
    else:
        lead = _("Done! Each week I’ll crown whoever scored most here, from Monday to Sunday.")
        # As a new message, so that the leaderboard whose button was pressed stays.
        scene.say(paragraphs(lead, summary), [[stop]])
