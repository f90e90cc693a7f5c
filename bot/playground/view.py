"""What the browser's page is given: its own text, and the chats as plain data.

Formatting travels as a tree, never as markup.
"""

import json
from collections import deque
from dataclasses import asdict
from html import escape
from string import Template

from bot.locales.speaker import N_, Speaker
from bot.playground.api.markup import Entity, Formatted
from bot.playground.api.model import BOT, Chat, File, Message, User
from bot.playground.api.wire import Json
from bot.playground.skipping import GOALS

SUMMARY_LENGTH = 100
_CHANNEL_IDS = -1_000_000_000_000
"""Links name a chat by how far its id lies below this."""

# index.html names each text as $key, and the scripts as TEXT.key.
_TEXTS = {
    "playground": N_("playground"),
    "chats": N_("Chats"),
    "all_chats": N_("All chats"),
    "to_channel": N_("Back to the channel"),
    "aside": N_(
        "The real bot on a stand-in for Telegram. "
        "Nothing leaves this computer, and nothing is kept."
    ),
    "switches": N_("As in a real group"),
    "paced": N_("Telegram’s pacing"),
    "paced_about": N_("The bot sends a group at most 20 messages a minute."),
    "privacy_mode": N_("Privacy mode"),
    "privacy_mode_about": N_("In a group, the bot sees only commands and replies to it."),
    "skip": N_("Skip the clock forward"),
    "skip_to": N_("Skip the clock to"),
    "messages": N_("Messages"),
    "to_newest": N_("Go to the newest message"),
    "commands": N_("Commands"),
    "command_menu": N_("Command menu"),
    "play_as": N_("Play as"),
    "message": N_("Message"),
    "message_as": N_("Message as {name}"),
    "comment_as": N_("Comment as {name}"),
    "post_as_channel": N_("Post as the channel"),
    "send": N_("Send"),
    "send_file": N_("Send a file"),
    "reply": N_("Reply"),
    "cancel_reply": N_("Cancel the reply"),
    "edited": N_("edited"),
    "picture": N_("Picture"),
    "spoiler": N_("Show the spoiler"),
    "unfold": N_("Show the whole quote"),
    "reaction": N_("The bot’s reaction"),
    "comments": N_("Comments"),
    "copied": N_("Copied."),
    "add_bot": N_("Add the bot to this channel"),
    "share": N_("Who gets the link? You’ll go on as that player, and open it."),
    "cancel": N_("Cancel"),
    "back": N_("« Back"),
    "close": N_("Close"),
    "ok": N_("OK"),
    "no_answer": N_("The playground does not answer."),
    "stopped": N_("The playground has stopped. To start it again, run:"),
    "welcome_private": N_(
        "Word chain, Wordle, Mastermind, snake word search, a quiz and Letters. "
        "Say hello, and pick a game."
    ),
    "welcome_group": N_(
        "Start a game for everyone, then switch players below to take each one’s turn."
    ),
    "welcome_channel": N_(
        "Subscribe this channel to a daily puzzle, then skip the clock to see tomorrow’s post."
    ),
    "welcome_new_channel": N_("The bot is not here yet. Add it, and see what it tells the owner."),
    "welcome_comments": N_("Each post can have its own game in the comments."),
    **{f"skip_{goal}": stop.label for goal, stop in GOALS.items()},
}


def page(html: str, _: Speaker) -> str:
    # The page fills in {name} by itself, when the player changes.
    texts = {key: _.plain(text, name="{name}") for key, text in _TEXTS.items()}
    values = texts | {"language": _.language, "texts": json.dumps(texts, ensure_ascii=False)}
    return Template(html).substitute({key: escape(value) for key, value in values.items()})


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
        "messages": [message(said) for said in where.messages.values() if not said.copied_post],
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
        "post": said.commented_post,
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
    if said.copied_post:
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
