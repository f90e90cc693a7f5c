"""Telegram's size limits, which count UTF-16 units after the HTML is parsed."""

import html
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, count

from bot.locales.speaker import isolated
from bot.messages import Message, Rank

TEXT = 4096
CAPTION = 1024
TOAST = 200
ENTITIES = 100
MOST_PARTS = 4
"""Of a split message. The last part takes all that is left, and `fit` shortens it."""

_TAG = re.compile(r"<[^>]*>")


def room_in(message: Message) -> int:
    return CAPTION if message.attachment else TEXT


def fits(markup: str, limit: int) -> bool:
    return markup.count("</") <= ENTITIES and is_short_enough(markup, limit)


def is_short_enough(markup: str, limit: int) -> bool:
    # With its isolates, no character takes more than four units.
    return len(markup) * 4 <= limit or _units(visible(isolated(markup))) <= limit


def fit(markup: str, limit: int) -> str:
    """The last resort for an oversized message: it loses lines and formatting from its middle.

    Its end is kept, because a game's secret, last places and next turn stand there.
    """
    markup = isolated(str(markup))
    if not is_short_enough(markup, limit):
        markup = _without_middle(markup, limit)
    return markup if markup.count("</") <= ENTITIES else _with_fewer_entities(markup)


def split(message: Message) -> list[Message]:
    """Makes several messages of a result or a reply that is too long for one.

    A board or an edit must stay one message, since a newer one replaces it.
    """
    may_split = message.mode == "send" and message.rank in (Rank.RESULT, Rank.REPLY)
    if not may_split or message.deadline or is_short_enough(message.html, room_in(message)):
        return [message]
    rest = _whole_lines(message.html.strip())
    texts: list[str] = []
    while rest:
        # A picture takes the heading alone, so that a list of places stays in one piece.
        count = 1 if message.attachment and not texts else _lines_within(rest, TEXT)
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


def _whole_lines(markup: str) -> list[str]:
    """The lines, with those that one tag spans kept together."""
    lines: list[str] = []
    depth = 0
    for line in str(markup).split("\n"):
        lines.append(f"{lines.pop()}\n{line}" if depth else line)
        depth += line.count("<") - 2 * line.count("</")
    return lines


def _lines_within(lines: Iterable[str], limit: int) -> int:
    """How many of the first lines fit, joined by line breaks."""
    sizes = accumulate(_units(visible(isolated(line))) + 1 for line in lines)
    return sum(size <= limit + 1 for size in sizes)


def unformatted(markup: str, limit: int) -> str:
    return html.escape(shorten(visible(markup), limit), quote=False)


def visible(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def shorten(text: str, limit: int) -> str:
    if _units(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def _without_middle(markup: str, limit: int) -> str:
    lines = _whole_lines(markup)
    cut = len(lines) - _lines_within(reversed(lines), limit // 2)
    end = "".join(f"\n{line}" for line in lines[cut:])
    room = limit - _units(visible(end))
    kept = _lines_within(lines[:cut], room - 2)
    if kept < cut and not is_short_enough(lines[kept], limit // 2):  # Too much to leave out.
        return unformatted("\n".join(lines[:cut]), room) + end
    return "\n".join([*lines[:kept], "…"]) + end


def _with_fewer_entities(markup: str) -> str:
    """Keeps the formatting of the first and the last, up to the limit."""
    surplus = range(ENTITIES // 2, markup.count("</") - ENTITIES // 2)
    numbers = count()
    unclosed: list[int] = []

    def keep_or_drop(tag: re.Match[str]) -> str:
        if tag[0].startswith("</"):
            number = unclosed.pop() if unclosed else 0
        else:
            unclosed.append(number := next(numbers))
        return "" if number in surplus else tag[0]

    return _TAG.sub(keep_or_drop, markup)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
