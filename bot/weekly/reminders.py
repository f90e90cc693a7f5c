"""A player's private reminder of a group's game night."""

import math
from contextlib import suppress
from dataclasses import dataclass

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.world import Unanswered
from bot.events import NoteType, Place
from bot.locales.speaker import lines
from bot.messages import Button, Keyboard, Message, keyboard
from bot.store import bans, chats, weekly_plans
from bot.store.weekly_plans import NIGHT, Plan
from bot.weekly import wording
from bot.weekly.buttons import RemindMe, StopReminding
from bot.weekly.schedule import Occasion

routes = Routes()

LINK = "nightbell"
OFFER_SECONDS = 300


@dataclass(frozen=True, kw_only=True)
class Wanted:
    token: str


WANTED = NoteType("night_reminder_wanted", Wanted)
REMIND = NoteType("night_reminder", Occasion)


@routes.button(RemindMe)
async def ask_for_reminder(scene: Scene, pressed: RemindMe) -> None:
    _, user = scene._, scene.user.id
    plan = weekly_plans.find(scene.db, pressed.token)
    if not plan or plan.kind != NIGHT or plan.chat_id != scene.place.chat:
        raise Refusal(_("That button is out of date."))
    if user > 0 and chats.find(scene.db, user):
        scene.tell(Place(user), WANTED, token=plan.token)
        scene.toast(_("🔔 I’ll remind you in our private chat. You can stop it there."))
        return
    # A bot cannot write to someone who has never written to it.
    link = scene.world.telegram.me.link(f"{LINK}_{plan.token}")
    scene.say(
        _("🔔 For a private reminder, tap below and then Start."),
        [[Button(_("🔔 Remind me"), url=link)]],
        lifetime=OFFER_SECONDS,
    )


@routes.note(WANTED)
async def start_as_asked(scene: Scene, note: Wanted) -> None:
    if plan := weekly_plans.find(scene.db, note.token):
        _start(scene, plan)


@routes.link(LINK)
async def start_by_link(scene: Scene, token: str) -> None:
    plan = weekly_plans.find(scene.db, token)
    if not (plan and plan.kind == NIGHT and scene.private) or await _is_outsider(scene, plan):
        raise Refusal(scene._("That link doesn’t lead anywhere."))
    _start(scene, plan)


def _start(scene: Scene, plan: Plan) -> None:
    _ = scene._
    scene.write(weekly_plans.add_reminder(plan.token, scene.place.chat))
    lead = _("🔔 I’ll remind you of each game night in {chat}.", chat=wording.group_name(plan))
    scene.say(lines(lead, wording.label(_, plan)), _stop_button(scene, plan))


@routes.button(StopReminding)
async def stop(scene: Scene, pressed: StopReminding) -> None:
    if not scene.private:
        raise Refusal(scene._("That button is out of date."))
    scene.write(weekly_plans.drop_reminder(pressed.token, scene.place.chat))
    scene.menu(scene._("🔕 I won’t remind you of that game night any more."))


def remind_all(scene: Scene, occasion: Occasion) -> None:
    """Each player is reminded of a night once, however often this is called."""
    for user in weekly_plans.not_yet_reminded(scene.db, occasion.token, occasion.due):
        scene.tell(Place(user), REMIND, token=occasion.token, due=occasion.due)


@routes.note(REMIND)
async def remind(scene: Scene, note: Occasion) -> None:
    _, db, user = scene._, scene.db, scene.place.chat
    plan = weekly_plans.find(db, note.token)
    if not plan or not weekly_plans.awaits_reminder(db, plan.token, user, note.due):
        return
    if bans.is_banned(db, user) or await _is_outsider(scene, plan):
        scene.write(weekly_plans.drop_reminder(plan.token, user))
        return
    scene.write(weekly_plans.record_reminder(plan.token, user, note.due))
    minutes, chat = math.ceil((note.due - scene.now) / 60), wording.group_name(plan)
    if minutes > 0:
        text = _.plural(
            "🌙 Game night in {chat} starts in {n} minute.",
            "🌙 Game night in {chat} starts in {n} minutes.",
            minutes,
            chat=chat,
        )
    else:
        text = _("🌙 Game night in {chat} is starting. Come and join!", chat=chat)
    scene.send(Message(scene.place, text, keyboard(_stop_button(scene, plan)), broadcast=True))


def _stop_button(scene: Scene, plan: Plan) -> Keyboard:
    return [[StopReminding(plan.token).button(scene._("🔕 Stop reminding me"))]]


async def _is_outsider(scene: Scene, plan: Plan) -> bool:
    """Whether this private chat's player is known not to be in the group."""
    with suppress(Unanswered):
        member = await scene.world.telegram.member(plan.chat_id, scene.place.chat)
        return member["status"] in ("left", "kicked") or not member.get("is_member", True)
    return False
