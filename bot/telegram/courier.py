"""Turns one message into a request, and into a simpler one where Telegram refuses that."""

import logging
from dataclasses import replace

from telegram import InputFile, InputMediaDocument, InputMediaPhoto
from telegram.error import TelegramError

from bot.core.clock import Clock
from bot.core.drawings import Drawings, digest_of
from bot.core.pacing import Buckets, Rate
from bot.locales.speaker import isolated
from bot.messages import Attachment, Button, Message
from bot.store import outbox
from bot.store.database import Database, Write
from bot.telegram import limits, tidying
from bot.telegram.api import Api, Json
from bot.telegram.failures import Failure, classify, flood_wait

log = logging.getLogger(__name__)

REACTION_PAUSE = 3600
"""Seconds for which a chat that refused an emoji is not sent that one again."""


class Courier:
    def __init__(self, api: Api, db: Database, drawings: Drawings, clock: Clock) -> None:
        self._api = api
        self._db = db
        self._drawings = drawings
        self._clock = clock
        self._refused_emoji = Buckets(Rate(1, REACTION_PAUSE))

    async def deliver(self, message: Message) -> list[Write]:
        """What to remember of the delivery. Raises the errors that concern the whole chat."""
        if message.reaction and (await self._react(message) or message.mode == "react"):
            return []
        target = 0
        if message.mode not in ("send", "post"):
            chat = message.place.chat
            target = message.message_id or outbox.message_in_slot(self._db, chat, message.slot)
        return await self._attempt(message, target)

    async def is_telegram_up(self) -> bool:
        try:
            await self._api.call("getMe")
        except TelegramError:
            return False
        return True

    async def _react(self, message: Message) -> bool:
        chat, now = message.place.chat, self._clock.monotonic()
        if not message.reply_to or self._refused_emoji.wait((chat, message.reaction), now):
            return False
        reaction = [{"type": "emoji", "emoji": message.reaction}]
        try:
            await self._api.call(
                "setMessageReaction", chat_id=chat, message_id=message.reply_to, reaction=reaction
            )
        except TelegramError as error:
            if flood_wait(error):
                raise
            if classify(error) not in (Failure.PASSING, Failure.NO_TARGET):
                self._refused_emoji.take((chat, message.reaction), now)
            return False
        return True

    async def _attempt(self, message: Message, target: int, redraw: bool = False) -> list[Write]:
        if not target and message.mode in ("amend", "delete"):
            return []
        try:
            return await self._request(message, target, redraw)
        except TelegramError as error:
            failure = classify(error)
            plain = limits.unformatted(message.html, limits.TEXT)
            if failure is Failure.NO_CHANGE:
                return []
            if target and (failure is Failure.NO_TARGET or _may_not_delete(message, failure)):
                return await self._attempt(message, 0)
            if failure is Failure.STALE_FILE and not redraw:
                return await self._attempt(message, target, redraw=True)
            # A refusal of an unknown kind may lie with the old message, or with the picture.
            if failure is Failure.REFUSED and target:
                log.warning("A message could not be changed: %s", error.message)
                return await self._attempt(message, 0)
            if failure in (Failure.NO_MEDIA, Failure.REFUSED) and message.attachment:
                return await self._attempt(replace(message, attachment=None), target)
            if failure is Failure.BAD_MARKUP and plain != message.html:
                log.error("Telegram refused a message's markup; sending it as plain text.")
                return await self._attempt(replace(message, html=plain), target)
            raise

    async def _request(self, message: Message, target: int, redraw: bool) -> list[Write]:
        chat, now = message.place.chat, self._clock.now()
        if message.mode == "delete":
            await self._api.call("deleteMessage", chat_id=chat, message_id=target)
            return []
        digest = digest_of(message.attachment) if message.attachment else ""
        file = await self._file(message.attachment, digest, redraw) if message.attachment else None
        method, content = _content(message, file, editing=bool(target))
        address = {"message_id": target} if target else _address(message)
        sent = await self._api.call(
            method, chat_id=chat, reply_markup=_keyboard(message), **address, **content
        )
        writes = tidying.track(message, target or sent["message_id"], now, is_new=not target)
        if message.mode != "send" and message.slot and not target:
            writes.append(outbox.fill_slot(chat, message.slot, sent["message_id"], now))
        if isinstance(file, bytes) and isinstance(sent, dict) and sent.get("photo"):
            writes.append(outbox.keep_upload(digest, sent["photo"][-1]["file_id"], now))
        return writes

    async def _file(self, attachment: Attachment, digest: str, redraw: bool) -> str | bytes | None:
        """Telegram's id for it, or its bytes. If it cannot be drawn, the text still goes."""
        if not redraw and (file_id := outbox.uploaded_file(self._db, digest)):
            return file_id
        return await self._drawings.draw(attachment)


def _may_not_delete(message: Message, failure: Failure) -> bool:
    """Lacking the right to delete says nothing about the right to post."""
    return message.mode == "delete" and failure is Failure.MUTED


def _content(message: Message, file: str | bytes | None, editing: bool) -> tuple[str, Json]:
    if not message.attachment or file is None:
        return "editMessageText" if editing else "sendMessage", {
            "text": limits.fit(message.html, limits.TEXT),
            "parse_mode": "HTML",
            "link_preview_options": {"is_disabled": True},
        }
    caption: Json = {"caption": limits.fit(message.html, limits.CAPTION), "parse_mode": "HTML"}
    is_document = bool(message.attachment.file_name)
    name = message.attachment.file_name or "picture.png"
    if editing:
        media = InputMediaDocument if is_document else InputMediaPhoto
        return "editMessageMedia", {"media": media(file, filename=name, **caption)}
    upload = InputFile(file, name) if isinstance(file, bytes) else file
    if is_document:
        return "sendDocument", {"document": upload, **caption}
    return "sendPhoto", {"photo": upload, **caption}


def _address(message: Message) -> Json:
    address: Json = {}
    if message.place.topic > 0:
        address["message_thread_id"] = message.place.topic
    if replied := message.reply_to or message.place.commented_post:
        reply = {"message_id": replied, "allow_sending_without_reply": True}
        address["reply_parameters"] = reply
    if message.silent:
        address["disable_notification"] = True
    return address


def _keyboard(message: Message) -> Json | None:
    if not message.buttons:
        return None
    return {"inline_keyboard": [[_button(button) for button in row] for row in message.buttons]}


def _button(button: Button) -> Json:
    look: Json = {"text": isolated(button.label)}
    if button.style:
        look["style"] = button.style
    if button.url:
        return look | {"url": button.url}
    if button.app:
        return look | {"web_app": {"url": button.app}}
    if button.copy:
        return look | {"copy_text": {"text": limits.shorten(button.copy, 256)}}
    return look | {"callback_data": button.data}
