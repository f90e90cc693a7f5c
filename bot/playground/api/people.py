"""People, and all that they can do to a bot with a Telegram app."""

import re
from dataclasses import replace

from bot.playground.api import markup, wire
from bot.playground.api.keyboard import Button
from bot.playground.api.model import (
    ANONYMOUS_ADMIN,
    BOT,
    CHANNEL_SENDER,
    LINKED_CHANNEL,
    Chat,
    Member,
    Message,
    User,
)
from bot.playground.api.refusal import Json
from bot.playground.api.world import Press, World

_DEEP_LINK = re.compile(
    rf"https://t\.me/{BOT.username}(?:\?(start|startgroup)(?:=([A-Za-z0-9_-]{{0,64}}))?)?",
    re.IGNORECASE,
)


def deep_link(url: str) -> tuple[str, str] | None:
    """The kind (`start` or `startgroup`) and payload of a link to the bot."""
    link = _DEEP_LINK.fullmatch(url)
    return ((link[1] or "start").lower(), link[2] or "") if link else None


class Person:
    def __init__(self, world: World, user: User) -> None:
        self.user = user
        self.id = user.id
        self.name = user.name
        self.chat = Chat(user.id, "private", user.name, user.username)
        """Their private chat with the bot."""
        self.chat.members[user.id] = Member(user)
        self._world = world
        world.chats[user.id] = self.chat

    def say(
        self,
        text: str,
        chat: Chat | None = None,
        *,
        reply_to: Message | None = None,
        topic: int | None = None,
        anonymous: bool = False,
        as_channel: Chat | None = None,
        forwarded: bool = False,
        document: tuple[str, bytes] | None = None,
    ) -> Message:
        """Write in a chat: by default that of `reply_to`, or else their private one.

        In a channel this is a post. With a `document` (name and content), `text` is its caption.
        """
        chat = chat or (reply_to.chat if reply_to else self.chat)
        # People can comment on a channel's post without joining its group.
        if not (reply_to and reply_to.root.copied_post):
            self._enter(chat)
        sender, sender_chat = self.user, None
        if anonymous or chat.member(self.user).is_anonymous:
            sender, sender_chat = ANONYMOUS_ADMIN, chat
        elif as_channel:
            sender, sender_chat = CHANNEL_SENDER, as_channel
        extra = self._forward_origin() if forwarded else None
        if reply_to and reply_to.chat is not chat:
            origin = self._forward_origin()["forward_origin"]
            extra, reply_to = {"external_reply": {"origin": origin}}, None
        if self.user.is_bot:
            chat.bot_spoke_last = False
        message = self._world.compose(
            chat,
            sender,
            body=markup.typed(text),
            html=text,
            topic=reply_to.topic if reply_to else topic,
            reply_to=reply_to and (reply_to.current or reply_to),
            file=self._world.store_file(*document) if document else None,
            sender_chat=sender_chat,
            extra=extra,
        )
        return self._world.publish(message)

    def edit(self, message: Message, text: str) -> Message:
        now = self._world.clock.now()
        return self._world.publish(
            replace(message, body=markup.typed(text), html=text, time=now, first_sent=message.sent)
        )

    def delete(self, message: Message) -> None:
        """Remove a message, of which the bot is not told."""
        self._world.delete(message)

    def press(self, message: Message, button: Button | str) -> Press:
        """Press a callback button, given by its label or whole (stale or made up, if you like)."""
        button = message.button(button) if isinstance(button, str) else button
        if button.data is None:
            raise ValueError(f"{button.text!r} sends the bot nothing; a link is for `follow`")
        return self._world.press(self.user, message, button.data)

    def follow(self, url: str, group: Chat | None = None) -> Message:
        """Open a deep link and press Start. A `startgroup` link needs the group to choose."""
        match deep_link(url):
            case ("start", payload):
                return self.say(f"/start {payload}")
            case ("startgroup", payload) if group:
                return self.say(f"/start@{BOT.username} {payload}", group)
        raise ValueError(f"{url} does not open a chat with @{BOT.username}")

    def relay(self, post: Message, group: Chat) -> Message:
        """Copy a channel's post to its discussion group, as Telegram does by itself."""
        origin = {"type": "channel", "chat": wire.chat(post.chat), "message_id": post.id}
        extra = {"is_automatic_forward": True, "forward_origin": origin | {"date": int(post.sent)}}
        copy = self._world.compose(
            group, LINKED_CHANNEL, body=post.body, sender_chat=post.chat, extra=extra
        )
        return self._world.publish(copy)

    def join(self, chat: Chat) -> None:
        """Become a member, as speaking there also does. The bot is not told."""
        chat.members.setdefault(self.id, Member(self.user))

    def leave(self, chat: Chat) -> None:
        chat.members[self.id] = Member(self.user, "left")

    def open_chat(self) -> None:
        """Let the bot write to them, as having pressed Start on an earlier day would."""
        self._enter(self.chat)

    def block(self) -> None:
        self._world.change_bot(self.chat, self.user, Member(BOT, "kicked"))

    def unblock(self) -> None:
        self._world.change_bot(self.chat, self.user, Member(BOT))

    def delete_account(self) -> None:
        self.chat.deleted = True

    def _enter(self, chat: Chat) -> None:
        if chat is not self.chat:
            self.join(chat)
        elif chat.member(BOT).status == "kicked":
            self.unblock()
        else:
            chat.members.setdefault(BOT.id, Member(BOT))

    def _forward_origin(self) -> Json:
        date = int(self._world.clock.now())
        return {"forward_origin": {"type": "hidden_user", "sender_user_name": "?", "date": date}}
