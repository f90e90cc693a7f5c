"""Who may do what with a pack."""

from contextlib import suppress
from typing import NamedTuple

from bot.chat.buttons import whole_number
from bot.chat.scene import Refusal, Scene
from bot.chat.world import Unanswered
from bot.packs.buttons import ListPacks
from bot.packs.reading import MOST_PACKS
from bot.store import packs
from bot.store.packs import EVERY_CHAT, Summary


class OtherChat(NamedTuple):
    id: int
    title: str
    is_channel: bool


def names_a_chat(word: str) -> bool:
    return word.startswith("@") or (whole_number(word) or 0) < 0


async def administered(scene: Scene, name: str) -> OtherChat | None:
    """The group or channel of this @name or id, if the user is among its admins."""
    telegram = scene.world.telegram
    with suppress(Unanswered):
        found = await telegram.find_chat(whole_number(name) or name)
        if found["id"] < 0 and await telegram.is_admin(found["id"], scene.place.chat):
            return OtherChat(found["id"], found.get("title", ""), found["type"] == "channel")
    return None


async def require_administered(scene: Scene, name: str) -> OtherChat:
    _ = scene._
    if not scene.private:
        raise Refusal(_("To set up another chat, name it in a private chat with me."))
    if chat := await administered(scene, name):
        return chat
    raise Refusal(_("Only an admin of {chat} can do that, and I must be one too.", chat=name[:40]))


def is_here(scene: Scene, pack: Summary) -> bool:
    return pack.chat in (scene.place.chat, EVERY_CHAT)


def may_list(scene: Scene, pack: Summary) -> bool:
    """A pack was given to a group to keep its list from the members, so it is not shown there."""
    return not pack.secret and (scene.private or not pack.source)


def may_share(scene: Scene, pack: Summary) -> bool:
    return not pack.source and pack.chat == scene.place.chat


async def pressed_pack(scene: Scene, pack_id: int) -> Summary:
    """One of this chat's or, in private, of a chat that the user administers."""
    pack = packs.with_id(scene.db, pack_id)
    if pack and is_here(scene, pack):
        return pack
    if pack and scene.private and pack.chat < 0 and await administered(scene, str(pack.chat)):
        return pack
    raise Refusal(scene._("That pack is gone."))


def require_room(scene: Scene, chat: int, name: str) -> None:
    own = packs.of_chat(scene.db, chat)
    if name not in own and len(own) >= MOST_PACKS:
        _ = scene._
        raise Refusal(
            _("A chat can have {most} packs. Delete one first.", most=MOST_PACKS),
            [[ListPacks("" if chat == scene.place.chat else str(chat)).button(_("📦 Packs"))]],
        )


def new_token(scene: Scene) -> str:
    return f"{scene.random.getrandbits(64):016x}"
