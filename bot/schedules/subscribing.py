"""/subscribe. A whole command starts at once; buttons and half a command make a draft."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.chat.buttons import new_token
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.world import Unanswered
from bot.events import JOINED, Joined, NoteType, Place, Pressed, Said
from bot.locales.speaker import lines, paragraphs
from bot.messages import Button, Keyboard, Message
from bot.schedules import editing, puzzles, reminders, rights, screens, timing, weekly, wording
from bot.schedules.screens import Editor
from bot.schedules.signals import Confirm, ListSubscriptions, OpenPage, RemindMe, Subscribe
from bot.schedules.wishes import lacking, read_wish, with_pack
from bot.stats.leaderboard import PlanWeekly
from bot.store import chats, subscriptions
from bot.store.subscriptions import NIGHT, WINNERS, Draft, Subscription

routes = Routes()

EVERYWHERE = ("private", "group", "channel")
_MOST_CHANNELS = 8


@dataclass(frozen=True, kw_only=True)
class FromChannel:
    """A channel's command or its invitation, passed on to an admin's private chat."""

    text: str = ""
    chat: int = 0
    title: str = ""


ASKED = NoteType("daily_asked", FromChannel)
INVITED = NoteType("daily_invited", FromChannel)


@routes.command("subscribe", kinds=EVERYWHERE, button=Subscribe)
async def subscribe(scene: Scene, text: str) -> None:
    _ = scene._
    if scene.chat.kind == "channel":
        await pass_to_admin(scene, ASKED, text)
    elif scene.private and not text and (theirs := await rights.own_channels(scene)):
        rows = [[Subscribe(str(each.place.chat)).button(f"📣 {each.title}")] for each in theirs]
        last = [Subscribe("me").button(_("👤 Just me")), ListSubscriptions().button(_("« Back"))]
        tip = _("For a channel, add me there as an admin and send me /subscribe @yourchannel.")
        asked = paragraphs(_("🔔 Who shall get a puzzle every day?"), tip)
        scene.menu(asked, [*rows[:_MOST_CHANNELS], last])
    else:
        await _begin(scene, text, at_once=not isinstance(scene.event, Pressed))


@routes.button(RemindMe)
async def remind_me(scene: Scene, pressed: RemindMe) -> None:
    await _begin(editing.as_typed(scene), pressed.text, at_once=scene.private)


@routes.button(PlanWeekly)
async def plan_weekly(scene: Scene, pressed: PlanWeekly) -> None:
    await _begin(editing.as_typed(scene), pressed.text, at_once=False)


async def _begin(scene: Scene, text: str, *, at_once: bool, language: str = "") -> None:
    chat, choices = read_wish(scene, text)
    target = await rights.managed_chat(scene, chat)
    if chat:
        await rights.require_right_to_post(scene.world.telegram, target, scene._)
    choices = with_pack(scene, target.place.chat, rights.asker(scene), choices)
    choices = await weekly.completed(scene, choices, is_new=True)
    draft = Draft(new_token(scene.random), target.place, choices)
    editor = editing.drafted(scene, target, draft, language)
    editing.checked(editor)
    if at_once and not lacking(choices):
        _start(editor, editor.plan)
    else:
        scene.write(*subscriptions.save_draft(draft, scene.user.id or scene.place.chat))
        await screens.show(editor)


@routes.button(Confirm)
async def confirm(scene: Scene, pressed: Confirm) -> None:
    _, editor = scene._, await editing.editor_of(scene, pressed.token)
    if not editor.draft or lacking(editor.draft.choices):
        await screens.show(editor)
        return
    plan = editing.checked(editor).plan
    target = rights.Target(plan.place, plan.kind, plan.title)
    await rights.require_right_to_post(scene.world.telegram, target, _)
    renewed = timing.renewed(scene.db, plan, scene.now)
    day, due = timing.next_turn(renewed, scene.now)
    if due <= scene.now and not pressed.start:
        is_tomorrow = timing.day_after(plan, day) == day + 1
        later = _("🌅 Start tomorrow") if is_tomorrow else _("📆 Start on the next day chosen")
        asked = _("Today’s time has passed. Shall I post now, or wait for the next one?")
        rows = [
            [Confirm(pressed.token, "now").button(_("📣 Post now"), style="primary")],
            [Confirm(pressed.token, "later").button(later)],
            [OpenPage(pressed.token).button(_("« Back"))],
        ]
        scene.menu(paragraphs(wording.label(_, plan), asked), rows)
        return
    if due <= scene.now and pressed.start == "later":
        plan = replace(plan, not_before=timing.moment(day + 1, plan.zone))
    _start(editor, plan)
    scene.write(subscriptions.drop_draft(pressed.token))


def _start(editor: Editor, plan: Subscription) -> None:
    scene, _ = editor.scene, editor.scene._
    plan = editing.save(scene, plan, with_pack=True)
    weekly.adopt_zone(scene, plan)
    days = wording.days(_, plan, short=False)
    if plan.game == NIGHT:
        lead = _("Done! I’ll open the lobby every week, with a notice shortly before.")
    elif plan.game == WINNERS:
        lead = _("Done! Each week I’ll crown whoever scored most here, from Monday to Sunday.")
    elif plan.kind == "private" and days:
        lead = _("🔔 Done! You’ll get a puzzle on these days: {days}.", days=days)
    elif plan.kind == "private":
        lead = _("🔔 Done! You’ll get a puzzle every day.")
    elif days:
        lead = _(
            "🔔 Done! {chat} will get a puzzle on these days: {days}.", chat=plan.name, days=days
        )
    else:
        lead = _("🔔 Done! {chat} will get a puzzle every day.", chat=plan.name)
    details = [wording.choices(_, plan), wording.next_turn(_, plan, scene.now)]
    left_out = puzzles.left_out(scene.db, _, plan, editor.pack)
    ways = [
        OpenPage(plan.token).button(_("⚙️ Settings")),
        ListSubscriptions().button(_("🗓 Subscriptions")),
    ]
    bell: list[Button] = [reminders.bell(_, plan)] if plan.game == NIGHT else []
    scene.menu(paragraphs(lead, lines(wording.label(_, plan), *details), left_out), [bell, ways])


async def pass_to_admin(scene: Scene, note: NoteType[..., FromChannel], text: str) -> None:
    """Removes a command from its channel, and has an admin's private chat carry it out.

    A channel's post names no author. Only people who have written to the bot can be reached,
    so the choice is the first of those, the owner before the others.
    """
    chat, telegram = scene.place.chat, scene.world.telegram
    with suppress(Unanswered):
        if "@" in text and (name := (await telegram.find_chat(chat)).get("username")):
            text = re.sub(rf"(?i)@{re.escape(name)}\b", "", text)
        if admins := await telegram.admins(chat):
            admin = min(admins, key=lambda admin: not chats.find(scene.db, admin))
            scene.tell(Place(admin), note, text=text, chat=chat, title=scene.event.chat_title)
        if admins and isinstance(scene.event, Said):
            scene.send(Message(scene.place, "", mode="delete", message_id=scene.event.message_id))


@routes.note(ASKED)
async def subscribe_channel(scene: Scene, asked: FromChannel) -> None:
    channel = chats.find(scene.db, asked.chat)
    language = channel.language if channel else scene.world.settings.language
    try:
        await _begin(scene, f"{asked.chat} {asked.text}", at_once=True, language=language)
    except Refusal as refusal:
        lead = scene._("The /subscribe in {chat} didn’t work.", chat=asked.title)
        raise Refusal(lines(lead, refusal.reason), _set_up(scene, asked.chat)) from None


@routes.note(JOINED)
async def notice_invitation(scene: Scene, _note: Joined) -> None:
    """A private channel has no @name, so this offer is the easy way to set one up."""
    db, chat, user = scene.db, scene.place.chat, scene.user.id
    if not scene.private:
        scene.write(subscriptions.add_admin(chat, user))
    is_unused = scene.chat.kind == "channel" and not subscriptions.of_chat(db, chat)
    if is_unused and chats.find(db, user):
        scene.tell(Place(user), INVITED, chat=chat, title=scene.event.chat_title)


@routes.note(INVITED)
async def offer_set_up(scene: Scene, channel: FromChannel) -> None:
    text = scene._("Thanks for adding me to {chat}!", chat=channel.title)
    scene.say(text, _set_up(scene, channel.chat))


def _set_up(scene: Scene, chat: int) -> Keyboard:
    return [[Subscribe(str(chat)).button(scene._("🔔 Set up a daily puzzle"), style="primary")]]
