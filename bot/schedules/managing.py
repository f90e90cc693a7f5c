"""The one list of all that is scheduled, and pausing, resuming and stopping any of it."""

import asyncio
from dataclasses import dataclass, replace
from itertools import compress

from markupsafe import Markup

from bot.chat.buttons import ButtonData, Pages, back_to_menu
from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.chat.word_lists import cut
from bot.events import JOINED, UNREACHABLE, Joined, NoteType, Place, Unreachable
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import Button
from bot.schedules import editing, reminders, rights, screens, timing, wishes, wording
from bot.schedules.screens import Editor
from bot.schedules.signals import (
    CHANGED,
    About,
    Follow,
    ListSubscriptions,
    OpenPage,
    Pause,
    Resume,
    Subscribe,
    Unsubscribe,
)
from bot.schedules.subscribing import EVERYWHERE, FromChannel, pass_to_admin
from bot.store import subscriptions
from bot.store.subscriptions import WINNERS, Subscription
from wordlists.languages import LANGUAGES

routes = Routes()

_A_PAGE = 6
_TROUBLES = {
    "gone": N_("⏸ I was removed from {chat}, so its daily puzzle is paused. Add me to resume it."),
    "muted": N_("⚠️ I may not post in {chat}. Give me that right, or it will miss its puzzles."),
    "topic_closed": N_("⚠️ The daily puzzle’s topic in {chat} is closed. Please reopen it."),
    "topic_gone": N_("⏹ The daily puzzle’s topic in {chat} was deleted, so I’ve stopped posting."),
}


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
    db, here, (name, choices) = scene.db, scene.place.chat, wishes.read_wish(scene, text)
    chat = (await rights.managed_chat(scene, name)).place.chat if name else 0
    found, followed = subscriptions.of_chat(db, chat or here), []
    if scene.private and not chat:
        # After /deleteme nothing ties a channel to its owner, so only Telegram can tell.
        loose = subscriptions.without_subscriber(db, rights.MOST_ASKED)
        theirs = await asyncio.gather(*(scene.administers(each.chat_id, here) for each in loose))
        found += [*subscriptions.made_elsewhere_by(db, here), *compress(loose, theirs)]
        followed = subscriptions.followed_by(db, here)
    found, followed = (
        [one for one in each if wishes.covers(choices, one)] for each in (found, followed)
    )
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
            return text, Unsubscribe(plan.token).button("🔕 " + short, style="danger")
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


@routes.button(Unsubscribe)
async def stop(scene: Scene, pressed: Unsubscribe) -> None:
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
        Resume(plan.token).button(_("↩️ Undo")),
        ListSubscriptions().button(_("🗓 Subscriptions")),
    ]
    scene.menu(lines(_("🔕 Stopped:"), _label(scene, plan)), [ways])


@routes.button(Pause)
async def pause(scene: Scene, pressed: Pause) -> None:
    plan = await rights.managed(scene, pressed.token)
    scene.write(*timing.stopping(plan, "held"))
    await screens.show(Editor(scene, replace(plan, state="held")))


@routes.button(Resume)
async def resume(scene: Scene, pressed: Resume) -> None:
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
            scene.tell(plan.place, CHANGED, token=plan.token)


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
