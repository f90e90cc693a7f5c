"""/subscriptions and /unsubscribe."""

from markupsafe import Markup

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import schedule, wording
from bot.daily.buttons import ListSubscriptions, Subscribe, Unsubscribe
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
from bot.daily.target import hide_command_and_find_admin, managed_chat, without_own_name
from bot.events import NoteType, Place
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import Button
from bot.store import subscriptions
from bot.store.subscriptions import Subscription

routes = Routes()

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
        _list(scene, scene._("🗓 <b>Daily puzzles</b>"), wish, await _named(scene, wish))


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
        _list(scene, scene._("Which one shall I stop?"), wish, found)


@routes.button(Unsubscribe)
async def unsubscribe_by_button(scene: Scene, pressed: Unsubscribe) -> None:
    """The token is in every post's link, so it proves nothing about the presser."""
    found = subscriptions.find(scene.db, pressed.token)
    if not found or found.state == "ended":
        raise Refusal(scene._("That button is out of date."))
    # Whoever set it up can end it even when the bot, being removed, cannot see the admins.
    if not (found.state == "paused" and found.user_id == scene.user.id):
        await managed_chat(scene, "" if found.chat_id == scene.place.chat else str(found.chat_id))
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
    return read_wish(text, daily_games(scene.world.routes), scene._)


async def _named(scene: Scene, wish: Wish) -> list[Subscription]:
    """Those of the chat named, or of this one and, in private, all that the user has made."""
    here = scene.place.chat
    chat = (await managed_chat(scene, wish.chat)).place.chat if wish.chat else here
    found = subscriptions.of_chat(scene.db, chat)
    if scene.private and not wish.chat:
        found += subscriptions.made_elsewhere_by(scene.db, here)
    return list(filter(wish.covers, found))


def _list(scene: Scene, heading: Markup, wish: Wish, found: list[Subscription]) -> None:
    _ = scene._
    add = [
        Subscribe(str(Wish(wish.chat, wish.game, wish.language))).button(
            _("🔔 Set up a daily puzzle")
        )
    ]
    if not found:
        if wish.game or wish.language:
            scene.menu(_("There is no such subscription. /subscriptions lists them all."), [add])
        else:
            scene.menu(_("No daily puzzle is set up yet."), [add])
        return
    shown = {each: _label(scene, each) for each in found[:LISTED]}
    rows = [lines(label, wording.next_post(_, each, scene.now)) for each, label in shown.items()]
    stops = [[Unsubscribe(each.token).button("🔕 " + label)] for each, label in shown.items()]
    rest = f"… +{len(found) - LISTED}" if len(found) > LISTED else None
    scene.menu(paragraphs(heading, *rows, rest, _("Tap one to stop it.")), [*stops, add])


def _label(scene: Scene, subscription: Subscription) -> Markup:
    _ = scene._
    chat = subscription.name if subscription.chat_id != scene.place.chat else None
    # Telegram tells bots no topic's name, but its links end in this number.
    is_apart = subscription.topic and subscription.place != scene.place
    topic = _("topic {number}", number=subscription.topic) if is_apart else None
    return joined(" · ", [wording.label(_, scene.world.routes, subscription), chat, topic])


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
