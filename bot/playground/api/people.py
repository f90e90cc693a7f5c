"""People, and all that they can do to a bot or a chat with a Telegram app."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.playground.api import markup, model
from bot.playground.api.markup import Button
from bot.playground.api.model import ADMIN_RIGHTS, BOT, Chat, Member, Message, User
from bot.playground.api.wire import Json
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
            sender, sender_chat = model.ANONYMOUS_ADMIN, chat
        elif as_channel:
            sender, sender_chat = model.CHANNEL_SENDER, as_channel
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
        origin = {"type": "channel", "chat": post.chat.wire(), "message_id": post.id}
        extra = {"is_automatic_forward": True, "forward_origin": origin | {"date": int(post.sent)}}
        copy = self._world.compose(
            group, model.LINKED_CHANNEL, body=post.body, sender_chat=post.chat, extra=extra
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


class Admin:
    """What the owner of a group or channel can do to it, and to the bot in it."""

    def __init__(self, world: World, chat: Chat) -> None:
        self._world = world
        self._chat = chat
        self._owner = next(m.user for m in chat.members.values() if m.status == "creator")

    def promote(self, person: Person, *, anonymous: bool = False) -> None:
        self._chat.members[person.id] = Member(
            person.user, "administrator", ADMIN_RIGHTS, is_anonymous=anonymous
        )

    def add_bot(self) -> None:
        """Add the bot: to a group as a member, to a channel as an admin."""
        if self._chat.kind == "channel":
            self.promote_bot()
        else:
            self._chat.privacy_mode = self._world.privacy_mode
            bot = self._chat.member(BOT)
            was_restricted = bot.status == "restricted"
            self._change_bot(replace(bot, is_member=True) if was_restricted else Member(BOT))
            self._announce(self._chat, {"new_chat_members": [BOT.wire()]})

    def promote_bot(self, without: Iterable[str] = ()) -> None:
        """Make the bot an admin with every right but these, such as `can_post_messages`."""
        self._change_bot(Member(BOT, "administrator", ADMIN_RIGHTS.difference(without)))

    def kick_bot(self) -> None:
        self._change_bot(Member(BOT, "kicked"))

    def remove_bot(self) -> None:
        """Take the bot out without banning it. A restriction stays."""
        bot = self._chat.member(BOT)
        is_restricted = bot.status == "restricted"
        self._change_bot(replace(bot, is_member=False) if is_restricted else Member(BOT, "left"))

    def restrict_bot(self) -> None:
        """Take some rights from the bot, but not that to write."""
        rights = frozenset({"can_send_messages", "can_send_photos"})
        self._change_bot(Member(BOT, "restricted", rights))

    def mute_bot(self) -> None:
        self._change_bot(Member(BOT, "restricted"))

    def unmute_bot(self) -> None:
        self._change_bot(Member(BOT))

    def link(self, group: Chat) -> None:
        """Make a group this channel's discussion group. `Person.relay` copies a post there."""
        self._chat.linked, group.linked = group, self._chat

    def open_direct_messages(self) -> Chat:
        """The chat in which this channel's readers write to it."""
        inbox = self._world.new_chat("supergroup", self._chat.title)
        inbox.is_direct_messages, inbox.members = True, dict(self._chat.members)
        return inbox

    def delete_chat(self) -> None:
        self._chat.deleted = True

    def open_topic(self, name: str) -> int:
        """Open a topic in a forum, and give its thread id."""
        chat = self._chat
        chat.last_message_id = max(chat.last_message_id, 1)  # Thread 1 is General.
        topic = chat.last_message_id + 1
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        chat.topics[topic] = model.Topic(self._announce(chat, created, topic))
        return topic

    def close_topic(self, topic: int) -> None:
        self._chat.topics[topic].closed = True
        self._announce(self._chat, {"forum_topic_closed": {}}, topic)

    def reopen_topic(self, topic: int) -> None:
        self._chat.topics[topic].closed = False
        self._announce(self._chat, {"forum_topic_reopened": {}}, topic)

    def delete_topic(self, topic: int) -> None:
        """Remove a topic with its messages, of which the bot is not told."""
        del self._chat.topics[topic]
        for message in [m for m in self._chat.messages.values() if m.topic == topic]:
            self._world.delete(message)

    def migrate(self, notices: Iterable[str] = ("old", "new")) -> Chat:
        """Turn a group into a supergroup; `notices` says which chats tell the bot, in order.

        The notice `join` is the new chat's report that the bot has become a member.
        """
        old = self._chat
        if old.kind != "group":
            raise ValueError(f"only a basic group migrates, and this is a {old.kind}")
        old.migrated_to = new = self._world.new_chat("supergroup", old.title)
        new.members, new.lurkers = dict(old.members), old.lurkers
        new.privacy_mode, new.bot_spoke_last = old.privacy_mode, old.bot_spoke_last
        news = {
            "old": (old, {"migrate_to_chat_id": new.id}),
            "new": (new, {"migrate_from_chat_id": old.id}),
        }
        for notice in notices:
            if notice == "join":
                self._world.change_bot(new, self._owner, new.members.pop(BOT.id))
            else:
                self._announce(*news[notice])
        return new

    def _change_bot(self, member: Member) -> None:
        self._world.change_bot(self._chat, self._owner, member)

    def _announce(self, chat: Chat, news: Json, topic: int | None = None) -> Message:
        return self._world.publish(self._world.compose(chat, self._owner, topic=topic, extra=news))
