"""What the owner of a group or channel can do to it, and to the bot in it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.playground.api import wire
from bot.playground.api.model import BOT, Chat, Member, Message, Topic
from bot.playground.api.people import Person
from bot.playground.api.refusal import Json
from bot.playground.api.world import World


class Admin:
    def __init__(self, world: World, chat: Chat) -> None:
        self._world = world
        self._chat = chat
        self._owner = next(m.user for m in chat.members.values() if m.status == "creator")

    def promote(self, person: Person, *, anonymous: bool = False) -> None:
        self._chat.members[person.id] = Member(
            person.user, "administrator", wire.ADMIN_RIGHTS, is_anonymous=anonymous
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
            self._announce(self._chat, {"new_chat_members": [wire.user(BOT)]})

    def promote_bot(self, without: Iterable[str] = ()) -> None:
        """Make the bot an admin with every right but these, such as `can_post_messages`."""
        self._change_bot(Member(BOT, "administrator", wire.ADMIN_RIGHTS.difference(without)))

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
        chat.topics[topic] = Topic(self._announce(chat, created, topic))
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
