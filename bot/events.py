"""What a chat's handler is woken by. Events wait in the inbox as JSON, so fields only get added."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

ChatKind = Literal["private", "group", "channel"]


@dataclass(frozen=True, slots=True)
class Place:
    """A chat, or one topic of a forum."""

    chat: int
    topic: int = 0

    @property
    def private(self) -> bool:
        return self.chat > 0


@dataclass(frozen=True, slots=True)
class User:
    """A person, or (with a negative id) the group or channel that someone speaks as."""

    id: int
    name: str
    language: str = ""


NOBODY = User(0, "")


@dataclass(frozen=True, slots=True)
class Quoted:
    """The message that a command replies to, or the file that it is the caption of."""

    text: str = ""
    file_id: str = ""
    file_name: str = ""
    file_size: int = 0
    author: int = 0
    """Of the message replied to."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Event:
    place: Place
    user: User = NOBODY
    chat_kind: ChatKind | None = None
    chat_title: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Said(_Event):
    """A message. For a command, `text` is what follows the command's name."""

    message_id: int
    text: str
    command: str = ""
    to_bot: bool = False
    """Private, a reply to the bot, or a command with the bot's name on it."""
    quoted: Quoted | None = None
    type: Literal["said"] = "said"


@dataclass(frozen=True, slots=True, kw_only=True)
class Pressed(_Event):
    """A button. Anyone can make `data` up."""

    query_id: str
    message_id: int
    data: str
    type: Literal["pressed"] = "pressed"


@dataclass(frozen=True, slots=True, kw_only=True)
class Note(_Event):
    """Anything else: a timer, one chat's word to another, a change in the bot's membership."""

    name: str
    data: dict[str, Any] = field(default_factory=dict)
    type: Literal["note"] = "note"


Event = Annotated[Said | Pressed | Note, Field(discriminator="type")]

JOINED = "joined"
"""The bot was added, unblocked, or given back the right to post."""
UNREACHABLE = "unreachable"
"""Telegram will not deliver here. `reason` is gone, muted, topic_closed or topic_gone."""
MIGRATED = "migrated"
"""This supergroup was the group `old`."""
