"""Reads Telegram's updates as events. What can be no move becomes none, and is never stored."""

import re
import unicodedata
import zlib
from dataclasses import replace
from typing import Any, NamedTuple

from bot import events
from bot.chat.world import Identity
from bot.events import ChatKind, Event, Note, Place, Pressed, Quoted, Said, User
from bot.store.names import shown_name
from bot.telegram.limits import shorten
from wordlists.talk import undecorated

Json = dict[str, Any]

ALLOWED_UPDATES = ("message", "channel_post", "callback_query", "my_chat_member")
NAME_LENGTH = 32
"""In UTF-16 units, as Telegram counts a message's length. An emoji takes two."""

_KINDS: dict[str, ChatKind] = {
    "private": "private",
    "group": "group",
    "supergroup": "group",
    "channel": "channel",
}
_COMMAND = re.compile(r"/(\w{1,32})(?:@(\w+))?(?![\w/])(.*)", re.DOTALL)
_NOT_TYPED = ("forward_origin", "forward_date", "is_automatic_forward", "via_bot")
# One word, or a code or word with its symbols spaced out. A keycap emoji is three characters.
_SYMBOL = r"(?:\w[^\w\s]{0,2}|[^\w\s]{1,3})"
_ONE_WORD = re.compile(rf"\S{{1,64}}|(?:{_SYMBOL} +){{1,24}}{_SYMBOL}")
_LONGEST_PHRASE = 80


class Thread(NamedTuple):
    chat: int
    root: int
    under_a_post: bool
    """Whether this update itself shows the root to be a channel's post."""


def mark(update: Json) -> int:
    """A number that is the same for a repeat, and all but surely not for a reused update id."""
    body = next((update[kind] for kind in ALLOWED_UPDATES if kind in update), None)
    if not isinstance(body, dict):
        return 0
    chat = body.get("chat")
    origin = chat.get("id") if isinstance(chat, dict) else None
    return zlib.crc32(ascii((origin, *map(body.get, ("id", "message_id", "date")))).encode())


def read(update: Json, me: Identity) -> Event | None:
    """Raises on an update that is not shaped as the Bot API says."""
    if message := update.get("message") or update.get("channel_post"):
        if _is_channels_inbox(message):
            return None
        return _migration(message) or _announcement(message, me) or _said(message, me)
    if query := update.get("callback_query"):
        return None if _is_channels_inbox(query.get("message") or {}) else _pressed(query)
    if change := update.get("my_chat_member"):
        return None if _is_channels_inbox(change) else _membership(change)
    return None


def is_phrase(event: Event) -> bool:
    """Several plain words in a group. They are talk, unless the game there takes them."""
    if not isinstance(event, Said) or event.command or event.to_bot:
        return False
    return not _ONE_WORD.fullmatch(undecorated(event.text))


def thread_of(update: Json) -> Thread | None:
    """The chain of replies that a message is part of, outside a forum."""
    message = update.get("message") or update.get("callback_query", {}).get("message") or {}
    if message.get("is_automatic_forward"):
        return Thread(_id(message["chat"]["id"]), _id(message["message_id"]), under_a_post=True)
    if message.get("is_topic_message"):
        return None
    if (replied := message.get("reply_to_message", {})).get("is_automatic_forward"):
        return Thread(_id(message["chat"]["id"]), _id(replied["message_id"]), under_a_post=True)
    root = message.get("message_thread_id")
    return Thread(_id(message["chat"]["id"]), _id(root), under_a_post=False) if root else None


def _is_channels_inbox(message: Json) -> bool:
    """A channel's direct messages look like one group, though no writer sees another's."""
    return bool(message.get("chat", {}).get("is_direct_messages"))


def _announcement(message: Json, me: Identity) -> Note | None:
    if not any(member["id"] == me.id for member in message.get("new_chat_members", ())):
        return None
    origin = _origin(message)
    note = events.ANNOUNCED.to(Place(origin.pop("place").chat))
    return replace(note, user=read_person(message["from"]), **origin)


def _migration(message: Json) -> Note | None:
    """Both halves of the news go to the new chat, ahead of its moves."""
    if "migrate_to_chat_id" in message:
        return migration(_id(message["chat"]["id"]), _id(message["migrate_to_chat_id"]))
    if "migrate_from_chat_id" in message:
        return migration(_id(message["migrate_from_chat_id"]), _id(message["chat"]["id"]))
    return None


def migration(old: int, new: int) -> Note:
    return events.MIGRATED.to(Place(new), old=old)


def _said(message: Json, me: Identity) -> Said | None:
    user = _speaker(message)
    if not user or any(message.get(key) for key in _NOT_TYPED):
        return None
    kind = _KINDS[message["chat"]["type"]]
    text = _text(message.get("text") or message.get("caption") or "")
    replied = message.get("reply_to_message") or {}
    # Telegram marks the plain messages of a topic, or of a post's comments, as replies.
    if "forum_topic_created" in replied or replied.get("is_automatic_forward"):
        replied = {}
    to_bot = kind == "private" or replied.get("from", {}).get("id") == me.id
    is_reply = bool(replied) or "external_reply" in message or "reply_to_story" in message

    command, quoted = "", None
    if match := _COMMAND.match(text.lstrip()):
        command, addressee, text = match[1].lower(), match[2], match[3].strip()
        if "\n" in text and match[3].lstrip(" ").startswith("\n"):
            text = f"\n{text}"  # A list below the command must not pass for its options.
        if addressee and addressee.lower() not in me.usernames:
            return None
        to_bot, quoted = kind == "private" or bool(addressee), _quoted(message, replied)
    elif kind == "private" and "document" in message:
        quoted = _quoted(message, {})
    elif (
        "text" not in message
        or kind == "channel"
        or (not to_bot and (is_reply or len(text) > _LONGEST_PHRASE))
    ):
        return None
    return Said(
        **_origin(message),
        user=user,
        message_id=_id(message["message_id"]),
        text=text,
        command=command,
        to_bot=to_bot,
        quoted=quoted,
    )


def _quoted(message: Json, replied: Json) -> Quoted | None:
    sender = replied.get("sender_chat") or replied.get("from")
    author = _id(sender["id"]) if sender else 0
    if document := message.get("document") or replied.get("document"):
        return Quoted(
            file_id=_text(document["file_id"]),
            file_name=_text(document.get("file_name", "")),
            file_size=_id(document.get("file_size", 0)),
            author=author,
        )
    return Quoted(_text(replied.get("text", "")), author=author) if replied else None


def _pressed(query: Json) -> Pressed | None:
    if not (message := query.get("message")):
        return None
    return Pressed(
        **_origin(message),
        user=read_person(query["from"]),
        query_id=_text(query["id"]),
        message_id=_id(message["message_id"]),
        data=_text(query.get("data", "")),
    )


def _membership(change: Json) -> Note | None:
    kind = _KINDS[change["chat"]["type"]]
    before, after = (_obstacle(change[f"{age}_chat_member"], kind) for age in ("old", "new"))
    if before == after:
        return None
    origin = _origin(change)
    place, origin["user"] = origin["place"], read_person(change["from"])
    if after:
        return replace(events.UNREACHABLE.to(place, reason=after), **origin)
    return replace(events.JOINED.to(place, was=before), **origin)


def _obstacle(member: Json, kind: ChatKind) -> str:
    """What keeps the bot from posting, if anything."""
    if member["status"] in ("left", "kicked") or not member.get("is_member", True):
        return "gone"
    right = "can_post_messages" if kind == "channel" else "can_send_messages"
    return "" if member.get(right, True) else "muted"


def _origin(message: Json) -> Json:
    chat = message["chat"]
    # A reply in a plain supergroup has a thread id too, but that is no topic.
    topic = _id(message["message_thread_id"]) if message.get("is_topic_message") else 0
    return {
        "place": Place(_id(chat["id"]), topic),
        "chat_kind": _KINDS[chat["type"]],
        "chat_title": shorten(_one_line(chat.get("title", "")), NAME_LENGTH),
    }


def _speaker(message: Json) -> User | None:
    """`sender_chat` comes first, because an anonymous admin's `from` is a bot."""
    chat = message["chat"]
    if mask := message.get("sender_chat") or (chat if chat["type"] == "channel" else None):
        name = message.get("author_signature") or mask.get("title", "")
        return User(_id(mask["id"]), _players_name(name) or "?")
    person = message.get("from")
    return read_person(person) if person and not person.get("is_bot") else None


def read_person(person: Json) -> User:
    name = _players_name(person.get("first_name", "")) or _players_name(person.get("username", ""))
    return User(_id(person["id"]), name or "?", _text(person.get("language_code") or ""))


def _players_name(name: str) -> str:
    return shorten(shown_name(_one_line(name)), NAME_LENGTH)


def _one_line(name: str) -> str:
    """One line, without the controls that would turn the text after it around."""
    name = " ".join(_text(name).split())
    if not name.isascii():
        name = "".join(c for c in name if c == "\u200d" or unicodedata.category(c) != "Cf")
    return name


def _text(text: str) -> str:
    """JSON can carry half a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode().replace("\0", "")


def _id(number: object) -> int:
    if type(number) is not int or abs(number) >= 2**63:
        raise TypeError("not an id")
    return number
