"""Telegram's size limits, which count UTF-16 units after the HTML is parsed."""

import html
import re

TEXT = 4096
CAPTION = 1024
TOAST = 200
ENTITIES = 100

_TAG = re.compile(r"<[^>]*>")


def fits(markup: str, limit: int) -> bool:
    if markup.count("</") > ENTITIES:
        return False
    return len(markup) * 2 <= limit or _units(visible(markup)) <= limit


def fit(markup: str, limit: int) -> str:
    """The last resort for an oversized message: it loses its formatting, then its end."""
    return markup if fits(markup, limit) else unformatted(markup, limit)


def unformatted(markup: str, limit: int) -> str:
    return html.escape(shorten(visible(markup), limit), quote=False)


def visible(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def shorten(text: str, limit: int) -> str:
    if _units(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
