"""What Telegram knows of: users, chats, topics, messages and files."""

from dataclasses import dataclass, field
from typing import Literal

from bot.playground.api.keyboard import Button, Keyboard
from bot.playground.api.markup import Formatted
from bot.playground.api.refusal import Json

ChatKind = Literal["private", "group", "supergroup", "channel"]
Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]


@dataclass(frozen=True, slots=True)
class User:
    id: int
    name: str
    username: str | None = None
    language: str | None = None
    is_bot: bool = False


BOT = User(7_000_000_001, "Wordnight", "wordnight_bot", is_bot=True)
ANONYMOUS_ADMIN = User(1087968824, "Group", "GroupAnonymousBot", is_bot=True)
CHANNEL_SENDER = User(136817688, "Channel", "Channel_Bot", is_bot=True)
LINKED_CHANNEL = User(777000, "Telegram")


@dataclass(frozen=True, slots=True)
class Member:
    user: User
    status: Status = "member"
    rights: frozenset[str] = frozenset()
    is_member: bool = True
    """A restriction stays with someone who has left."""
    is_anonymous: bool = False
    """Such an admin writes as the group, and only a bot that is an admin can see who they are."""

    @property
    def is_admin(self) -> bool:
        return self.status in ("creator", "administrator")

    @property
    def is_present(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


@dataclass(frozen=True, slots=True)
class File:
    id: str
    name: str
    content: bytes = field(repr=False)
    size: tuple[int, int] | None = None
    """Width and height, which only a photo has."""


@dataclass(slots=True)
class Topic:
    opening: "Message"
    closed: bool = False


@dataclass(eq=False, slots=True)
class Chat:
    id: int
    kind: ChatKind
    title: str
    username: str | None = None
    is_forum: bool = False
    members: dict[int, Member] = field(default_factory=dict, repr=False)
    lurkers: int = 0
    """Members who are counted but have no name."""
    privacy_mode: bool = False
    """The bot's setting when it joined: a later change does not reach this chat."""
    bot_spoke_last: bool = False
    deleted: bool = False
    """The group is gone or, for a private chat, the person's account."""
    migrated_to: "Chat | None" = None
    topics: dict[int, Topic] = field(default_factory=dict, repr=False)
    messages: "dict[int, Message]" = field(default_factory=dict, repr=False)
    """What the chat shows now, oldest first."""
    bot_log: "list[Message]" = field(default_factory=list, repr=False)
    """Every message that the bot sent here, and every edit of one, in order."""
    last_message_id: int = 0
    reactions: dict[int, str] = field(default_factory=dict, repr=False)
    """The bot's, by message id."""
    raw_error: str = ""
    """A code such as `CHAT_RESTRICTED` or `CHANNEL_PRIVATE`, which every message then draws."""
    reactions_off: bool = False
    allowed_reactions: set[str] | None = None
    """None allows them all."""
    is_direct_messages: bool = False
    linked: "Chat | None" = field(default=None, repr=False)
    """A channel's discussion group, or that group's channel."""
    forbidden: set[str] = field(default_factory=set, repr=False)
    """What members may not send, of `plain`, `photos` and `docs`. No update tells the bot."""

    def member(self, user: User) -> Member:
        return self.members.get(user.id) or Member(user, "left")

    @property
    def member_count(self) -> int:
        return self.lurkers + sum(member.is_present for member in self.members.values())

    def next_message_id(self) -> int:
        self.last_message_id += 1
        return self.last_message_id


@dataclass(frozen=True, slots=True, eq=False)
class Message:
    """One version of a message: an edit makes another with the same id."""

    chat: Chat = field(repr=False)
    id: int
    sender: User = field(repr=False)
    time: float = field(repr=False)
    """When this version was written."""
    body: Formatted = field(default=Formatted(), repr=False)
    html: str = ""
    """The text or caption as its author wrote it."""
    topic: int | None = None
    reply_to: "Message | None" = field(default=None, repr=False)
    keyboard: Keyboard = ()
    file: File | None = None
    sender_chat: Chat | None = field(default=None, repr=False)
    first_sent: float | None = field(default=None, repr=False)
    """Set on an edit: when the first version was written."""
    extra: Json | None = field(default=None, repr=False)
    """Further Bot API fields, such as those of a service message or a forward."""

    @property
    def text(self) -> str:
        """The text or caption as it is read."""
        return self.body.text

    @property
    def bold(self) -> list[str]:
        return self.body.texts_of("bold")

    @property
    def spoilers(self) -> list[str]:
        return self.body.texts_of("spoiler")

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    @property
    def photo(self) -> bytes | None:
        return self.file.content if self.file and self.file.size else None

    @property
    def document(self) -> bytes | None:
        return self.file.content if self.file and not self.file.size else None

    @property
    def from_bot(self) -> bool:
        return self.sender is BOT

    @property
    def is_edit(self) -> bool:
        return self.first_sent is not None

    @property
    def sent(self) -> float:
        return self.time if self.first_sent is None else self.first_sent

    @property
    def current(self) -> "Message | None":
        """The version that the chat shows now, or None once it is deleted."""
        return self.chat.messages.get(self.id)

    @property
    def copied_post(self) -> int | None:
        """In a discussion group, the id of the channel's post that this is the copy of."""
        extra = self.extra or {}
        return extra["forward_origin"]["message_id"] if extra.get("is_automatic_forward") else None

    @property
    def root(self) -> "Message":
        """The message that its chain of replies starts from."""
        message = self
        while message.reply_to:
            message = message.reply_to
        return message

    def button(self, label: str) -> Button:
        """The button with this label or, failing that, the first whose label contains it."""
        exact = [button for button in self.buttons if button.text == label]
        partial = [button for button in self.buttons if label.lower() in button.text.lower()]
        if not partial:
            raise LookupError(f"no button {label!r} among {[b.text for b in self.buttons]}")
        return (exact or partial)[0]
