"""Which chats the bot may see, and where it may write."""

from bot.playground.api.model import BOT, Chat, File
from bot.playground.api.params import Params
from bot.playground.api.refusal import bad_request, forbidden
from bot.playground.api.world import World


def visible_chat(world: World, params: Params) -> Chat:
    """The chat that a request names. A public one is visible from outside."""
    chat = _named_chat(world, params.text("chat_id"))
    if chat.migrated_to:
        reason = "group chat was upgraded to a supergroup chat"
        raise bad_request(reason, migrate_to_chat_id=chat.migrated_to.id)
    if chat.kind == "private":
        return chat
    if chat.deleted:
        raise forbidden("the group chat was deleted")
    if chat.member(BOT).status == "kicked":
        raise forbidden(f"bot was kicked from the {chat.kind} chat")
    if not chat.username:
        _require_membership(chat)
    return chat


def writable_chat(world: World, params: Params, what: str = "text messages") -> Chat:
    chat = visible_chat(world, params)
    bot = chat.member(BOT)
    if chat.kind == "private":
        if chat.deleted:
            raise forbidden("user is deactivated")
        if bot.status == "kicked":
            raise forbidden("bot was blocked by the user")
        if bot.status == "left":
            raise forbidden("bot can't initiate conversation with a user")
    _require_membership(chat)
    if chat.raw_error:
        raise bad_request(chat.raw_error)
    if chat.is_direct_messages and not params.integer("direct_messages_topic_id"):
        raise bad_request("channel direct messages topic must be specified")
    if bot.status == "restricted" and "can_send_messages" not in bot.rights:
        raise bad_request(f"not enough rights to send {what} to the chat")
    if chat.kind == "channel" and "can_post_messages" not in bot.rights:
        raise bad_request("need administrator rights in the channel chat")
    return chat


def require_allowed(chat: Chat, file: File | None) -> None:
    kind = "plain" if not file else "photos" if file.size else "docs"
    if kind in chat.forbidden and not chat.member(BOT).is_admin:
        raise bad_request(f"CHAT_SEND_{kind.upper()}_FORBIDDEN")


def require_open_topic(chat: Chat, topic: int) -> None:
    if topic not in chat.topics:
        raise bad_request("message thread not found")
    if chat.topics[topic].closed and "can_manage_topics" not in chat.member(BOT).rights:
        raise bad_request("TOPIC_CLOSED")


def _require_membership(chat: Chat) -> None:
    if not chat.member(BOT).is_present:
        raise forbidden(f"bot is not a member of the {chat.kind} chat")


def _named_chat(world: World, name: str | None) -> Chat:
    if not name:
        raise bad_request("chat_id is empty")
    chat = None
    if name.startswith("@"):
        public = (c for c in world.chats.values() if c.username and c.kind != "private")
        chat = next((c for c in public if f"@{c.username}".lower() == name.lower()), None)
    elif name.removeprefix("-").isdecimal():
        chat = world.chats.get(int(name))
    if chat is None:
        raise bad_request("chat not found")
    return chat
