"""A post's comments, which Telegram keeps as replies to the post's copy in a linked group."""

from bot.playground.api.model import Chat, Message


def copied_post(message: Message) -> int | None:
    """The id of the channel's post that this message is the copy of."""
    extra = message.extra or {}
    return extra["forward_origin"]["message_id"] if extra.get("is_automatic_forward") else None


def commented_post(message: Message) -> int | None:
    """The id of the channel's post that this message stands under."""
    root = message
    while root.reply_to:
        root = root.reply_to
    return None if root is message else copied_post(root)


def copy_of(post: int, group: Chat) -> Message | None:
    return next((said for said in group.messages.values() if copied_post(said) == post), None)
