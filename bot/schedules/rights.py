"""Who may manage a chat's subscriptions, whether the bot may post there, and who is still in it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.chat.scene import Refusal, Scene
from bot.chat.world import Directory, Unanswered
from bot.events import ChatKind, Place
from bot.locales.speaker import Speaker
from bot.store import daily, subscriptions
from bot.store.subscriptions import Subscription

MOST_ASKED = 20
"""How many chats Telegram is asked about, to find those that someone administers."""
SPARE = 5
"""Players read beyond those to be shown, to take the places of people who have left."""


@dataclass(frozen=True, slots=True)
class Target:
    """The chat that a subscription is for."""

    place: Place
    kind: ChatKind
    title: str
    username: str = ""
    has_comments: bool = False


def asker(scene: Scene) -> int:
    """A command that was passed on from a channel has no user, only the admin's private chat."""
    return scene.place.chat if scene.private else max(scene.user.id, 0)


async def managed_chat(scene: Scene, chat: int | str, title: str = "") -> Target:
    """The chat of this @name or id, or else this one, if the user administers it."""
    _ = scene._
    if not chat or chat == scene.place.chat:
        await scene.require_admin()
        return Target(scene.place, scene.chat.kind, scene.event.chat_title)
    if not scene.private:
        raise Refusal(_("To set up another chat, name it in a private chat with me."))
    target = await find_chat(scene.world.telegram, chat, _, title)
    if target.place.chat < 0 and await scene.administers(target.place.chat, asker(scene)):
        return target
    # A private chat's title is not for strangers who know only its id.
    if title or target.username or chat in subscriptions.set_up_by(scene.db, asker(scene)):
        raise Refusal(
            _("Only an admin of {chat} can do that, and I must be one too.", chat=target.title)
        )
    raise Refusal(_("Only an admin of that chat can do that, and I must be one too."))


async def managed(scene: Scene, token: str, *, even_ended: bool = False) -> Subscription:
    """The subscription of a button's token, if its presser may change it."""
    plan = subscriptions.find(scene.db, token)
    if not plan or (plan.state == "ended" and not even_ended):
        raise Refusal(scene._("That button is out of date."))
    # Whoever set it up keeps control while the bot, being removed, cannot see the admins.
    is_own = scene.private and plan.user_id == asker(scene) and plan.state in ("paused", "held")
    if not is_own or await may_post(scene.world.telegram, plan.chat_id, plan.kind):
        target = await managed_chat(scene, plan.chat_id, plan.title)
        if plan.place.chat != scene.place.chat:  # It may have been renamed.
            return replace(plan, title=target.title, username=target.username)
    return plan


async def own_channels(scene: Scene) -> list[Target]:
    """Those where both this person and the bot are admins."""

    async def if_theirs(chat: int) -> Target | None:
        with suppress(Refusal):
            if await scene.administers(chat, asker(scene)):
                return await find_chat(scene.world.telegram, chat, scene._)
        return None

    known = await subscriptions.likely_channels(scene.db, asker(scene), MOST_ASKED)
    return list(filter(None, await asyncio.gather(*map(if_theirs, known))))


async def find_chat(telegram: Directory, chat: int | str, _: Speaker, title: str = "") -> Target:
    try:
        found = await telegram.find_chat(chat)
    except Unanswered:
        if name := title or (isinstance(chat, str) and chat):
            raise Refusal(
                _("I can’t see {chat}. Check the name, and add me there as an admin.", chat=name)
            ) from None
        raise Refusal(_("I can’t see that chat. Add me there as an admin.")) from None
    kind = found["type"].removeprefix("super")
    has_comments = kind == "channel" and "linked_chat_id" in found
    title, username = found.get("title", ""), found.get("username", "")
    return Target(Place(found["id"]), kind, title, username, has_comments)


async def may_post(telegram: Directory, chat: int, kind: ChatKind) -> bool:
    if kind == "private":
        return True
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


async def every_admin(telegram: Directory, chat: int) -> list[int]:
    """Empty unless the bot is an admin too: Telegram hides anonymous admins from other bots."""
    with suppress(Unanswered):
        if await telegram.is_admin(chat, telegram.me.id):
            return await telegram.admins(chat)
    return []


async def first_present(scene: Scene, ranked: list[int], wanted: int) -> tuple[list[int], set[int]]:
    """The first of these people who are still in this group, and the leavers met on the way."""
    chat = scene.place.chat
    present: list[int] = []
    gone: set[int] = set()
    while batch := ranked[len(present) + len(gone) : wanted + len(gone)]:
        asked = [user for user in batch if user != scene.user.id]
        answers = await asyncio.gather(*(scene.has_left(chat, user) for user in asked))
        gone |= {user for user, has_left in zip(asked, answers, strict=True) if has_left}
        present += [user for user in batch if user not in gone]
    scene.write(*(daily.mark_gone(chat, user) for user in gone))
    return present, gone
