"""Whom the bot serves. With WORDNIGHT_ACCESS=invited, a stranger leaves nothing in the database.

The gate looks at an event twice. Before it is stored, only the database is asked, so that no chat
waits for another; an unknown sender's event waits in memory while Telegram is asked. In the chat's
own queue the gate checks that a guest still belongs, and holds back scheduled posts.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.chat.routes import INSTALLED
from bot.chat.world import Unanswered, World
from bot.core.dispatcher import Answer, Handler
from bot.core.journal import Effects
from bot.core.pacing import Buckets, Rate
from bot.core.tasks import Tasks
from bot.events import ANNOUNCED, JOINED, MIGRATED, Event, Note, Place, Pressed, Said
from bot.locales.speaker import N_, Speaker
from bot.messages import Message, keyboard, plain_text
from bot.operating import owner_link, owners
from bot.store import access, chats
from bot.store.database import DiskError

log = logging.getLogger(__name__)

Retry = Callable[[], Awaitable[None]]

PRIVATE_BOT = N_("Sorry, this is a private bot. If its owner lets you in, I’ll tell you here.")
MOST_WAITING = 200
"""Requests that the owners can still find in /status. The oldest makes room."""
MOST_HELD = 50
"""Events of one chat that wait for Telegram's answer."""
OPENING_SECONDS = 60
"""Time enough for the event that invites a chat to be handled and stored."""
_QUESTIONS = Rate(5, 60)
_RECHECKS = Rate(1, 600)
_REPEATS = Rate(1, 86_400)
_REQUESTS = Rate(3, 3600)
_OWN_DATA = frozenset({"privacy", "mydata", "deleteme", "erase"})
"""Commands, links and buttons that stay open to whoever played before the bot became private."""


class Gate:
    """Stands between the dispatcher and the host. `send` and `answer` store nothing."""

    def __init__(
        self,
        world: World,
        host: Handler,
        tasks: Tasks,
        send: Callable[[Message], None],
        answer: Answer,
    ) -> None:
        self._world = world
        self._host = host
        self.apologise = host.apologise
        self._db = world.db
        self._tasks = tasks
        self._send = send
        self._answer = answer
        self._is_open = world.settings.access == "open"
        self._opened_until: dict[int, float] = {}
        self._held: dict[int, list[tuple[Event, Retry]]] = {}
        self._questions = Buckets(_QUESTIONS)
        self._rechecks = Buckets(_RECHECKS)
        self._repeats = Buckets(_REPEATS)
        self._requests = Buckets(_REQUESTS)

    @property
    def _now(self) -> float:
        return self._world.clock.monotonic()

    def serves_chat(self, chat: int) -> bool:
        """From the database alone."""
        return (
            self._is_open
            or self._now < self._opened_until.get(chat, 0)
            or self._is_invited(chat)
            or bool(access.hosts_of(self._db, chat))
        )

    def admits(self, event: Event, retry: Retry) -> bool:
        """Whether the event may be stored. If it may be a moment later, `retry` is called then."""
        if self._is_open:
            return True
        chat = self._chat_of(event)
        if self._invites(event):
            self._opened_until[chat] = self._now + OPENING_SECONDS
        if self.serves_chat(chat) or self._is_about_stored_data(event):
            return True
        if _asks_for_service(event) and not access.is_banned(self._db, event.user.id, chat):
            if chat not in self._held:
                self._held[chat] = []
                self._tasks.spawn(self._decide(chat, event))
            if len(self._held[chat]) < MOST_HELD:
                self._held[chat].append((event, retry))
        return False

    async def handle(self, event: Event) -> Effects:
        if isinstance(event, Note):
            # It is handled in any case, so that a schedule goes on once its chat is served again.
            effects = await self._host.handle(event)
            elsewhere = [each for each in effects.messages if each.place.chat != event.place.chat]
            if len(elsewhere) < len(effects.messages) and not await self._may_post(event):
                effects.messages = elsewhere
            return effects
        if self._is_open:
            return await self._host.handle(event)
        if not self._is_about_stored_data(event) and not await self.serves(event):
            return Effects()
        effects = await self._host.handle(event)
        if effects.messages or effects.writes:
            self._remember_guest(event, effects)
        return effects

    async def serves(self, event: Event) -> bool:
        """Asks Telegram if it must. Whoever is not served is told so, and so are the owners."""
        if self._is_open or await self._still_serves(event):
            return True
        await self._turn_away(event)
        return False

    def _chat_of(self, event: Event) -> int:
        known = chats.find(self._db, event.place.chat)
        return (known and known.moved_to) or event.place.chat

    def _is_invited(self, chat: int) -> bool:
        return access.is_allowed(self._db, chat) or chat in self._world.owners

    def _invites(self, event: Event) -> bool:
        """Whether handling this event will make its chat one that is served."""
        if migrated := MIGRATED.read(event):
            return self.serves_chat(migrated.old)
        if _is_arrival(event):
            return event.user.id in self._world.owners
        return owner_link.usable_stamp(self._world, _link(event)) is not None

    def _is_about_stored_data(self, event: Event) -> bool:
        match event:
            case Note() if migrated := MIGRATED.read(event):
                return bool(chats.find(self._db, migrated.old))
            case Note():
                wanted = not _is_arrival(event)
            case Said(command=command):
                wanted = event.place.private and (_link(event) or command) in _OWN_DATA
            case Pressed(data=data):
                wanted = event.place.private and data.partition(":")[0] in _OWN_DATA
        return wanted and bool(chats.find(self._db, event.place.chat))

    async def _decide(self, chat: int, event: Event) -> None:
        try:
            try:
                belongs = await self._belongs(event)
            finally:
                held = self._held.pop(chat)
            if belongs:
                await asyncio.gather(*(retry() for _, retry in held))
            else:
                for each, _ in held:
                    await self._turn_away(each)
        except DiskError as error:
            log.warning("A new guest must write again: %s", error)

    async def _may_post(self, note: Note) -> bool:
        chat = self._chat_of(note)
        if access.is_banned(self._db, chat):
            return chat in self._world.owners
        if self._is_open or await self._still_serves(note):
            return True
        if not note.place.private:
            await self._ask_owners(note)
        return False

    async def _still_serves(self, event: Event) -> bool:
        chat = self._chat_of(event)
        if self._is_invited(chat) or self._invites(event):
            return True
        if self._rechecks.wait(chat, self._now) and access.hosts_of(self._db, chat):
            return True
        return await self._belongs(event)

    async def _belongs(self, event: Event) -> bool:
        """Asks Telegram, and stores the answer if it is yes."""
        chat = self._chat_of(event)
        seen_in = access.hosts_of(self._db, chat)
        if not seen_in and not self._questions.try_take(chat, self._now):
            return False
        if not event.place.private:
            return await self._was_made_by_an_owner(chat)
        hosts = access.host_chats(self._db)
        # A link in a daily post names its chat, which is therefore asked first.
        prefix, token, *_ = f"{_link(event)}_".split("_")
        linked = access.chat_of_daily(self._db, token) if prefix == "d" else None
        for host in sorted(hosts, key=lambda host: (host != linked, host not in seen_in)):
            if await self._is_guest(chat, host, seen_in.get(host), by_link=host == linked):
                self._rechecks.take(chat, self._now)
                return True
        return False

    async def _is_guest(self, user: int, host: int, visitor: bool | None, *, by_link: bool) -> bool:
        """`visitor` is how they were last seen there, or None if they never were."""
        telegram, was_seen = self._world.telegram, visitor is not None
        try:
            member = await telegram.member(host, user)
            is_inside = member["status"] not in ("left", "kicked") and member.get("is_member", True)
            if not is_inside and by_link and not visitor:
                # Anyone can read a public channel, and could join it.
                visitor = "username" in await telegram.find_chat(host)
        except Unanswered:
            return was_seen
        belongs = bool(is_inside or (visitor and member["status"] != "kicked"))
        if belongs and (not was_seen or by_link):
            await self._db.commit([access.add_guest(user, host, visitor=bool(visitor))])
        elif was_seen and not belongs:
            await self._db.commit([access.remove_guest(user, host)])
        return belongs

    async def _was_made_by_an_owner(self, chat: int) -> bool:
        """For chats that the bot joined before it had an owner, or noted who added it.

        Being an admin is not enough: anyone can make an owner an admin of their own group.
        """
        for owner in self._world.owners:
            with suppress(Unanswered):
                if (await self._world.telegram.member(chat, owner))["status"] == "creator":
                    await self._db.commit([access.allow(chat), access.mark_joined(chat)])
                    return True
        return False

    def _remember_guest(self, event: Event, effects: Effects) -> None:
        """Telegram calls a commenter `left`, so only their comments show that they belong."""
        user, chat = event.user.id, self._chat_of(event)
        if user > 0 > chat:
            was_visitor = access.hosts_of(self._db, user).get(chat)
            visitor = bool(event.place.commented_post)
            if was_visitor is None or visitor > was_visitor:
                effects.writes.append(access.add_guest(user, chat, visitor=visitor))

    async def _turn_away(self, event: Event) -> None:
        chat = self._chat_of(event)
        if not _asks_for_service(event) or access.is_banned(self._db, event.user.id, chat):
            return
        line = _polite_line(self._world.speaker(chat, event.user.language), event)
        # A group that becomes a supergroup reports a join too, and must not be turned away.
        is_heard = event.chat_kind != "channel" and not JOINED.read(event)
        if isinstance(event, Pressed):
            if event.query_id:
                await self._answer(event.query_id, plain_text(line), True)
        elif is_heard and self._repeats.try_take(("line", chat), self._now):
            self._send(Message(event.place, line))
        await self._ask_owners(event)

    async def _ask_owners(self, event: Event) -> None:
        chat, waiting = self._chat_of(event), self._world.waiting
        if chat not in waiting or _link(event) or JOINED.read(event):
            waiting[chat] = event
        if len(waiting) > MOST_WAITING:
            del waiting[next(iter(waiting))]
        # Strangers share one allowance, so that they cannot use up that of an owner who asks.
        by_owner = event.user.id in self._world.owners
        key = ("request", chat, by_owner)
        if self._repeats.wait(key, self._now) or not self._requests.try_take(by_owner, self._now):
            return
        self._repeats.take(key, self._now)
        for owner in self._world.owners:
            text, buttons = await owners.card(self._world, self._world.speaker(owner), chat)
            self._send(Message(Place(owner), text, keyboard(buttons)))


def _polite_line(_: Speaker, event: Event) -> str:
    if _link(event).startswith(f"{owner_link.PREFIX}_"):
        return _(owner_link.SPENT)
    return _(PRIVATE_BOT)


def _is_arrival(event: Event) -> bool:
    return not event.place.private and bool(JOINED.read(event) or ANNOUNCED.read(event))


def _asks_for_service(event: Event) -> bool:
    """A group's talk, and its commands for other bots, do not."""
    if isinstance(event, Said):
        return event.to_bot or event.command in INSTALLED.commands
    return isinstance(event, Pressed) or _is_arrival(event)


def _link(event: Event) -> str:
    """The payload of the deep link that was followed, if one was."""
    if isinstance(event, Said) and event.place.private and event.command == "start":
        return event.text
    if isinstance(event, Pressed) and not event.query_id and event.data.startswith("go:d_"):
        return event.data.removeprefix("go:")  # The app follows a daily post's link this way.
    return ""
