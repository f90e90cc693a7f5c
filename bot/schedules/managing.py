"""/subscribe, the one list of all that is scheduled, and pausing, resuming and stopping any of it.

A whole command starts at once; buttons and half a command make a draft.
"""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress

from markupsafe import Markup

from bot.chat.buttons import ButtonData, Pages, back_to_menu, new_token
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.word_lists import cut
from bot.chat.world import Unanswered
from bot.events import JOINED, UNREACHABLE, Joined, NoteType, Place, Pressed, Said, Unreachable
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import Button, Keyboard, Message
from bot.schedules import editing, reminders, rights, screens, signals, timing, weekly, wording
from bot.schedules.screens import Editor
from bot.schedules.signals import About, Confirm, Follow, ListSubscriptions, OpenPage, Subscribe
from bot.schedules.wishes import covers, lacking, read_wish, with_pack
from bot.stats.scores import PlanWeekly
from bot.store import chats, subscriptions
from bot.store.subscriptions import NIGHT, WINNERS, Draft, Subscription
from wordlists.languages import LANGUAGES

routes = Routes()

EVERYWHERE = ("private", "group", "channel")
_MOST_CHANNELS = 8
_A_PAGE = 6
_TROUBLES = {
    "gone": N_("⏸ I was removed from {chat}, so its daily puzzle is paused. Add me to resume it."),
    "muted": N_("⚠️ I may not post in {chat}. Give me that right, or it will miss its puzzles."),
    "topic_closed": N_("⚠️ The daily puzzle’s topic in {chat} is closed. Please reopen it."),
    "topic_gone": N_("⏹ The daily puzzle’s topic in {chat} was deleted, so I’ve stopped posting."),
}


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


@routes.button(signals.RemindMe)
async def remind_me(scene: Scene, pressed: signals.RemindMe) -> None:
    await _begin(editing.as_typed(scene), pressed.text, at_once=scene.private)


@routes.button(PlanWeekly)
async def plan_weekly(scene: Scene, pressed: PlanWeekly) -> None:
    await _begin(editing.as_typed(scene), pressed.text, at_once=False)


@routes.answer("wish")
async def hear_old_answer(scene: Scene, so_far: str, answer: str) -> None:
    """To a question that release 1.1.0 asked."""
    await _begin(scene, f"{so_far} {answer}", at_once=False)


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
    when = wording.next_turn(_, plan, scene.now)
    details = lines(wording.label(_, plan), wording.choices(_, plan), when)
    ways = [
        OpenPage(plan.token).button(_("⚙️ Settings")),
        ListSubscriptions().button(_("🗓 Subscriptions")),
    ]
    bell: list[Button] = [reminders.bell(_, plan)] if plan.game == NIGHT else []
    scene.menu(paragraphs(lead, details, editor.left_out), [bell, ways])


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


class TurnList(ButtonData, prefix="subspage"):
    page: int
    to_stop: int
    named: str


@dataclass(frozen=True, kw_only=True)
class Trouble(About):
    reason: str


TROUBLE = NoteType("daily_trouble", Trouble)
LIST_ASKED = NoteType("daily_list_asked", FromChannel)
END_ASKED = NoteType("daily_end_asked", FromChannel)


@routes.command("subscriptions", kinds=EVERYWHERE, button=ListSubscriptions)
async def list_all(scene: Scene, text: str) -> None:
    if scene.chat.kind == "channel":
        await pass_to_admin(scene, LIST_ASKED, text)
    else:
        await show_list(scene, TurnList(0, False, text))


@routes.command("unsubscribe", kinds=EVERYWHERE)
async def unsubscribe(scene: Scene, text: str) -> None:
    if scene.chat.kind == "channel":
        await pass_to_admin(scene, END_ASKED, text)
        return
    await scene.require_admin()
    chat, _named, found, followed = await _find(scene, text)
    # A bare /unsubscribe must not silence another topic, or a channel that nobody named.
    meant = [each for each in found if chat or each.place == scene.place or each.game == WINNERS]
    if not text and any(each.is_puzzle for each in found):
        meant = [each for each in meant if each.is_puzzle]
    if len(meant) == 1:
        _stop(scene, meant[0])
    elif len(followed) == 1 and not found:
        await reminders.follow(scene, Follow(followed[0].token, 0))
    else:
        await show_list(scene, TurnList(0, True, text))


@routes.note(LIST_ASKED)
async def list_for_channel(scene: Scene, asked: FromChannel) -> None:
    await list_all(scene, f"{asked.chat or ''} {asked.text}")


@routes.note(END_ASKED)
async def unsubscribe_for_channel(scene: Scene, asked: FromChannel) -> None:
    await unsubscribe(scene, f"{asked.chat or ''} {asked.text}")


async def _find(scene: Scene, text: str) -> tuple[int, str, list[Subscription], list[Subscription]]:
    """The chat named, a short form of the text, the subscriptions meant, and those followed."""
    db, here, (name, choices) = scene.db, scene.place.chat, read_wish(scene, text)
    chat = (await rights.managed_chat(scene, name)).place.chat if name else 0
    found, followed = subscriptions.of_chat(db, chat or here), []
    if scene.private and not chat:
        # After /deleteme nothing ties a channel to its owner, so only Telegram can tell.
        loose = subscriptions.without_subscriber(db, rights.MOST_ASKED)
        theirs = await asyncio.gather(*(scene.administers(each.chat_id, here) for each in loose))
        found += [*subscriptions.made_elsewhere_by(db, here), *compress(loose, theirs)]
        followed = subscriptions.followed_by(db, here)
    found, followed = ([one for one in each if covers(choices, one)] for each in (found, followed))
    named = (str(chat or ""), choices.get("game"), choices.get("language"))
    return chat, " ".join(filter(None, named)), found, followed


@routes.button(TurnList)
async def show_list(scene: Scene, wanted: TurnList) -> None:
    """A tap on a row opens its settings, unless the list is there to stop one."""
    _, (chat, named, found, followed) = scene._, await _find(scene, wanted.named)
    add = [Subscribe(named).button(_("🔔 Set up a daily puzzle"), style="primary")]
    if not (found or followed):
        tip = _("To see a channel’s, send /subscriptions @yourchannel.")
        none = lines(_("No daily puzzle is set up yet."), tip if scene.private and not chat else "")
        unknown = _("There is no such subscription. /subscriptions lists them all.")
        scene.menu(none if named in ("", str(chat)) else unknown, [add, [back_to_menu(_)]])
        return
    entries = [*((each, False) for each in found), *((each, True) for each in followed)]
    pages = Pages(len(entries), _A_PAGE, wanted.page)

    async def entry(plan: Subscription, is_followed: bool) -> tuple[Markup, Button]:
        label, short = _label(scene, plan), _label(scene, plan, short=True)
        if is_followed:
            stop = Follow(plan.token, 0).button("🔕 " + short, style="danger")
            return lines(_("🔔 I remind you of:"), label), stop
        text = lines(label, wording.choices(_, plan), await screens.outlook(scene, plan))
        if wanted.to_stop:
            return text, signals.Unsubscribe(plan.token).button("🔕 " + short, style="danger")
        return text, OpenPage(plan.token).button("⚙️ " + short)

    shown = await asyncio.gather(*(entry(*each) for each in entries[pages.shown]))
    heading = _("Which one shall I stop?") if wanted.to_stop else _("🗓 <b>Subscriptions</b>")
    turns = pages.buttons(lambda page: TurnList(page, int(wanted.to_stop), named))
    scene.menu(
        paragraphs(heading, *(text for text, _button in shown)),
        [
            *([button] for _text, button in shown),
            turns,
            [] if wanted.to_stop else add,
            [back_to_menu(_)],
        ],
    )


def _label(scene: Scene, plan: Subscription, *, short: bool = False) -> Markup:
    """A short one fits a button on a phone."""
    chat = plan.name if plan.chat_id != scene.place.chat else ""
    what = wording.label(scene._, plan)
    if short:
        title = wording.title(scene._, plan.game)
        flag = LANGUAGES[plan.language].flag if plan.is_puzzle else ""
        chat, what = cut(chat, 20), joined(" ", [title.split()[0] if chat else title, flag])
    # Telegram tells bots no topic's name, but its links end in this number.
    is_apart = plan.topic and plan.place != scene.place
    topic = scene._("topic {number}", number=plan.topic) if is_apart else None
    return joined(" · ", [chat, what, topic])


class EndWeekly(signals.Unsubscribe, prefix="weeklyend"):
    """Release 1.1.0 posted these."""


@routes.button(EndWeekly)
@routes.button(signals.Unsubscribe)
async def stop(scene: Scene, pressed: signals.Unsubscribe) -> None:
    editor = await editing.editor_of(scene, pressed.token)
    if editor.draft:
        scene.write(subscriptions.drop_draft(pressed.token))
        back = ListSubscriptions().button(scene._("🗓 Subscriptions"))
        scene.menu(scene._("All right, everything stays."), [[back]])
    else:
        _stop(scene, editor.plan)


def _stop(scene: Scene, plan: Subscription) -> None:
    _ = scene._
    scene.write(*timing.stopping(plan, "ended"))
    ways = [
        signals.Resume(plan.token).button(_("↩️ Undo")),
        ListSubscriptions().button(_("🗓 Subscriptions")),
    ]
    scene.menu(lines(_("🔕 Stopped:"), _label(scene, plan)), [ways])


@routes.button(signals.Pause)
async def pause(scene: Scene, pressed: signals.Pause) -> None:
    plan = await rights.managed(scene, pressed.token)
    scene.write(*timing.stopping(plan, "held"))
    await screens.show(Editor(scene, replace(plan, state="held")))


@routes.button(signals.Resume)
async def resume(scene: Scene, pressed: signals.Resume) -> None:
    plan = await rights.managed(scene, pressed.token, even_ended=True)
    plan = editing.save(scene, replace(plan, state="active", lapses=0), with_pack=False)
    await screens.show(Editor(scene, plan))


@routes.note(UNREACHABLE)
async def pause_or_warn(scene: Scene, note: Unreachable) -> None:
    """Telegram need not say when a muted chat or closed topic reopens, so those go on trying."""
    for plan in subscriptions.of_chat(scene.db, scene.place.chat):
        if plan.state != "active" or (
            note.reason.startswith("topic") and plan.place != scene.place
        ):
            continue
        today = timing.today(plan.zone, scene.now)
        scene.write(subscriptions.update(plan, missed_day=today))
        if note.reason in ("gone", "topic_gone"):
            scene.write(*timing.stopping(plan, "paused" if note.reason == "gone" else "ended"))
        elif plan.missed_day is not None and plan.missed_day >= today - 1:
            continue
        if plan.is_puzzle and plan.user_id > 0 and not scene.private:
            scene.tell(Place(plan.user_id), TROUBLE, token=plan.token, reason=note.reason)


@routes.note(TROUBLE)
async def warn_subscriber(scene: Scene, note: Trouble) -> None:
    if plan := subscriptions.find(scene.db, note.token):
        trouble = scene._(_TROUBLES[note.reason], chat=plan.name)
        scene.say(lines(trouble, wording.label(scene._, plan)))


@routes.note(JOINED)
async def resume_on_return(scene: Scene, _note: Joined) -> None:
    for plan in subscriptions.of_chat(scene.db, scene.place.chat):
        if plan.state == "paused":
            timing.save(scene, timing.renewed(scene.db, replace(plan, state="active"), scene.now))
        elif plan.is_puzzle:
            scene.tell(plan.place, signals.CHANGED, token=plan.token)


@routes.note(NoteType("daily_order", Subscription))
async def save_as_ordered(scene: Scene, ordered: Subscription) -> None:
    """Release 1.1.0 sent this note and the next, and one may still wait in the inbox."""
    like = subscriptions.find_like(scene.db, ordered) or ordered
    plan = replace(ordered, token=like.token, chat_id=scene.place.chat)
    timing.save(scene, timing.renewed(scene.db, plan, scene.now))


@routes.note(NoteType("daily_cancel", About))
async def stop_as_ordered(scene: Scene, note: About) -> None:
    if plan := subscriptions.find(scene.db, note.token):
        scene.write(*timing.stopping(plan, "ended"))
