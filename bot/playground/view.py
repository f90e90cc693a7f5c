"""The model as the browser page wants it. Formatting travels as a tree, never as markup."""

from collections import deque
from dataclasses import asdict

from bot.locales.speaker import Speaker
from bot.playground.api.markup import Entity, Formatted
from bot.playground.api.model import BOT, Chat, File, Message, User
from bot.playground.api.refusal import Json
from bot.playground.comments import commented_post, copied_post

SUMMARY_LENGTH = 100
_CHANNEL_IDS = -1_000_000_000_000
"""Links name a chat by how far its id lies below this."""


def user(who: User) -> Json:
    return {"id": who.id, "name": who.name, "username": who.username, "is_bot": who.is_bot}


def chat(where: Chat, _: Speaker) -> Json:
    count = where.member_count
    about = {
        "private": _.plain("bot"),
        "channel": _.plural("channel, {n} subscriber", "channel, {n} subscribers", count),
    }
    return {
        "id": where.id,
        "kind": "group" if where.kind == "supergroup" else where.kind,
        "name": BOT.name if where.kind == "private" else where.title,
        "about": about.get(where.kind, _.plural("{n} member", "{n} members", count)),
        "link": link_to(where),
        "has_bot": where.kind == "private" or where.member(BOT).is_present,
        "messages": [message(said) for said in where.messages.values() if not copied_post(said)],
    }


def link_to(where: Chat) -> str | None:
    """Telegram's address of a group or channel. That of a message adds a slash and its id."""
    if where.kind == "private":
        return None
    return f"https://t.me/{where.username or f'c/{_CHANNEL_IDS - where.id}'}"


def message(said: Message) -> Json:
    return {
        "chat": said.chat.id,
        "id": said.id,
        "sender": _sender(said),
        "time": said.sent,
        "edited": said.is_edit,
        "text": tree(said.body),
        "summary": _summary(said),
        "reply": _quote(said.reply_to) if said.reply_to else None,
        "post": commented_post(said),
        "reaction": said.chat.reactions.get(said.id),
        "file": said.file and _file(said.file),
        "keyboard": [[button.wire() for button in row] for row in said.keyboard],
    }


def tree(body: Formatted) -> list[str | Json]:
    """Strings, and nodes with the fields of an `Entity` and `children`."""
    return _branches(body.text, deque(body.entities), 0, len(body.text))


def _branches(text: str, entities: deque[Entity], start: int, end: int) -> list[str | Json]:
    # Entities come in the order of their start tags, and HTML nests.
    nodes: list[str | Json] = []
    while entities and entities[0].start < end:
        entity = entities.popleft()
        children = _branches(text, entities, entity.start, entity.end)
        nodes.append(text[start : entity.start])
        nodes.append(asdict(entity) | {"children": children})
        start = entity.end
    return [node for node in (*nodes, text[start:end]) if node]


def _sender(said: Message) -> Json:
    if said.chat.kind == "channel":
        return {"id": said.chat.id, "name": said.chat.title, "is_bot": said.from_bot}
    return user(said.sender)


def _quote(said: Message) -> Json | None:
    """A comment is a reply to its post, but is not shown as one."""
    if copied_post(said):
        return None
    return {"id": said.id, "name": _sender(said)["name"], "summary": _summary(said)}


def _summary(said: Message) -> str:
    text = said.text
    for spoiler in said.body.entities:
        if spoiler.kind == "spoiler":
            text = text[: spoiler.start].ljust(spoiler.end, "░") + text[spoiler.end :]
    if not text and said.file:
        text = "🖼" if said.photo else said.file.name
    return " ".join(text.split())[:SUMMARY_LENGTH]


def _file(file: File) -> Json:
    url = f"/files/{file.id}"
    return {"url": url, "name": file.name, "size": file.size, "bytes": len(file.content)}
