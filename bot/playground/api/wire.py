"""The model as the Bot API's JSON objects."""

import mimetypes

from bot.playground.api.model import Chat, File, Member, Message, User
from bot.playground.api.refusal import Json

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
_GIFT_TYPES = (
    *("unlimited_gifts", "limited_gifts", "unique_gifts"),
    *("premium_subscription", "gifts_from_channels"),
)


def user(who: User) -> Json:
    fields = {"id": who.id, "is_bot": who.is_bot, "first_name": who.name}
    if who.username:
        fields["username"] = who.username
    if who.language:
        fields["language_code"] = who.language
    return fields


def chat(where: Chat) -> Json:
    name = "first_name" if where.kind == "private" else "title"
    fields = {"id": where.id, "type": where.kind, name: where.title}
    if where.username:
        fields["username"] = where.username
    if where.is_forum:
        fields["is_forum"] = True
    if where.is_direct_messages:
        fields["is_direct_messages"] = True
    return fields


def full_chat(where: Chat) -> Json:
    link = {"linked_chat_id": where.linked.id} if where.linked else {}
    return chat(where) | {
        **link,
        "accent_color_id": 0,
        "max_reaction_count": 11,
        "accepted_gift_types": dict.fromkeys(_GIFT_TYPES, False),
    }


def member(who: Member, where: Chat) -> Json:
    fields: Json = {"user": user(who.user), "status": who.status}
    match who.status:
        case "creator":
            fields["is_anonymous"] = who.is_anonymous
        case "administrator":
            known = ADMIN_RIGHTS if where.kind == "channel" else ADMIN_RIGHTS - _CHANNEL_ONLY_RIGHTS
            fields |= {right: right in who.rights for right in sorted(known)}
            fields |= {"is_anonymous": who.is_anonymous, "can_be_edited": False}
        case "restricted":
            fields |= {right: right in who.rights for right in _MEMBER_RIGHTS}
            fields |= {"is_member": who.is_member, "until_date": 0}
        case "kicked":
            fields["until_date"] = 0
    return fields


def file(stored: File) -> Json:
    return {"file_id": stored.id, "file_unique_id": stored.id, "file_size": len(stored.content)}


def message(said: Message, *, quoted: bool = False) -> Json:
    fields: Json = {"message_id": said.id, "date": int(said.sent), "chat": chat(said.chat)}
    if said.chat.kind == "channel":
        fields["sender_chat"] = fields["chat"]
    else:
        fields["from"] = user(said.sender)
        if said.sender_chat:
            fields["sender_chat"] = chat(said.sender_chat)
    if said.is_edit:
        fields["edit_date"] = int(said.time)
    fields |= _thread(said, quoted) | _content(said)
    return fields | said.extra if said.extra else fields


def _thread(said: Message, quoted: bool) -> Json:
    fields: Json = {}
    target = said.reply_to
    if said.topic:
        fields = {"message_thread_id": said.topic, "is_topic_message": True}
        if not target and (topic := said.chat.topics.get(said.topic)):
            target = topic.opening
    elif target and said.chat.kind == "supergroup":
        # A chain of replies is a thread too, though no topic.
        fields["message_thread_id"] = target.root.id
    if target and not quoted:
        fields["reply_to_message"] = message(target, quoted=True)
    return fields


def _content(said: Message) -> Json:
    fields: Json = {}
    if said.text:
        fields["caption" if said.file else "text"] = said.text
    if said.body.entities:
        fields["caption_entities" if said.file else "entities"] = said.body.wire_entities()
    if said.file and said.file.size:
        width, height = said.file.size
        fields["photo"] = [file(said.file) | {"width": width, "height": height}]
    elif said.file:
        kind = mimetypes.guess_type(said.file.name)[0] or "application/octet-stream"
        fields["document"] = file(said.file) | {"file_name": said.file.name, "mime_type": kind}
    if said.keyboard:
        rows = [[button.wire() for button in row] for row in said.keyboard]
        fields["reply_markup"] = {"inline_keyboard": rows}
    return fields
