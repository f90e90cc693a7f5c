"""/subscribe: typed in the chat itself, or in an admin's private chat."""

from contextlib import suppress
from dataclasses import asdict, replace
from random import Random

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import posting, schedule, wizard, wording
from bot.daily.buttons import ListSubscriptions, Subscribe
from bot.daily.notes import (
    ASKED,
    CONFIRMED,
    INVITED,
    ORDERED,
    Channel,
    ChannelCommand,
)
from bot.daily.puzzles import daily_games
from bot.daily.request import Wish, read_wish
from bot.daily.target import (
    Target,
    hide_command_and_find_admin,
    managed_chat,
    require_right_to_post,
    without_own_name,
)
from bot.events import JOINED, Joined, Place
from bot.locales.speaker import N_, lines, paragraphs
from bot.messages import Button
from bot.store import chats, subscriptions
from bot.store.database import Database
from bot.store.subscriptions import Subscription

routes = Routes()

EVERYWHERE = ("private", "group", "channel")


@routes.command("subscribe", N_("Get a puzzle every day"), kinds=EVERYWHERE, button=Subscribe)
async def subscribe(scene: Scene, text: str) -> None:
    if scene.chat.kind == "channel":
        await _subscribe_channel(scene, await without_own_name(scene, text))
        return
    wish = read_wish(text, daily_games(scene.world.routes), scene._)
    target = await managed_chat(scene, wish.chat)
    if wish.chat:
        await require_right_to_post(scene.world.telegram, target, scene._)
        wish = replace(wish, chat=str(target.place.chat))
    subscriber = scene.place.chat if scene.private else max(scene.user.id, 0)
    if not (wanted := draft(scene.db, wish, target, subscriber, scene.chat.language, scene.random)):
        wizard.ask(scene, wish, target)
        return
    _confirm(scene, wanted)
    if wish.chat:
        scene.tell(target.place, ORDERED, **asdict(wanted))
    else:
        await posting.activate(scene, wanted)


def draft(
    db: Database, wish: Wish, target: Target, subscriber: int, language: str, random: Random
) -> Subscription | None:
    """None while the wish lacks a game, a time or a zone."""
    if not (wish.game and wish.zone) or wish.minute is None:
        return None
    language = wish.language or _usual_language(db, target, wish.game) or language
    wanted = Subscription(
        token=f"{random.getrandbits(64):016x}",
        chat_id=target.place.chat,
        topic=target.place.topic,
        kind=target.kind,
        title=target.title,
        user_id=subscriber,
        game=wish.game,
        language=language,
        minute=wish.minute,
        zone=wish.zone,
    )
    return schedule.renewed(db, wanted)


def _usual_language(db: Database, target: Target, game: str) -> str | None:
    """So that a new time moves the subscription that is there, and adds no second one."""
    chat = chats.find(db, target.place.chat)
    spoken = chat.language if chat and chat.kind != "channel" else None
    found = subscriptions.of_chat(db, target.place.chat)
    used = [each.language for each in found if (each.place, each.game) == (target.place, game)]
    return used[0] if used and spoken not in used else spoken


async def _subscribe_channel(scene: Scene, text: str) -> None:
    """Whatever needs saying is said to an admin, in their own chat and language."""
    admin = await hide_command_and_find_admin(scene)
    target, wanted = Target(scene.place, "channel", scene.event.chat_title), None
    with suppress(Refusal):
        wish = read_wish(text, daily_games(scene.world.routes), scene._)
        await require_right_to_post(scene.world.telegram, target, scene._)
        if not wish.chat:
            wanted = draft(scene.db, wish, target, admin, scene.chat.language, scene.random)
    if wanted:
        await posting.activate(scene, wanted)
    if admin and wanted:
        scene.tell(Place(admin), CONFIRMED, **asdict(wanted))
    elif admin:
        scene.tell(Place(admin), ASKED, text=text, chat=scene.place.chat, title=target.title)


@routes.note(ORDERED)
async def activate_as_ordered(scene: Scene, wanted: Subscription) -> None:
    here = replace(wanted, chat_id=scene.place.chat)
    await posting.activate(scene, schedule.renewed(scene.db, here))


@routes.note(CONFIRMED)
async def confirm_to_admin(scene: Scene, subscription: Subscription) -> None:
    _confirm(scene, subscription)


@routes.note(ASKED)
async def continue_in_private(scene: Scene, asked: ChannelCommand) -> None:
    try:
        await subscribe(scene, f"{asked.chat} {asked.text}")
    except Refusal as refusal:
        lead = scene._("The /subscribe in {chat} didn’t work.", chat=asked.title)
        raise Refusal(lines(lead, refusal.reason), _set_up(scene, asked.chat)) from None


@routes.note(JOINED)
async def notice_channel(scene: Scene, _note: Joined) -> None:
    """A private channel has no @name, so this offer is the easy way to set one up."""
    is_new = scene.chat.kind == "channel" and not subscriptions.of_chat(scene.db, scene.place.chat)
    if is_new and chats.find(scene.db, scene.user.id):
        scene.tell(
            Place(scene.user.id), INVITED, chat=scene.place.chat, title=scene.event.chat_title
        )


@routes.note(INVITED)
async def offer_set_up(scene: Scene, channel: Channel) -> None:
    text = scene._("Thanks for adding me to {chat}!", chat=channel.title)
    scene.say(text, _set_up(scene, channel.chat))


def _set_up(scene: Scene, chat: int) -> list[list[Button]]:
    return [[Subscribe(str(chat)).button(scene._("🔔 Set up a daily puzzle"))]]


def _confirm(scene: Scene, subscription: Subscription) -> None:
    _ = scene._
    if subscription.kind == "private":
        lead = _("🔔 Done! You’ll get a puzzle every day.")
    else:
        lead = _("🔔 Done! {chat} will get a puzzle every day.", chat=subscription.name)
    label = wording.label(_, scene.world.routes, subscription)
    scene.menu(
        paragraphs(lead, lines(label, wording.next_post(_, subscription, scene.now))),
        [[ListSubscriptions().button(_("🗓 Subscriptions"))]],
    )
