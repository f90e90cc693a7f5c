"""Giving a copy of a pack to another chat, or by a link, without showing its list."""

import asyncio
from dataclasses import dataclass, replace
from urllib.parse import quote, urlencode

from bot.chat.buttons import ButtonData, new_token
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.world import Unanswered
from bot.events import NoteType, Place, Said
from bot.locales.speaker import lines, paragraphs
from bot.messages import Button, Message
from bot.packs import screens
from bot.packs.reading import free_name, tidy_name
from bot.packs.screens import SharePack, back_to_pack, editable_pack, how_to_make
from bot.store import chats, packs
from bot.store.packs import Summary

routes = Routes()

_LINK = "pack"
_CHATS_ASKED = 8


class GivePack(ButtonData, prefix="packgive"):
    pack: int
    chat: int


@dataclass(frozen=True, kw_only=True)
class Given:
    pack: int
    giver: int
    quietly: bool
    title: str = ""
    address: str = ""
    """With these, the giver is told once the chat has the pack."""


@dataclass(frozen=True, kw_only=True)
class Delivered:
    pack: int
    name: str
    title: str
    address: str


@dataclass(frozen=True, kw_only=True)
class Wanted:
    pack: int
    """0 if no admin has a pack of the name."""
    chat: int
    title: str


GIVEN = NoteType("pack_given", Given)
DELIVERED = NoteType("pack_delivered", Delivered)
WANTED = NoteType("pack_wanted", Wanted)


@routes.button(SharePack)
async def share(scene: Scene, pressed: SharePack) -> None:
    _, me = scene._, scene.world.telegram.me
    pack = await editable_pack(scene, pressed.pack)
    scene.charge_heavy_work()
    known = packs.chats_of(scene.db, scene.user.id, _CHATS_ASKED) if scene.private else []
    theirs = await asyncio.gather(*(screens.administered(scene, str(chat)) for chat in known))
    link, to_group = (me.link(f"{_LINK}_{pack.token}", group=group) for group in (False, True))
    command = f"/pack {pack.name} @yourchannel"
    typed = _("For your channel, send me <code>{command}</code>", command=command)
    scene.menu(
        paragraphs(
            screens.title(_, pack),
            lines(_("Whoever opens this link gets a copy to play, and can’t see the list:"), link),
            typed if scene.private else None,
        ),
        [
            [
                Button(
                    _("📨 Send to a friend"),
                    url=f"https://t.me/share/url?{urlencode({'url': link}, quote_via=quote)}",
                )
            ],
            *([_give_button(scene, pack.id, chat.id, chat.title)] for chat in theirs if chat),
            [Button(_("👥 Give it to a group"), url=to_group)],
            [back_to_pack(pack)],
        ],
    )


@routes.link(_LINK)
async def follow_link(scene: Scene, token: str) -> None:
    if not (original := packs.with_token(scene.db, token)):
        raise Refusal(scene._("That pack is gone."))
    if screens.is_here(scene, original):
        screens.show_card(scene, original)
    else:
        await bring_here(scene, original)


async def bring_here(scene: Scene, original: Summary) -> None:
    if not await scene.is_admin():
        raise Refusal(
            scene._(
                "Only admins can give this group a pack. Send its link to an admin: "
                "Share shows it, in your private chat with me."
            )
        )
    receive(scene, original, max(scene.user.id, 0))


@routes.button(GivePack)
async def give_by_button(scene: Scene, pressed: GivePack) -> None:
    await _give(scene, await editable_pack(scene, pressed.pack), str(pressed.chat))


async def give_by_name(scene: Scene, name: str, chat: str) -> None:
    if not (pack := packs.of_chat(scene.db, scene.place.chat).get(name)):
        raise Refusal(scene._("This chat has no such pack. /packs shows how to make one."))
    await _give(scene, pack, chat)


async def _give(scene: Scene, pack: Summary, chat_name: str) -> None:
    link = scene.world.telegram.me.link(f"{_LINK}_{pack.token}")
    advice = lines(scene._("You can send the pack’s link to an admin:"), link)
    chat = await screens.require_administered(scene, chat_name, "" if pack.source else advice)
    _name_of_copy(scene, pack, chat.id)  # Refuses here, where the giver reads, if there is no room.
    scene.tell(
        Place(chat.id),
        GIVEN,
        pack=pack.id,
        giver=scene.user.id,
        quietly=chat.is_channel,
        title=chat.title,
        address=chat_name if chat_name.startswith("@") else str(chat.id),
    )


@routes.note(GIVEN)
async def receive_as_given(scene: Scene, given: Given) -> None:
    if original := packs.with_id(scene.db, given.pack):
        name = receive(scene, original, given.giver, quietly=given.quietly)
        if given.address:
            where = {"title": given.title, "address": given.address}
            scene.tell(Place(given.giver), DELIVERED, pack=given.pack, name=name, **where)


@routes.note(DELIVERED)
async def tell_giver(scene: Scene, done: Delivered) -> None:
    _, pack = scene._, packs.with_id(scene.db, done.pack)
    scene.say(
        paragraphs(
            _("✅ {chat} now has the pack “{name}”.", chat=done.title, name=done.name),
            lines(
                _("For a puzzle from it every day, send me:"),
                screens.example(scene, f"/subscribe {done.address}", done.name),
            ),
        ),
        [[back_to_pack(pack)]] if pack else [],
    )


def receive(scene: Scene, original: Summary, user: int, *, quietly: bool = False) -> str:
    """Returns the copy's name in this chat. Only its maker's own copy can be read."""
    chat = scene.place.chat
    copy = replace(packs.load(scene.db, original), name=_name_of_copy(scene, original, chat))
    token, source = new_token(scene.random), original.source or original.token
    secret = original.secret or not user or user != original.user
    scene.write(
        *packs.save(
            chat,
            copy,
            language=original.language,
            maker=user,
            token=token,
            source=source,
            secret=secret,
        )
    )
    if not quietly:
        news = scene._("🎁 Here is a pack to play with!")
        scene.tell(scene.place, screens.SAVED, name=copy.name, news=str(news))
    return copy.name


async def offer_to_admins(scene: Scene, text: str) -> None:
    """For /pack in a channel, which names no author: whoever has such a pack is asked.

    A post with a list in it is left standing, since it may be the only copy.
    """
    if isinstance(scene.event, Said) and "\n" not in text and not scene.event.quoted:
        scene.send(Message(scene.place, "", mode="delete", message_id=scene.event.message_id))
    try:
        admins = await scene.world.telegram.admins(scene.place.chat)
    except Unanswered:
        return
    theirs = {admin: packs.of_chat(scene.db, admin).get(tidy_name(text)) for admin in admins}
    offers = [(admin, pack.id) for admin, pack in theirs.items() if pack and not pack.source]
    reachable = [(admin, 0) for admin in admins if chats.find(scene.db, admin)]
    for admin, pack_id in offers or reachable[:1]:
        chat, title = scene.place.chat, scene.event.chat_title
        scene.tell(Place(admin), WANTED, pack=pack_id, chat=chat, title=title)


@routes.note(WANTED)
async def ask_maker(scene: Scene, wanted: Wanted) -> None:
    _ = scene._
    if pack := packs.with_id(scene.db, wanted.pack):
        scene.say(
            screens.title(_, pack), [[_give_button(scene, pack.id, wanted.chat, wanted.title)]]
        )
        return
    how = _(
        "For a pack in {chat}, make it here first, and then post /pack and its name there.",
        chat=wanted.title,
    )
    scene.say(paragraphs(how, how_to_make(_)))


def _give_button(scene: Scene, pack: int, chat: int, title: str) -> Button:
    return GivePack(pack, chat).button(scene._("🎁 Give it to {chat}", chat=title))


def _name_of_copy(scene: Scene, original: Summary, chat: int) -> str:
    """A copy replaces an earlier copy of the same pack, and never any other pack."""
    there, source = packs.usable(scene.db, chat), original.source or original.token
    earlier = [pack.name for pack in there.values() if pack.source == source]
    name = earlier[0] if earlier else free_name(original.name, there)
    screens.require_room(scene, chat, name)
    return name
