"""One event in one chat: what a handler knows, and the effects that it gathers."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any, ParamSpec

from markupsafe import escape

from bot.chat.world import Unanswered, World
from bot.core.journal import Effects
from bot.events import Event, Note, NoteType, Place, Pressed, Said, from_app
from bot.locales.speaker import speaker
from bot.messages import Attachment, Keyboard, Message, Rank, keyboard, plain_text
from bot.store import chats, timers
from bot.store.chats import Chat
from bot.store.database import Write
from bot.store.timers import Timer

_P = ParamSpec("_P")


class Refusal(Exception):
    """Says why not. Whatever the handler did before raising it is undone."""

    def __init__(self, reason: str, buttons: Keyboard = ()) -> None:
        super().__init__()
        self.reason = reason
        self.buttons = buttons
        self.slot = ""
        """For a refused move, the slot of its game's board."""


class NotAMove(Refusal):
    """Text that does not fit the game. Overheard in a group it is talk, and gets no answer."""


class NotAWord(Refusal):
    """Text that fits, but is not plainly a move, such as an unknown word.

    Overheard in a group it gets a 🤔, unless it is `silent`, and is meant if it comes again.
    """

    def __init__(self, reason: str, buttons: Keyboard = (), *, silent: bool = False) -> None:
        super().__init__(reason, buttons)
        self.silent = silent


class Ignored(Exception):
    """Undoes the handler as a Refusal does, and says nothing."""


class Scene:
    """Text given to a scene is escaped, unless it is Markup, as all that `_` returns is."""

    def __init__(self, world: World, event: Event, chat: Chat, effects: Effects) -> None:
        self.world = world
        self.event = event
        self.chat = chat
        self.effects = effects
        self.db = world.db
        self.random = world.random
        self.place = event.place
        self.user = event.user
        self.private = event.place.private
        self.now = world.clock.now()
        self.quoted = event.quoted if isinstance(event, Said) else None
        self._ = speaker(chat.language)

    def say(
        self,
        text: str,
        buttons: Keyboard = (),
        *,
        rank: Rank = Rank.REPLY,
        attachment: Attachment | None = None,
        lifetime: float = 0,
    ) -> None:
        """A new message. A group's quotes what asked for it, and is tidied after any `lifetime`."""
        quote = self.event.message_id if isinstance(self.event, Said) and not self.private else 0
        self.send(
            Message(
                self.place,
                escape(text),
                keyboard(buttons),
                rank,
                reply_to=quote,
                attachment=attachment,
                lifetime=lifetime,
            )
        )

    def menu(self, text: str, buttons: Keyboard = ()) -> None:
        """Replaces the message whose button was pressed; after a command, it is a new one."""
        if not isinstance(self.event, Pressed) or from_app(self.event):
            self.say(text, buttons)
            return
        pressed = self.event.message_id
        message = Message(self.place, escape(text), keyboard(buttons))
        self.send(replace(message, slot=f"menu/{pressed}", mode="edit", message_id=pressed))

    def toast(self, text: str, *, alert: bool = False) -> None:
        """Answers a button, for the presser's eyes only and outside the message budget."""
        self.effects.toast, self.effects.alert = plain_text(text), alert

    def react(self, emoji: str) -> None:
        """To the player's message, in a group. It may be dropped, so it must carry no news."""
        if isinstance(self.event, Said) and not self.private:
            message = Message(self.place, "", rank=Rank.REACTION, mode="react")
            self.send(replace(message, reply_to=self.event.message_id, reaction=emoji))

    def send(self, message: Message) -> None:
        self.effects.messages.append(message)

    def write(self, *writes: Write) -> None:
        """Reads see these only in later events."""
        self.effects.writes += writes

    def tell(
        self, place: Place, kind: NoteType[_P, Any], /, *_: _P.args, **data: _P.kwargs
    ) -> None:
        """The way to change another chat: its own handler gets this note."""
        self.effects.events.append(kind.to(place, *_, **data))

    def schedule(
        self, key: str, due: float, kind: NoteType[_P, Any], /, *_: _P.args, **data: _P.kwargs
    ) -> None:
        """A note to this place by the wall clock. It can still arrive just after `unschedule`."""
        note = kind.to(self.place, *_, **data)
        self.effects.timers.append((Timer(key, due, note), "bulk"))

    def unschedule(self, key: str) -> None:
        self.write(timers.cancel(self.place.chat, key))

    def change_chat(self, **changes: Any) -> None:
        self.chat = replace(self.chat, **changes)
        self._ = speaker(self.chat.language)
        self.write(chats.save(self.chat))

    def change_preferences(self, **changes: Any) -> None:
        self.change_chat(preferences=replace(self.chat.preferences, **changes))

    @property
    def replied_to(self) -> int:
        """The author of the message that this one answers, or 0."""
        return self.quoted.author if self.quoted else 0

    @property
    def is_owner(self) -> bool:
        return self.user.id in self.world.owners

    async def is_admin(self) -> bool:
        if self.private or self.user.id < 0:
            # Only an anonymous admin, or a channel's, can speak as the chat itself.
            return self.private or self.user.id == self.place.chat
        try:
            return await self.world.telegram.is_admin(self.place.chat, self.user.id)
        except Unanswered:
            raise Refusal(
                self._("Telegram didn’t tell me who the admins are. Please try again.")
            ) from None

    async def require_admin(self) -> None:
        if await self.is_admin():
            return
        if isinstance(self.event, Pressed):
            # A press carries its real author, whom Telegram may hide from the list of admins.
            raise Refusal(
                self._(
                    "Only this chat’s admins can do that. Are you an anonymous admin? "
                    "Turn off “Remain anonymous” in your admin rights, and press again."
                )
            )
        raise Refusal(self._("Only this chat’s admins can do that."))

    async def administers(self, chat: int, user: int) -> bool:
        """For any chat and person. It is False if Telegram does not say."""
        with suppress(Unanswered):
            return await self.world.telegram.is_admin(chat, user)
        return False

    async def has_left(self, chat: int, user: int) -> bool:
        """False if Telegram does not say, and for people who comment without having joined."""
        with suppress(Unanswered):
            if user > 0:
                member = await self.world.telegram.member(chat, user)
                outside = member["status"] == "left" or not member.get("is_member", True)
                return member["status"] == "kicked" or (
                    outside and not chats.has_comments(self.db, chat)
                )
        return False

    def charge_heavy_work(self) -> None:
        """Call before an analysis, a puzzle or a file. Refuses whoever asks without end."""
        if isinstance(self.event, Note):  # Nobody asked: a timer did.
            return
        if wait := self.world.heavy_work.wait(self.user.id, self.now):
            raise Refusal(
                self._.plural(
                    "That’s a lot of hard thinking! Ask me again in {n} second.",
                    "That’s a lot of hard thinking! Ask me again in {n} seconds.",
                    math.ceil(wait),
                )
            )
        self.world.heavy_work.take(self.user.id, self.now)


class SteppedAside(Exception):
    """Undoes the handler, and stores its event again for the chat's second queue."""


def step_aside(scene: Scene) -> None:
    """Call before slow work that touches no game. The handler then runs again from its start."""
    if not scene.event.aside:
        raise SteppedAside
