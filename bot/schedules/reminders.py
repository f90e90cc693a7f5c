"""Private reminders of what happens in another chat: its own puzzle, or its game night."""

import math

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import UNREACHABLE, NoteType, Place, Unreachable
from bot.locales.speaker import Speaker, joined, lines
from bot.messages import Button, Message, keyboard
from bot.schedules import posts, timing, wording
from bot.schedules.signals import About, Follow, Occasion, PlanButton, PostDue
from bot.store import access, chats, daily, subscriptions
from bot.store.names import shown_name
from bot.store.subscriptions import NIGHT, Subscription
from bot.store.timers import Timer

routes = Routes()

WANTED = NoteType("night_reminder_wanted", About)
POSTED = NoteType("daily_followed", PostDue)
NIGHT_SOON = NoteType("night_reminder", Occasion)

_OFFER_SECONDS = 300


class NightBell(PlanButton, prefix="nightbell"):
    """Pressed in a group, it asks for a private reminder of its game night."""


def bell(_: Speaker, plan: Subscription) -> Button:
    return NightBell(plan.token).button(_("🔔 Remind me"))


class QuietNight(PlanButton, prefix="nightquiet"):
    """Release 1.1.0 posted these."""


@routes.button(QuietNight)
async def unfollow_night(scene: Scene, pressed: QuietNight) -> None:
    await follow(scene, Follow(pressed.token, 0))


@routes.button(Follow)
async def follow(scene: Scene, pressed: Follow) -> None:
    _, me, plan = scene._, scene.place.chat, subscriptions.find(scene.db, pressed.token)
    if not (plan and scene.private) or plan.kind == "private":
        raise Refusal(_("That button is out of date."))
    label = wording.label(_, plan)
    if not pressed.wanted:
        scene.write(subscriptions.unfollow(plan.token, me))
        undo = Follow(plan.token, 1).button(_("↩️ Undo"))
        scene.say(lines(_("🔕 Stopped:"), joined(" · ", [plan.name, label])), [[undo]])
        return
    if plan.is_puzzle:
        done = _("🔔 I’ll tell you when {chat} has a new puzzle.", chat=plan.name)
    elif plan.game == NIGHT and not await scene.has_left(plan.chat_id, me):
        done = _("🔔 I’ll remind you of each game night in {chat}.", chat=shown_name(plan.name))
    else:
        raise Refusal(_("That link doesn’t lead anywhere."))
    scene.write(subscriptions.follow(plan.token, me))
    scene.say(lines(done, label), [[_stop_button(_, plan)]])


@routes.link(NightBell.prefix)
async def follow_by_link(scene: Scene, token: str) -> None:
    await follow(scene, Follow(token, 1))


@routes.note(WANTED)
async def follow_as_asked(scene: Scene, note: About) -> None:
    await follow(scene, Follow(note.token, 1))


@routes.button(NightBell)
async def ring_bell(scene: Scene, pressed: NightBell) -> None:
    _, user, plan = scene._, scene.user.id, subscriptions.find(scene.db, pressed.token)
    if not plan or (plan.game, plan.chat_id) != (NIGHT, scene.place.chat) or plan.state == "ended":
        raise Refusal(_("That button is out of date."))
    if user > 0 and chats.find(scene.db, user):
        scene.tell(Place(user), WANTED, token=plan.token)
        scene.toast(_("🔔 I’ll remind you in our private chat. You can stop it there."))
        return
    # A bot cannot write to someone who has never written to it.
    link = scene.world.telegram.me.link(f"{NightBell.prefix}_{plan.token}")
    text = _("🔔 For a private reminder, tap below and then Start.")
    scene.say(text, [[Button(_("🔔 Remind me"), url=link)]], lifetime=_OFFER_SECONDS)


async def remind_all(scene: Scene, plan: Subscription, due: float = 0) -> None:
    """Through bulk timers, so that thousands go out a few at a time. `due` is a night's time."""
    for user in await subscriptions.followers(scene.db, plan.token):
        if plan.is_puzzle:
            note = POSTED.to(Place(user), token=plan.token, day=plan.last_day or 0)
        else:
            note = NIGHT_SOON.to(Place(user), token=plan.token, due=due)
        scene.effects.timers.append((Timer(f"followed/{plan.token}", scene.now, note), "bulk"))


@routes.note(POSTED)
async def remind_of_puzzle(scene: Scene, note: PostDue) -> None:
    plan = subscriptions.find(scene.db, note.token)
    post = plan and timing.ranked_post(scene.db, plan, scene.now)
    if plan and post and not daily.find_attempt(scene.db, scene.place.chat, post.edition):
        text = lines(wording.heading(scene._, post.edition), plan.name)
        _remind(scene, plan, text, posts.play_button(scene._, scene.world, plan, post))


@routes.note(NIGHT_SOON)
async def remind_of_night(scene: Scene, note: Occasion) -> None:
    """Once, though it is asked for both at the notice and when the lobby opens."""
    _, db, me = scene._, scene.db, scene.place.chat
    plan = subscriptions.find(db, note.token)
    if not plan or not subscriptions.awaits_reminder(db, plan.token, me, note.due):
        return
    if access.is_banned(db, me) or await scene.has_left(plan.chat_id, me):
        scene.write(subscriptions.unfollow(plan.token, me))
        return
    scene.write(subscriptions.follow(plan.token, me, note.due))
    minutes, chat = math.ceil((note.due - scene.now) / 60), shown_name(plan.name)
    if minutes > 0:
        text = _.plural(
            "🌙 Game night in {chat} starts in {n} minute.",
            "🌙 Game night in {chat} starts in {n} minutes.",
            minutes,
            chat=chat,
        )
    else:
        text = _("🌙 Game night in {chat} is starting. Come and join!", chat=chat)
    _remind(scene, plan, text)


@routes.note(UNREACHABLE)
async def stop_when_blocked(scene: Scene, _note: Unreachable) -> None:
    for plan in subscriptions.followed_by(scene.db, scene.place.chat):
        scene.write(subscriptions.unfollow(plan.token, scene.place.chat))


def _remind(scene: Scene, plan: Subscription, text: str, *play: Button) -> None:
    buttons = keyboard([play, [_stop_button(scene._, plan)]])
    scene.send(Message(scene.place, text, buttons, broadcast=True))


def _stop_button(_: Speaker, plan: Subscription) -> Button:
    return Follow(plan.token, 0).button(_("🔕 Stop reminding me"))
