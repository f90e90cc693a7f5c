"""The chat that a subscription is for, and who may manage it."""

import re
from contextlib import suppress
from dataclasses import dataclass

from bot.chat.scene import Refusal, Scene
from bot.chat.world import Directory, Unanswered
from bot.events import ChatKind, Place
from bot.locales.speaker import Speaker
from bot.messages import Message
from bot.store import chats


@dataclass(frozen=True, slots=True)
class Target:
    place: Place
    kind: ChatKind
    title: str


async def managed_chat(scene: Scene, name: str) -> Target:
    """The chat of this @name or id, or else this one, if the user administers it."""
    _ = scene._
    if not name:
        await scene.require_admin()
        return Target(scene.place, scene.chat.kind, scene.event.chat_title)
    if not scene.private:
        raise Refusal(_("To set up another chat, name it in a private chat with me."))
    target = await find_chat(scene.world.telegram, name, _)
    with suppress(Unanswered):
        if await scene.world.telegram.is_admin(target.place.chat, scene.place.chat):
            return target
    raise Refusal(_("Only an admin of {chat} can do that, and I must be one too.", chat=name))


async def find_chat(telegram: Directory, name: str, _: Speaker) -> Target:
    try:
        found = await telegram.find_chat(name if name.startswith("@") else int(name))
    except Unanswered:
        raise Refusal(
            _("I can’t see {chat}. Check the name, and add me there as an admin.", chat=name)
        ) from None
    kind = found["type"].removeprefix("super")
    return Target(Place(found["id"]), kind, found.get("title", ""))


async def require_right_to_post(telegram: Directory, target: Target, _: Speaker) -> None:
    with suppress(Unanswered):
        me = await telegram.member(target.place.chat, telegram.me.id)
        if target.kind == "channel":
            may_post = me.get("can_post_messages", False)
        else:
            may_post = me["status"] not in ("left", "kicked") and me.get("can_send_messages", True)
        if may_post:
            return
    raise Refusal(
        _("I may not post in {chat}. Make me an admin there who can post.", chat=target.title)
    )


async def without_own_name(scene: Scene, text: str) -> str:
    """A command that was written for a private chat may be posted in the channel that it names."""
    with suppress(Unanswered):
        found = await scene.world.telegram.find_chat(scene.place.chat) if "@" in text else {}
        if name := found.get("username"):
            return re.sub(rf"@{re.escape(name)}\b", "", text, flags=re.IGNORECASE)
    return text


async def hide_command_and_find_admin(scene: Scene) -> int:
    """Removes a command from its channel, and finds an admin to talk to; 0 if there is none.

    A channel's post names no author. Only people who have written to the bot can be reached,
    so the choice is the first of those, the owner before the others.
    """
    message_id = getattr(scene.event, "message_id", 0)
    scene.send(Message(scene.place, "", mode="delete", message_id=message_id))
    try:
        admins = await scene.world.telegram.admins(scene.place.chat)
    except Unanswered:
        return 0
    return min(admins, key=lambda admin: not chats.find(scene.db, admin), default=0)
