"""All that the local Telegram holds, which of it reaches the bot, and where the bot may go."""

import asyncio
import hashlib
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bot.core.clock import Clock
from bot.playground.api.model import BOT, Chat, ChatKind, File, Member, Message, User
from bot.playground.api.updates import Updates
from bot.playground.api.wire import Json, bad_request, forbidden

_SUPERGROUP_IDS = -1_001_000_000_000


@dataclass(eq=False, slots=True)
class Press:
    """A press of a button and, once it comes, the bot's answer."""

    user: User
    time: float
    toast: str | None = None
    alert: bool = False
    url: str | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)


class World:
    def __init__(self, clock: Clock, *, privacy_mode: bool = False) -> None:
        self.clock = clock
        self.privacy_mode = privacy_mode
        self.threaded_mode = False
        self.joins_groups = True
        self.main_app = ""
        """The address that @BotFather was given, which `startapp` links open."""
        self.menu_button: Json = {"type": "default"}
        self.usernames = [BOT.username]
        """A command may name any of them."""
        self.updates = Updates(clock)
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, File] = {}
        self.presses: dict[str, Press] = {}
        """Those not answered yet."""
        self.menus: dict[tuple[str, str], list[Json]] = {}
        """Command menus by scope and language."""
        self.descriptions: dict[tuple[str, str], str] = {}
        """By field (`description`, `short_description`) and language."""
        self.watchers: list[Callable[[Message], object]] = []
        """Told of each message that anyone sends, edits or deletes."""
        self.bot_watchers: list[Callable[[Message], object]] = []
        """Told of each message that the bot sends or edits."""
        self._chat_ids = itertools.count(1001)
        self._press_ids = itertools.count(1)

    def new_chat(self, kind: ChatKind, title: str, username: str | None = None) -> Chat:
        number = next(self._chat_ids)
        chat = Chat(-number if kind == "group" else _SUPERGROUP_IDS - number, kind, title, username)
        self.chats[chat.id] = chat
        return chat

    def store_file(self, name: str, content: bytes, size: tuple[int, int] | None = None) -> File:
        """The id follows the content, so one kept from an earlier run names no other file."""
        digest = hashlib.sha256(f"{name} {size} ".encode() + content).hexdigest()
        file = File(digest[:32], name, content, size)
        self.files[file.id] = file
        return file

    def compose(self, chat: Chat, sender: User, **fields: Any) -> Message:
        chat.last_message_id += 1
        return Message(chat, chat.last_message_id, sender, self.clock.now(), **fields)

    def publish(self, message: Message) -> Message:
        """Show a new or edited message in its chat, and tell the bot if it would hear."""
        chat = message.chat
        chat.messages[message.id] = message
        if message.from_bot:
            chat.bot_log.append(message)
            chat.bot_spoke_last |= not message.is_edit
            for watcher in self.bot_watchers:
                watcher(message)
        elif _reaches_bot(message, self.usernames):
            kind = "channel_post" if chat.kind == "channel" else "message"
            kind = f"edited_{kind}" if message.is_edit else kind
            self.updates.push(kind, message.wire(), lane=chat.id)
        for watcher in self.watchers:
            watcher(message)
        return message

    def delete(self, message: Message) -> None:
        del message.chat.messages[message.id]
        for watcher in self.watchers:
            watcher(message)

    def press(self, user: User, message: Message, data: str) -> Press:
        press_id = str(next(self._press_ids))
        self.presses[press_id] = press = Press(user, self.clock.now())
        inaccessible = {"chat": message.chat.wire(), "message_id": message.id, "date": 0}
        query = {
            "id": press_id,
            "from": user.wire(),
            "message": message.current.wire() if message.current else inaccessible,
            "chat_instance": str(message.chat.id),
            "data": data,
        }
        self.updates.push("callback_query", query, lane=("press", user.id))
        return press

    def change_bot(self, chat: Chat, by: User, member: Member) -> None:
        """Change the bot's standing in a chat, and tell it so."""
        change = {
            "chat": chat.wire(),
            "from": by.wire(),
            "date": int(self.clock.now()),
            "old_chat_member": chat.member(BOT).wire(chat),
            "new_chat_member": member.wire(chat),
        }
        chat.members[BOT.id] = member
        self.updates.push("my_chat_member", change, lane="my_chat_member")

    def visible_chat(self, name: str | None) -> Chat:
        """The chat with this id or @username. A public one is visible from outside."""
        if not name:
            raise bad_request("chat_id is empty")
        if name.removeprefix("-").isdecimal():
            chat = self.chats.get(int(name))
        else:
            public = (c for c in self.chats.values() if c.username and c.kind != "private")
            chat = next((c for c in public if f"@{c.username}".lower() == name.lower()), None)
        if chat is None:
            raise bad_request("chat not found")
        if chat.migrated_to:
            reason = "group chat was upgraded to a supergroup chat"
            raise bad_request(reason, migrate_to_chat_id=chat.migrated_to.id)
        if chat.kind == "private":
            return chat
        if chat.deleted:
            raise forbidden("the group chat was deleted")
        if chat.member(BOT).status == "kicked":
            raise forbidden(f"bot was kicked from the {chat.kind} chat")
        if not chat.username and not chat.member(BOT).is_present:
            raise forbidden(f"bot is not a member of the {chat.kind} chat")
        return chat

    def menu(self, chat: Chat, user: User) -> list[Json]:
        """The commands that this user's app offers in this chat."""
        if chat.kind == "private":
            scopes = [f"chat {chat.id}", "all_private_chats", "default"]
        else:
            scopes = [
                *(f"chat_member {chat.id} {user.id}", f"chat_administrators {chat.id}"),
                *(f"chat {chat.id}", "all_chat_administrators", "all_group_chats", "default"),
            ]
        if not chat.member(user).is_admin:
            scopes = [scope for scope in scopes if "administrators" not in scope]
        keys = itertools.product(scopes, ((user.language or "")[:2], ""))
        return next((self.menus[key] for key in keys if self.menus.get(key)), [])


def _reaches_bot(message: Message, usernames: list[str | None]) -> bool:
    chat = message.chat
    bot = chat.member(BOT)
    if not bot.is_present:
        return False
    if not chat.privacy_mode or bot.is_admin or not (message.text or message.file):
        return True
    # Only one bot in privacy mode gets a message, and a reply outranks a command.
    if message.reply_to and message.reply_to.sender.is_bot and not message.reply_to.sender_chat:
        return message.reply_to.from_bot
    commands = message.body.entities
    if not commands or commands[0].start > 0:
        return False
    _, _, addressee = message.text[: commands[0].end].partition("@")
    return addressee.lower() in usernames if addressee else chat.bot_spoke_last
