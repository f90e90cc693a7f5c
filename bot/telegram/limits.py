"""Telegram's size limits, which count UTF-16 units after the HTML is parsed."""

import html
import re
from collections.abc import Iterable
from itertools import accumulate, count

TEXT = 4096
CAPTION = 1024
TOAST = 200
ENTITIES = 100

_TAG = re.compile(r"<[^>]*>")


def fits(markup: str, limit: int) -> bool:
    return markup.count("</") <= ENTITIES and is_short_enough(markup, limit)


def is_short_enough(markup: str, limit: int) -> bool:
    return len(markup) * 2 <= limit or _units(visible(markup)) <= limit


def fit(markup: str, limit: int) -> str:
    """The last resort for an oversized message: it loses lines and formatting from its middle.

    Its end is kept, because a game's secret, last places and next turn stand there.
    """
    markup = str(markup)
    if not is_short_enough(markup, limit):
        markup = _without_middle(markup, limit)
    return markup if markup.count("</") <= ENTITIES else _with_fewer_entities(markup)


def whole_lines(markup: str) -> list[str]:
    """The lines, with those that one tag spans kept together."""
    lines: list[str] = []
    depth = 0
    for line in str(markup).split("\n"):
        lines.append(f"{lines.pop()}\n{line}" if depth else line)
        depth += line.count("<") - 2 * line.count("</")
    return lines


def lines_within(lines: Iterable[str], limit: int) -> int:
    """How many of the first lines fit, joined by line breaks."""
    sizes = accumulate(_units(visible(line)) + 1 for line in lines)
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
    lines = whole_lines(markup)
    cut = len(lines) - lines_within(reversed(lines), limit // 2)
    end = "".join(f"\n{line}" for line in lines[cut:])
    room = limit - _units(visible(end))
    kept = lines_within(lines[:cut], room - 2)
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
