"""What a chat's handler is woken by. Events wait in the inbox as JSON, so fields only get added."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, ParamSpec, TypeVar

from pydantic import Field

ChatKind = Literal["private", "group", "channel"]
_Fields = ParamSpec("_Fields")
_Body = TypeVar("_Body")


@dataclass(frozen=True, slots=True)
class Place:
    """A chat, one topic of a forum, or the comments under one post of a channel."""

    chat: int
    topic: int = 0
    """For comments, it is the id of the post's copy in the group, made negative."""

    @property
    def private(self) -> bool:
        return self.chat > 0

    @property
    def commented_post(self) -> int:
        """The message that the bot must reply to, to be seen among the comments; otherwise 0."""
        return max(-self.topic, 0)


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
    aside: bool = False
    """Whether it is slow work, which is handled beside its chat's queue and not in it."""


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
    request: str = ""
    """Marks a request from the app, which is handled as a press and answered there."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Note(_Event):
    """Anything else: a timer, one chat's word to another, a change in the bot's membership."""

    name: str
    data: dict[str, Any] = field(default_factory=dict)
    type: Literal["note"] = "note"
    failed: bool = False
    """Whether its handler has failed, so that it now goes to its fallback."""
    asked_in: Place | None = None
    """Where a command or button led to it. That place is told if it fails."""


Event = Annotated[Said | Pressed | Note, Field(discriminator="type")]


def from_app(event: Event | None) -> str:
    """The mark of the app's request, or "" for any other event."""
    return event.request if isinstance(event, Pressed) else ""


class NoteType(Generic[_Fields, _Body]):
    """Joins a note's stored name to a dataclass, so that senders and handlers are type-checked.

    Only the fields that a sender names are stored. A field added later needs a default.
    """

    def __init__(self, name: str, body: Callable[_Fields, _Body]) -> None:
        self.name = name
        self._body: Callable[..., _Body] = body

    def __str__(self) -> str:
        return self.name

    def to(self, place: Place, /, *_: _Fields.args, **fields: _Fields.kwargs) -> Note:
        return Note(place=place, name=self.name, data=fields)

    def read(self, event: Event) -> _Body | None:
        """None for any other kind of event."""
        if isinstance(event, Note) and event.name == self.name:
            return self._body(**event.data)
        return None


@dataclass(frozen=True, kw_only=True)
class Joined:
    """The bot was added, unblocked, or given back the right to post."""

    was: str
    """Gone or muted."""


@dataclass(frozen=True)
class Announced:
    """The group was shown that someone added the bot. Not every group shows that."""


@dataclass(frozen=True, kw_only=True)
class Unreachable:
    """Telegram will not deliver to this place."""

    reason: str
    """Gone, muted, topic_closed or topic_gone."""


@dataclass(frozen=True, kw_only=True)
class Migrated:
    """This supergroup was a group, under another id."""

    old: int


JOINED = NoteType("joined", Joined)
ANNOUNCED = NoteType("announced", Announced)
UNREACHABLE = NoteType("unreachable", Unreachable)
MIGRATED = NoteType("migrated", Migrated)
