"""The Bot API's methods: those that handle messages, and those about the bot and its chats."""

import io
import re
from dataclasses import replace
from typing import Any

from PIL import Image

from bot.playground.api import markup
from bot.playground.api.faults import FloodControl
from bot.playground.api.markup import app_address, read_keyboard, utf16_length
from bot.playground.api.model import BOT, Chat, File, Member, Message
from bot.playground.api.wire import Json, Params, Refusal, Upload, bad_request, forbidden, given
from bot.playground.api.world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_PHOTO_BYTES = 10 * 2**20
MAX_DOCUMENT_BYTES = 50 * 2**20
DELETABLE_FOR = 48 * 3600
MAX_DELETED = 100
REACTIONS = frozenset("❤👍👎🔥👏😁🤔🤯😱😢🎉🤩🙏👌😍💯🤣⚡🏆👀🤝✍🤓🤷")
"""Those of Telegram's reactions that a game might use. It has no ✅, ❌ or ⭐."""
MAX_TOAST = 200
MAX_COMMANDS = 100
MAX_DOWNLOAD_BYTES = 20 * 2**20
ANSWERABLE_FOR = 15
"""Seconds. Telegram does not publish its own deadline."""

_GIFT_TYPES = (
    *("unlimited_gifts", "limited_gifts", "unique_gifts"),
    *("premium_subscription", "gifts_from_channels"),
)
_CHAT_DETAILS = {
    "accent_color_id": 0,
    "max_reaction_count": 11,
    "accepted_gift_types": dict.fromkeys(_GIFT_TYPES, False),
}
_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_LANGUAGE = re.compile(r"([a-z]{2})?")


class Methods:
    def __init__(self, world: World, flood: FloodControl) -> None:
        self._world = world
        self._flood = flood

    def send_message(self, params: Params) -> Json:
        return self._send(self._writable(params), params, **_text(params))

    def send_photo(self, params: Params) -> Json:
        return self._send_file("photo", params)

    def send_document(self, params: Params) -> Json:
        return self._send_file("document", params)

    def send_chat_action(self, params: Params) -> bool:
        self._writable(params)
        return True

    def edit_message_text(self, params: Params) -> Json:
        message = self._editable(params)
        if message.file:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, params, **_text(params))

    def edit_message_caption(self, params: Params) -> Json:
        message = self._editable(params)
        if not message.file:
            raise bad_request("there is no caption in the message to edit")
        return self._edit(message, params, **_caption(params))

    def edit_message_media(self, params: Params) -> Json:
        message = self._editable(params)
        media = params.nested("media")
        kind = media.text("type")
        if kind not in ("photo", "document"):
            raise bad_request(f'can\'t parse InputMedia: type "{kind}" is unsupported')
        file = self._file(kind, media.values.get("media"), params)
        _require_allowed(message.chat, file)
        return self._edit(message, params, file=file, **_caption(media))

    def edit_message_reply_markup(self, params: Params) -> Json:
        return self._edit(self._editable(params), params)

    def delete_message(self, params: Params) -> bool:
        chat = self._world.visible_chat(params.text("chat_id"))
        self._delete(chat, [_target(chat, params, "delete")])
        return True

    def delete_messages(self, params: Params) -> bool:
        """Skips those that are gone. Counts against the flood limit, which Telegram's may too."""
        chat, ids = self._world.visible_chat(params.text("chat_id")), params.json("message_ids")
        if not isinstance(ids, list) or not 1 <= len(ids) <= MAX_DELETED:
            raise bad_request("message identifiers are not specified")
        self._flood.admit(chat, self._world.clock.now())
        self._delete(chat, [chat.messages[one] for one in set(ids) if one in chat.messages])
        return True

    def set_message_reaction(self, params: Params) -> bool:
        """Counts against the flood limit, which Telegram's may too."""
        chat = self._writable(params)
        message = _target(chat, params, "react")
        emoji = "".join(one.get("emoji", "") for one in params.json("reaction") or [])
        allowed = REACTIONS if chat.allowed_reactions is None else chat.allowed_reactions
        if chat.reactions_off or (emoji and emoji not in allowed):
            raise bad_request("REACTION_INVALID")
        self._flood.admit(chat, self._world.clock.now())
        chat.reactions[message.id] = emoji
        for watcher in self._world.watchers:
            watcher(message)
        return True

    def get_me(self, params: Params) -> Json:
        return BOT.wire() | {
            "active_usernames": self._world.usernames,
            "can_join_groups": self._world.joins_groups,
            "can_read_all_group_messages": not self._world.privacy_mode,
            "supports_inline_queries": False,
            "has_topics_enabled": self._world.threaded_mode,
            "has_main_web_app": bool(self._world.main_app),
        }

    def set_chat_menu_button(self, params: Params) -> bool:
        """Only the button of all private chats."""
        button = params.json("menu_button") or {"type": "default"}
        if button["type"] == "web_app":
            app_address(button["web_app"]["url"])
        self._world.menu_button = button
        return True

    def set_my_settings(self, params: Params) -> bool:
        """Changes only the fields given. Groups keep the privacy mode that the bot joined with."""
        if "can_read_all_group_messages" in params.values:
            self._world.privacy_mode = not params.flag("can_read_all_group_messages")
        if "can_join_groups" in params.values:
            self._world.joins_groups = params.flag("can_join_groups")
        if "has_topics_enabled" in params.values:
            self._world.threaded_mode = params.flag("has_topics_enabled")
        return True

    def leave_chat(self, params: Params) -> bool:
        chat = self._world.visible_chat(params.text("chat_id"))
        if chat.kind == "private":
            raise bad_request("chat member status can't be changed in private chats")
        self._world.change_bot(chat, BOT, Member(BOT, "left"))
        return True

    def answer_callback_query(self, params: Params) -> bool:
        press_id = params.text("callback_query_id") or ""
        press = self._world.presses.get(press_id)
        if press is None or self._world.clock.now() - press.time > ANSWERABLE_FOR:
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        toast = params.text("text")
        if toast and utf16_length(toast) > MAX_TOAST:
            raise bad_request("MESSAGE_TOO_LONG")
        del self._world.presses[press_id]
        press.toast, press.alert, press.url = toast, params.flag("show_alert"), params.text("url")
        press.answered.set()
        return True

    def set_my_commands(self, params: Params) -> bool:
        commands = params.json("commands") or []
        if not isinstance(commands, list) or len(commands) > MAX_COMMANDS:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        self._world.menus[_menu_key(params)] = [_command(command) for command in commands]
        return True

    def get_my_commands(self, params: Params) -> list[Json]:
        return self._world.menus.get(_menu_key(params), [])

    def set_my_description(self, params: Params) -> bool:
        return self._describe(params, "description", 512)

    def set_my_short_description(self, params: Params) -> bool:
        return self._describe(params, "short_description", 120)

    def get_my_description(self, params: Params) -> Json:
        return self._description(params, "description")

    def get_my_short_description(self, params: Params) -> Json:
        return self._description(params, "short_description")

    def get_chat(self, params: Params) -> Json:
        chat = self._world.visible_chat(params.text("chat_id"))
        return chat.wire() | given(linked_chat_id=chat.linked and chat.linked.id) | _CHAT_DETAILS

    def get_chat_member(self, params: Params) -> Json:
        chat = self._chat_with_members(params)
        user_id = params.integer("user_id")
        if user_id == BOT.id:
            return chat.member(BOT).wire(chat)
        private = self._world.chats.get(user_id)
        if private is None or private.kind != "private":
            raise bad_request("member not found")
        return _as_seen(chat.member(private.members[user_id].user), chat).wire(chat)

    def get_chat_administrators(self, params: Params) -> list[Json]:
        chat = self._chat_with_members(params)
        if chat.kind == "private":
            raise bad_request("there are no administrators in the private chat")
        members = (_as_seen(member, chat) for member in chat.members.values())
        return [member.wire(chat) for member in members if member.is_admin]

    def get_chat_member_count(self, params: Params) -> int:
        return self._world.visible_chat(params.text("chat_id")).member_count

    def get_file(self, params: Params) -> Json:
        file = self._world.files.get(params.text("file_id") or "")
        if file is None:
            raise bad_request("invalid file_id")
        if len(file.content) > MAX_DOWNLOAD_BYTES:
            raise bad_request("file is too big")
        return file.wire() | {"file_path": f"documents/{file.id}"}

    def _chat_with_members(self, params: Params) -> Chat:
        chat = self._world.visible_chat(params.text("chat_id"))
        if chat.kind == "channel" and not chat.member(BOT).is_admin:
            raise bad_request("member list is inaccessible")
        return chat

    def _description(self, params: Params, field: str) -> Json:
        return {field: self._world.descriptions.get((field, _language(params)), "")}

    def _describe(self, params: Params, field: str, longest: int) -> bool:
        text = params.text(field) or ""
        if utf16_length(text) > longest:
            raise bad_request(f"{field} is too long")
        self._world.descriptions[field, _language(params)] = text
        return True

    def _writable(self, params: Params, what: str = "text messages") -> Chat:
        chat = self._world.visible_chat(params.text("chat_id"))
        bot = chat.member(BOT)
        if chat.kind == "private":
            if chat.deleted:
                raise forbidden("user is deactivated")
            if bot.status == "kicked":
                raise forbidden("bot was blocked by the user")
            if bot.status == "left":
                raise forbidden("bot can't initiate conversation with a user")
        if not bot.is_present:
            raise forbidden(f"bot is not a member of the {chat.kind} chat")
        if chat.raw_error:
            raise bad_request(chat.raw_error)
        if chat.is_direct_messages and not params.integer("direct_messages_topic_id"):
            raise bad_request("channel direct messages topic must be specified")
        if bot.status == "restricted" and "can_send_messages" not in bot.rights:
            raise bad_request(f"not enough rights to send {what} to the chat")
        if chat.kind == "channel" and "can_post_messages" not in bot.rights:
            raise bad_request("need administrator rights in the channel chat")
        return chat

    def _delete(self, chat: Chat, messages: list[Message]) -> None:
        moderates = chat.kind == "private" or "can_delete_messages" in chat.member(BOT).rights
        for message in messages:
            too_old = self._world.clock.now() - message.sent > DELETABLE_FOR
            if too_old or not (message.from_bot or moderates):
                raise bad_request("message can't be deleted")
        for message in messages:
            self._world.delete(message)

    def _send_file(self, kind: str, params: Params) -> Json:
        chat = self._writable(params, f"{kind}s")
        file = self._file(kind, params.values.get(kind), params)
        return self._send(chat, params, file=file, **_caption(params))

    def _send(self, chat: Chat, params: Params, **content: Any) -> Json:
        _require_allowed(chat, content.get("file"))
        keyboard = read_keyboard(params.json("reply_markup"), private=chat.kind == "private")
        reply_to = _replied(chat, params)
        topic = params.integer("message_thread_id") or (reply_to.topic if reply_to else None)
        if topic and topic not in chat.topics:
            raise bad_request("message thread not found")
        is_closed = topic and chat.topics[topic].closed
        if is_closed and "can_manage_topics" not in chat.member(BOT).rights:
            raise bad_request("TOPIC_CLOSED")
        self._flood.admit(chat, self._world.clock.now())
        message = self._world.compose(
            chat, BOT, topic=topic, reply_to=reply_to, keyboard=keyboard, **content
        )
        return self._world.publish(message).wire()

    def _editable(self, params: Params) -> Message:
        message = _target(self._writable(params), params, "edit")
        if not message.from_bot:
            raise bad_request("message can't be edited")
        return message

    def _edit(self, old: Message, params: Params, **content: Any) -> Json:
        now = self._world.clock.now()
        keyboard = read_keyboard(params.json("reply_markup"), private=old.chat.kind == "private")
        new = replace(old, keyboard=keyboard, time=now, first_sent=old.sent, **content)
        if (new.body, new.keyboard, new.file) == (old.body, old.keyboard, old.file):
            raise bad_request(
                "message is not modified: specified new message content and reply markup are "
                "exactly the same as a current content and reply markup of the message"
            )
        self._flood.admit(old.chat, now)
        return self._world.publish(new).wire()

    def _file(self, kind: str, source: Any, params: Params) -> File:
        if isinstance(source, str) and source.startswith("attach://"):
            source = params.values.get(source.removeprefix("attach://"))
        if isinstance(source, Upload):
            if not source.content:
                raise bad_request("file must be non-empty")
            if len(source.content) > (MAX_PHOTO_BYTES if kind == "photo" else MAX_DOCUMENT_BYTES):
                raise Refusal(413, "Request Entity Too Large")
            size = _photo_size(source.content) if kind == "photo" else None
            return self._world.store_file(source.name, source.content, size)
        if not source:
            raise bad_request(f"there is no {kind} in the request")
        file = self._world.files.get(str(source))
        if file is None or (kind == "photo") != bool(file.size):
            raise bad_request("wrong file identifier/HTTP URL specified")
        return file


def _require_allowed(chat: Chat, file: File | None) -> None:
    kind = "plain" if not file else "photos" if file.size else "docs"
    if kind in chat.forbidden and not chat.member(BOT).is_admin:
        raise bad_request(f"CHAT_SEND_{kind.upper()}_FORBIDDEN")


def _text(params: Params) -> Json:
    html = params.text("text") or ""
    body = markup.parse(html, params.text("parse_mode"))
    if not body.text:
        raise bad_request("message text is empty")
    if markup.utf16_length(body.text) > MAX_TEXT:
        raise bad_request("message is too long")
    return {"html": html, "body": body}


def _caption(params: Params) -> Json:
    html = params.text("caption") or ""
    body = markup.parse(html, params.text("parse_mode"))
    if markup.utf16_length(body.text) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return {"html": html, "body": body}


def _target(chat: Chat, params: Params, purpose: str) -> Message:
    message = chat.messages.get(params.integer("message_id"))
    if message is None:
        raise bad_request(f"message to {purpose} not found")
    return message


def _replied(chat: Chat, params: Params) -> Message | None:
    reply = params.nested("reply_parameters")
    wanted = reply.integer("message_id") or params.integer("reply_to_message_id")
    if not wanted or wanted in chat.messages:
        return chat.messages.get(wanted)
    if reply.flag("allow_sending_without_reply") or params.flag("allow_sending_without_reply"):
        return None
    raise bad_request("message to be replied not found")


def _photo_size(content: bytes) -> tuple[int, int]:
    try:
        with Image.open(io.BytesIO(content)) as image:
            size = image.size
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if sum(size) > 10_000 or max(size) > 20 * min(size):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return size


def _as_seen(member: Member, chat: Chat) -> Member:
    is_hidden = member.is_anonymous and not chat.member(BOT).is_admin
    return Member(member.user, "left") if is_hidden else member


def _command(fields: Any) -> Json:
    match fields:
        case {"command": str(name), "description": str(text)} if _COMMAND.fullmatch(name):
            if not 1 <= utf16_length(text) <= 256:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
            return {"command": name, "description": text}
    raise bad_request("BOT_COMMAND_INVALID")


def _menu_key(params: Params) -> tuple[str, str]:
    scope = params.nested("scope")
    parts = (scope.text("type") or "default", scope.text("chat_id"), scope.text("user_id"))
    return " ".join(filter(None, parts)), _language(params)


def _language(params: Params) -> str:
    language = params.text("language_code") or ""
    if not _LANGUAGE.fullmatch(language):
        raise bad_request("invalid language code specified")
    return language
