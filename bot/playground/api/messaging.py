"""The Bot API's methods that send, edit and delete messages."""

import io
from dataclasses import replace
from typing import Any

from PIL import Image

from bot.playground.api import markup
from bot.playground.api.faults import FloodControl
from bot.playground.api.keyboard import read_keyboard
from bot.playground.api.model import BOT, Chat, File, Message
from bot.playground.api.params import Params, Upload
from bot.playground.api.refusal import Json, Refusal, bad_request, forbidden
from bot.playground.api.world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_PHOTO_BYTES = 10 * 2**20
MAX_DOCUMENT_BYTES = 50 * 2**20
DELETABLE_FOR = 48 * 3600
MAX_DELETED = 100
REACTIONS = frozenset("❤👍👎🔥👏😁🤔🤯😱😢🎉🤩🙏👌😍💯🤣⚡🏆👀🤝✍🤓🤷")
"""Those of Telegram's reactions that a game might use. It has no ✅, ❌ or ⭐."""


class Messaging:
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

    def _file(self, kind: str, given: Any, params: Params) -> File:
        if isinstance(given, str) and given.startswith("attach://"):
            given = params.values.get(given.removeprefix("attach://"))
        if isinstance(given, Upload):
            if not given.content:
                raise bad_request("file must be non-empty")
            if len(given.content) > (MAX_PHOTO_BYTES if kind == "photo" else MAX_DOCUMENT_BYTES):
                raise Refusal(413, "Request Entity Too Large")
            size = _photo_size(given.content) if kind == "photo" else None
            return self._world.store_file(given.name, given.content, size)
        if not given:
            raise bad_request(f"there is no {kind} in the request")
        file = self._world.files.get(str(given))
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
