"""What the bot wants said. Messages wait in the outbox as JSON, so fields only get added."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal

from markupsafe import Markup

from bot.events import Note, Place


class Rank(IntEnum):
    """What goes first when a group's budget is short."""

    RESULT = 0
    BOARD = 1
    REPLY = 2
    NOTICE = 3
    """Rides on the next board of its slot, and may be dropped."""
    REACTION = 4
    """Waits for everything else, and lapses as a notice does."""


Style = Literal["", "primary", "success", "danger"]
"""A button's colour: blue for a screen's main action, green, or red for one that destroys."""


@dataclass(frozen=True, slots=True)
class Button:
    """Has one of `data` (at most 64 bytes), `url`, `copy` (at most 256 characters) and `app`."""

    label: str
    data: str = ""
    url: str = ""
    copy: str = ""
    style: Style = ""
    app: str = ""
    """An address that opens as a Mini App, which Telegram allows in private chats only."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "label", plain_text(self.label))

    def ending_with(self, link: str) -> "Button":
        """For a button that copies a result. Its earliest rows give way if the link needs room."""
        if not (self.copy and link):
            return self
        rows = [*self.copy.split("\n"), link]
        while len("\n".join(rows).encode("utf-16-le")) > 2 * 256 and len(rows) > 1:
            del rows[1 if len(rows) > 2 else 0]
        return Button(self.label, copy="\n".join(rows), style=self.style)


Keyboard = Sequence[Sequence[Button]]


@dataclass(frozen=True, slots=True)
class Attachment:
    """A picture or file, drawn when sent by `bot.pictures.<painter>.draw(description)`."""

    painter: str
    description: dict[str, Any]
    file_name: str = ""
    """Makes it a document; without one it is a photo."""


@dataclass(frozen=True, slots=True)
class Deadline:
    """A timer that starts when its message is delivered."""

    key: str
    seconds: float
    note: Note


Mode = Literal["send", "post", "edit", "amend", "delete", "react"]
"""`post` sends a message and keeps it as its slot's. `edit` changes the slot's message, or
posts it if there is none. `amend` changes it only if there is one. `react` has no text."""


@dataclass(frozen=True, slots=True)
class Message:
    place: Place
    html: str
    buttons: tuple[tuple[Button, ...], ...] = ()
    rank: Rank = Rank.REPLY
    slot: str = ""
    """What this shows, such as one game's board. A newer message may replace an unsent one."""
    mode: Mode = "send"
    message_id: int = 0
    """The message to edit or delete, in place of the slot's."""
    recap: str = ""
    """This message's news, without bold, for the one that replaces it to carry."""
    reply_to: int = 0
    attachment: Attachment | None = None
    deadline: Deadline | None = None
    silent: bool = False
    broadcast: bool = False
    """Counts towards the limit on bulk messages over all chats."""
    reaction: str = ""
    """An emoji for the message `reply_to`. A board is sent only where it cannot be set."""
    belongs_to: str = ""
    """The game that it is part of. In a group, that game's next board or result outdates it."""
    lifetime: float = 0
    """Seconds after which it is outdated anyway, in a group."""
    ended_html: str = ""
    """What it says once it is outdated, in a group that keeps old messages."""


def keyboard(rows: Keyboard) -> tuple[tuple[Button, ...], ...]:
    return tuple(tuple(row) for row in rows if row)


def in_rows(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    flat = list(buttons)
    return [flat[at : at + width] for at in range(0, len(flat), width)]


def plain_text(text: str) -> str:
    """Labels and toasts are not HTML, so Markup loses its tags and escapes there."""
    if isinstance(text, Markup):
        return "\n".join(line.striptags() for line in text.split("\n"))
    return text
