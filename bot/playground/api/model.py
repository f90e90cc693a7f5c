"""What Telegram knows of: users, chats, topics, messages and files.

Each one's `wire` gives it as the Bot API's JSON object.
"""

import mimetypes
from dataclasses import dataclass, field
from typing import Literal

from bot.playground.api.markup import Button, Formatted, Keyboard
from bot.playground.api.wire import Json, given

ChatKind = Literal["private", "group", "supergroup", "channel"]
Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]

ADMIN_RIGHTS = frozenset(
    f"can_{right}"
    for right in (
        *("manage_chat", "manage_video_chats", "manage_topics", "change_info", "invite_users"),
        *("restrict_members", "promote_members"),
        *("post_messages", "edit_messages", "delete_messages", "pin_messages"),
        *("post_stories", "edit_stories", "delete_stories"),
    )
)
_CHANNEL_ONLY_RIGHTS = {"can_post_messages", "can_edit_messages"}
_MEMBER_RIGHTS = tuple(
    f"can_{right}"
    for right in (
        *("send_messages", "send_audios", "send_documents", "send_photos", "send_videos"),
        *("send_video_notes", "send_voice_notes", "send_polls", "send_other_messages"),
        *("add_web_page_previews", "change_info", "invite_users", "pin_messages"),
        *("manage_topics", "edit_tag", "react_to_messages"),
    )
)


@dataclass(frozen=True, slots=True)
class User:
    id: int
    name: str
    username: str | None = None
    language: str | None = None
    is_bot: bool = False

    def wire(self) -> Json:
        optional = given(username=self.username, language_code=self.language)
        return {"id": self.id, "is_bot": self.is_bot, "first_name": self.name, **optional}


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

    def wire(self, chat: "Chat") -> Json:
        fields: Json = {"user": self.user.wire(), "status": self.status}
        match self.status:
            case "creator":
                fields["is_anonymous"] = self.is_anonymous
            case "administrator":
                known = ADMIN_RIGHTS - (set() if chat.kind == "channel" else _CHANNEL_ONLY_RIGHTS)
                fields |= {right: right in self.rights for right in sorted(known)}
                fields |= {"is_anonymous": self.is_anonymous, "can_be_edited": False}
            case "restricted":
                fields |= {right: right in self.rights for right in _MEMBER_RIGHTS}
                fields |= {"is_member": self.is_member, "until_date": 0}
            case "kicked":
                fields["until_date"] = 0
        return fields


@dataclass(frozen=True, slots=True)
class File:
    id: str
    name: str
    content: bytes = field(repr=False)
    size: tuple[int, int] | None = None
    """Width and height, which only a photo has."""

    def wire(self) -> Json:
        fields = {"file_id": self.id, "file_unique_id": self.id, "file_size": len(self.content)}
        if self.size:
            return fields | {"width": self.size[0], "height": self.size[1]}
        kind = mimetypes.guess_type(self.name)[0] or "application/octet-stream"
        return fields | {"file_name": self.name, "mime_type": kind}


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

    def copy_of(self, post: int) -> "Message | None":
        """In a discussion group, the copy of a channel's post. Its replies are the comments."""
        return next((said for said in self.messages.values() if said.copied_post == post), None)

    def wire(self) -> Json:
        name = "first_name" if self.kind == "private" else "title"
        return {"id": self.id, "type": self.kind, name: self.title} | given(
            username=self.username,
            is_forum=self.is_forum,
            is_direct_messages=self.is_direct_messages,
        )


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

    @property
    def commented_post(self) -> int | None:
        """The id of the channel's post that this stands under."""
        return self.root.copied_post if self.reply_to else None

    def button(self, label: str) -> Button:
        """The button with this label or, failing that, the first whose label contains it."""
        exact = [button for button in self.buttons if button.text == label]
        partial = [button for button in self.buttons if label.lower() in button.text.lower()]
        if not partial:
            raise LookupError(f"no button {label!r} among {[b.text for b in self.buttons]}")
        return (exact or partial)[0]

    def wire(self, *, quoted: bool = False) -> Json:
        chat, file = self.chat, self.file
        sender_chat = chat if chat.kind == "channel" else self.sender_chat
        # In a topic, a plain message replies to the topic's opening. Elsewhere in a supergroup,
        # a chain of replies is a thread too, though no topic.
        topic = chat.topics.get(self.topic or 0)
        replied = self.reply_to or (topic and topic.opening)
        thread = self.topic or (chat.kind == "supergroup" and self.reply_to and self.root.id)
        text, entities = ("caption", "caption_entities") if file else ("text", "entities")
        rows = [[button.wire() for button in row] for row in self.keyboard]
        optional = given(
            **{"from": chat.kind != "channel" and self.sender.wire()},
            **{text: self.text, entities: self.body.wire_entities()},
            sender_chat=sender_chat and sender_chat.wire(),
            edit_date=self.is_edit and int(self.time),
            message_thread_id=thread,
            is_topic_message=bool(self.topic),
            reply_to_message=replied and not quoted and replied.wire(quoted=True),
            photo=file and file.size and [file.wire()],
            document=file and not file.size and file.wire(),
            reply_markup=rows and {"inline_keyboard": rows},
        )
        fields = {"message_id": self.id, "date": int(self.sent), "chat": chat.wire()}
        return fields | optional | (self.extra or {})
