"""/subscriptions and /unsubscribe."""

import asyncio
from itertools import compress

from markupsafe import Markup

from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Scene
from bot.daily import choosing, panel, preview, report, schedule, wording
from bot.daily.buttons import ListSubscriptions, OpenPage, Subscribe, Unsubscribe
from bot.daily.notes import (
    CANCELLED,
    END_ASKED,
    LIST_ASKED,
    About,
    Command,
)
from bot.daily.puzzles import daily_games
from bot.daily.request import Wish, read_wish
from bot.daily.subscribing import EVERYWHERE
from bot.daily.target import (
    MOST_ASKED,
    administers,
    hide_command_and_find_admin,
    managed_chat,
    managed_subscription,
    without_own_name,
)
from bot.events import NoteType, Place
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import Button
from bot.store import subscriptions
from bot.store.subscriptions import Subscription

routes = Routes()
for part in (panel, choosing, preview, report):
    routes.include(part.routes)

LISTED = 20


@routes.command(
    "subscriptions",
    N_("List the daily puzzles"),
    kinds=EVERYWHERE,
    in_menu=False,
    button=ListSubscriptions,
)
async def list_all(scene: Scene, text: str) -> None:
    if scene.chat.kind == "channel":
        await _pass_on(scene, LIST_ASKED, text)
    else:
        wish = _wish(scene, text)
        heading, found = scene._("🗓 <b>Daily puzzles</b>"), await _named(scene, wish)
        await _list(scene, heading, wish, found, to_stop=not scene.private)


@routes.command("unsubscribe", N_("Stop a daily puzzle"), kinds=EVERYWHERE, in_menu=False)
async def unsubscribe(scene: Scene, text: str) -> None:
    if scene.chat.kind == "channel":
        await _pass_on(scene, END_ASKED, text)
        return
    await scene.require_admin()
    wish = _wish(scene, text)
    found = await _named(scene, wish)
    # A bare /unsubscribe must not silence another topic, or a channel that nobody named.
    meant = [each for each in found if wish.chat or each.place == scene.place]
    if len(meant) == 1:
        _end(scene, meant[0])
    else:
        await _list(scene, scene._("Which one shall I stop?"), wish, found, to_stop=True)


@routes.button(Unsubscribe)
async def unsubscribe_by_button(scene: Scene, pressed: Unsubscribe) -> None:
    found, _target = await managed_subscription(scene, pressed.token)
    _end(scene, found)


async def _pass_on(scene: Scene, note: NoteType[..., Command], text: str) -> None:
    if admin := await hide_command_and_find_admin(scene):
        text = f"{scene.place.chat} {await without_own_name(scene, text)}"
        scene.tell(Place(admin), note, text=text)


@routes.note(LIST_ASKED)
async def list_for_channel(scene: Scene, asked: Command) -> None:
    await list_all(scene, asked.text)


@routes.note(END_ASKED)
async def unsubscribe_for_channel(scene: Scene, asked: Command) -> None:
    await unsubscribe(scene, asked.text)


@routes.note(CANCELLED)
async def cancel(scene: Scene, note: About) -> None:
    if found := subscriptions.find(scene.db, note.token):
        scene.write(*schedule.ending(found))


def _wish(scene: Scene, text: str) -> Wish:
    return read_wish(text, daily_games(INSTALLED), scene._)


async def _named(scene: Scene, wish: Wish) -> list[Subscription]:
    """Those of the chat named, or of this one and, in private, all that the user looks after."""
    here = scene.place.chat
    chat = (await managed_chat(scene, wish.chat)).place.chat if wish.chat else here
    found = subscriptions.of_chat(scene.db, chat)
    if scene.private and not wish.chat:
        found += subscriptions.made_elsewhere_by(scene.db, here)
        # After /deleteme nothing ties a channel to its owner, so only Telegram can tell.
        loose = subscriptions.without_subscriber(scene.db, MOST_ASKED)
        theirs = await asyncio.gather(*(administers(scene, each.chat_id) for each in loose))
        found += compress(loose, theirs)
    return list(filter(wish.covers, found))


async def _list(
    scene: Scene, heading: Markup, wish: Wish, found: list[Subscription], *, to_stop: bool
) -> None:
    """In private, a tap on a row opens its settings, unless the list is there `to_stop` one."""
    _ = scene._
    add = Subscribe(str(Wish(wish.chat, wish.game, wish.language))).button(
        _("🔔 Set up a daily puzzle")
    )
    listings = () if wish != Wish() else INSTALLED.other_subscriptions
    others = [entry for listing in listings for entry in listing(scene)][:LISTED]
    if not (found or others):
        if wish.game or wish.language:
            scene.menu(_("There is no such subscription. /subscriptions lists them all."), [[add]])
        else:
            tip = _("To see a channel’s, send /subscriptions @yourchannel.")
            is_unsure = scene.private and not wish.chat
            scene.menu(lines(_("No daily puzzle is set up yet."), tip * is_unsure), [[add]])
        return
    shown = found[:LISTED]
    outlooks = await asyncio.gather(*(panel.outlook(scene, each) for each in shown))
    texts, rows = [], []
    for each, outlook in zip(shown, outlooks, strict=True):
        label = _label(scene, each)
        texts.append(lines(label, wording.choices(_, each), outlook))
        stop, settings = Unsubscribe(each.token), OpenPage(each.token)
        rows.append([stop.button("🔕 " + label) if to_stop else settings.button("⚙️ " + label)])
        if not scene.private:
            rows.append([panel.button(scene, each)])
    rest = f"… +{len(found) - LISTED}" if len(found) > LISTED else None
    tap = _("Tap one to stop it.") if to_stop or not found else _("Tap one to change or stop it.")
    scene.menu(
        paragraphs(heading, *texts, rest, *(text for text, _button in others), tap),
        [*rows, *([button] for _text, button in others), [add]],
    )


def _label(scene: Scene, subscription: Subscription) -> Markup:
    _ = scene._
    chat = subscription.name if subscription.chat_id != scene.place.chat else None
    # Telegram tells bots no topic's name, but its links end in this number.
    is_apart = subscription.topic and subscription.place != scene.place
    topic = _("topic {number}", number=subscription.topic) if is_apart else None
    return joined(" · ", [wording.label(_, INSTALLED, subscription), chat, topic])


def _end(scene: Scene, subscription: Subscription) -> None:
    scene.tell(subscription.place, CANCELLED, token=subscription.token)
    scene.menu(
        lines(scene._("🔕 Stopped:"), _label(scene, subscription)),
        [[*_undo(scene, subscription), ListSubscriptions().button(scene._("🗓 Subscriptions"))]],
    )


def _undo(scene: Scene, ended: Subscription) -> list[Button]:
    """None where /subscribe could not name the place: a topic is set up from inside it."""
    here = ended.place == scene.place
    if not here and (ended.topic or not scene.private):
        return []
    chat = "" if here else str(ended.chat_id)
    wish = Wish(chat, ended.game, ended.language, ended.minute, ended.zone)
    return [Subscribe(str(wish)).button(scene._("↩️ Undo"))]
