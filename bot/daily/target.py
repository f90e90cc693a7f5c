"""The chat that a subscription is for, and who may manage it."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass

from bot.chat.scene import Refusal, Scene
from bot.chat.world import Directory, Unanswered
from bot.events import ChatKind, Place
from bot.locales.speaker import Speaker
from bot.messages import Message
from bot.store import channels, chats, subscriptions
from bot.store.subscriptions import Subscription

MOST_ASKED = 20
"""How many chats Telegram is asked about, to find those that someone administers."""


@dataclass(frozen=True, slots=True)
class Target:
    place: Place
    kind: ChatKind
    title: str
    username: str = ""
    has_comments: bool = False


async def managed_chat(scene: Scene, name: str) -> Target:
    """The chat of this @name or id, or else this one, if the user administers it."""
    _ = scene._
    if not name:
        await scene.require_admin()
        return await this_chat(scene)
    if not scene.private:
        raise Refusal(_("To set up another chat, name it in a private chat with me."))
    target = await find_chat(scene.world.telegram, name, _)
    with suppress(Unanswered):
        if await scene.world.telegram.is_admin(target.place.chat, scene.place.chat):
            return target
    raise Refusal(_("Only an admin of {chat} can do that, and I must be one too.", chat=name))


async def this_chat(scene: Scene) -> Target:
    if scene.chat.kind == "channel":
        with suppress(Refusal):
            return await find_chat(scene.world.telegram, str(scene.place.chat), scene._)
    return Target(scene.place, scene.chat.kind, scene.event.chat_title)


async def managed_subscription(scene: Scene, token: str) -> tuple[Subscription, Target]:
    """The token is in every post's link, so it proves nothing about the presser."""
    found = subscriptions.find(scene.db, token)
    if not found or found.state == "ended":
        raise Refusal(scene._("That button is out of date."))
    # Whoever set it up keeps control while the bot, being removed, cannot see the admins.
    if found.state == "paused" and found.user_id == scene.user.id:
        return found, Target(found.place, found.kind, found.title, found.username)
    name = "" if found.chat_id == scene.place.chat else str(found.chat_id)
    return found, await managed_chat(scene, name)


async def administers(scene: Scene, chat: int) -> bool:
    """Of the person whose private chat this is."""
    with suppress(Unanswered):
        return await scene.world.telegram.is_admin(chat, scene.place.chat)
    return False


async def own_channels(scene: Scene) -> list[Target]:
    """Those where both this person and the bot are admins."""

    async def if_theirs(chat: int) -> Target | None:
        with suppress(Refusal):
            if await administers(scene, chat):
                return await find_chat(scene.world.telegram, str(chat), scene._)
        return None

    known = await channels.candidates(scene.db, scene.place.chat, MOST_ASKED)
    return list(filter(None, await asyncio.gather(*map(if_theirs, known))))


async def find_chat(telegram: Directory, name: str, _: Speaker) -> Target:
    try:
        found = await telegram.find_chat(name if name.startswith("@") else int(name))
    except Unanswered:
        raise Refusal(
            _("I can’t see {chat}. Check the name, and add me there as an admin.", chat=name)
        ) from None
    kind = found["type"].removeprefix("super")
    has_comments = kind == "channel" and "linked_chat_id" in found
    title, username = found.get("title", ""), found.get("username", "")
    return Target(Place(found["id"]), kind, title, username, has_comments)


async def may_post(telegram: Directory, chat: int, kind: ChatKind) -> bool:
    try:
        me = await telegram.member(chat, telegram.me.id)
    except Unanswered:
        return False
    if kind == "channel":
        return bool(me.get("can_post_messages"))
    return me["status"] not in ("left", "kicked") and me.get("can_send_messages", True)


async def require_right_to_post(telegram: Directory, target: Target, _: Speaker) -> None:
    if not await may_post(telegram, target.place.chat, target.kind):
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
