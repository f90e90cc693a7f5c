"""Makes several messages of a result or a reply that is too long for one."""

from dataclasses import replace

from bot.messages import Message, Rank
from bot.telegram import limits

MOST_PARTS = 4
"""The last part takes all that is left, and `limits.fit` shortens it."""


def split(message: Message) -> list[Message]:
    """A board or an edit must stay one message, since a newer one replaces it."""
    limit = limits.CAPTION if message.attachment else limits.TEXT
    may_split = message.mode == "send" and message.rank in (Rank.RESULT, Rank.REPLY)
    if not may_split or message.deadline or limits.is_short_enough(message.html, limit):
        return [message]
    rest = limits.whole_lines(message.html.strip())
    texts: list[str] = []
    while rest:
        # A picture takes the heading alone, so that a list of places stays in one piece.
        count = 1 if message.attachment and not texts else limits.lines_within(rest, limits.TEXT)
        count = len(rest) if len(texts) == MOST_PARTS - 1 else max(count, 1)
        if text := "\n".join(rest[:count]).strip():
            texts.append(text)
        rest = rest[count:]
    sequel = replace(message, slot="", attachment=None, recap="", reply_to=0, reaction="")
    parts = [
        replace(sequel if number else message, html=text, buttons=())
        for number, text in enumerate(texts)
    ]
    return [*parts[:-1], replace(parts[-1], buttons=message.buttons)]
