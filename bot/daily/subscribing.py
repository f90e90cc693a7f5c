"""/subscribe: typed in the chat itself, or in an admin's private chat."""

from contextlib import suppress
from dataclasses import asdict, replace

from bot.chat.questions import NoAnswer
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import (
    days,
    drafting,
    pack_choice,
    panel,
    posting,
    schedule,
    wizard,
    wording,
)
from bot.daily.buttons import ListSubscriptions, RemindMe, Subscribe
from bot.daily.notes import ASKED, CONFIRMED, INVITED, ORDERED, Channel, ChannelCommand
from bot.daily.pack_choice import Chosen
from bot.daily.puzzles import daily_games
from bot.daily.request import Wish, read_wish
from bot.daily.target import (
    Target,
    hide_command_and_find_admin,
    managed_chat,
    own_channels,
    require_right_to_post,
    this_chat,
    without_own_name,
)
from bot.events import JOINED, Joined, Place, Said
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import Button
from bot.store import channels, chats, daily, subscriptions
from bot.store.subscriptions import EVERY_DAY, Subscription

routes = Routes()

EVERYWHERE = ("private", "group", "channel")


@routes.command("subscribe", N_("Get a puzzle every day"), kinds=EVERYWHERE, button=Subscribe)
async def subscribe(scene: Scene, text: str) -> None:
    if scene.chat.kind == "channel":
        await _subscribe_channel(scene, await without_own_name(scene, text))
    elif scene.private and not text and (theirs := await own_channels(scene)):
        wizard.ask_where(scene, theirs)
    else:
        await _fulfil(scene, _read(scene, text))


@routes.button(RemindMe)
async def remind_me(scene: Scene, pressed: RemindMe) -> None:
    """Answers as to a typed command, since a button's answer would replace the result."""
    typed = Said(place=scene.place, user=scene.user, message_id=0, text=pressed.text)
    anew = Scene(scene.world, typed, scene.chat, scene.effects)
    await _fulfil(anew, _read(scene, pressed.text), has_just_played=True)


async def _hear_answer(scene: Scene, so_far: str, answer: str) -> None:
    try:
        more = _read(scene, answer)
    except Refusal as refusal:
        raise NoAnswer(refusal.reason) from None
    await _fulfil(scene, _read(scene, so_far).updated_by(more))


routes.answers[wizard.LISTENER] = _hear_answer


def _read(scene: Scene, text: str) -> Wish:
    return read_wish(text, daily_games(INSTALLED), scene._)


async def _fulfil(scene: Scene, wish: Wish, *, has_just_played: bool = False) -> None:
    target = await managed_chat(scene, wish.chat)
    if wish.chat:
        await require_right_to_post(scene.world.telegram, target, scene._)
        wish = replace(wish, chat=str(target.place.chat))
    subscriber = scene.place.chat if scene.private else max(scene.user.id, 0)
    if not (drafted := _draft(scene, wish, target, subscriber)):
        wish, _chosen = drafting.with_pack(scene.db, scene._, wish, target, subscriber)
        await wizard.ask(scene, wish, target)
        return
    wanted, chosen = drafted
    if has_just_played:
        played = daily.latest_day(scene.db, subscriber, wanted.game, days.newest(scene.now))
        wanted = replace(wanted, not_before=days.moment(played + 1, wanted.zone))
    _confirm(scene, wanted)
    await _order(scene, wanted, chosen)


def _draft(
    scene: Scene, wish: Wish, target: Target, subscriber: int
) -> tuple[Subscription, Chosen | None] | None:
    return drafting.draft(
        *(scene.db, INSTALLED, scene._, wish, target),
        subscriber=subscriber,
        language=scene.chat.language,
        random=scene.random,
        now=scene.now,
    )


async def _order(scene: Scene, wanted: Subscription, chosen: Chosen | None) -> None:
    pack_choice.hand_over(scene, chosen, wanted.place)
    if wanted.place == scene.place and not chosen:
        await posting.activate(scene, wanted)
    else:
        scene.tell(wanted.place, ORDERED, **asdict(wanted))


async def _subscribe_channel(scene: Scene, text: str) -> None:
    """Whatever needs saying is said to an admin, in their own chat and language."""
    admin = await hide_command_and_find_admin(scene)
    target, drafted = await this_chat(scene), None
    with suppress(Refusal):
        wish = _read(scene, text)
        await require_right_to_post(scene.world.telegram, target, scene._)
        if not wish.chat:
            drafted = _draft(scene, wish, target, admin)
    if drafted:
        await _order(scene, *drafted)
    if admin and drafted:
        scene.tell(Place(admin), CONFIRMED, **asdict(drafted[0]))
    elif admin:
        scene.tell(Place(admin), ASKED, text=text, chat=scene.place.chat, title=target.title)


@routes.note(ORDERED)
async def activate_as_ordered(scene: Scene, wanted: Subscription) -> None:
    here = replace(wanted, chat_id=scene.place.chat)
    await posting.activate(scene, schedule.renewed(scene.db, here, scene.now))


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
    if scene.chat.kind != "channel":
        return
    scene.write(channels.add_admin(scene.place.chat, scene.user.id))
    if not subscriptions.of_chat(scene.db, scene.place.chat) and chats.find(
        scene.db, scene.user.id
    ):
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
    if subscription.weekdays != EVERY_DAY:
        lead = joined(" ", [_("🔔 Done!"), subscription.title])
    elif subscription.kind == "private":
        lead = _("🔔 Done! You’ll get a puzzle every day.")
    else:
        lead = _("🔔 Done! {chat} will get a puzzle every day.", chat=subscription.name)
    label = wording.label(_, INSTALLED, subscription)
    details = [wording.choices(_, subscription), wording.next_post(_, subscription, scene.now)]
    scene.menu(
        paragraphs(lead, lines(label, *details)),
        [[panel.button(scene, subscription), ListSubscriptions().button(_("🗓 Subscriptions"))]],
    )
