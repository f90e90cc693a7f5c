"""Every word of a finished chain, for its last message."""

from itertools import accumulate

from markupsafe import Markup

from bot.games.chain.state import Chain
from bot.locales.speaker import folded
from bot.messages import plain_text

_MESSAGE_UNITS = 3800
"""Telegram allows 4,096 UTF-16 units, and the host may add a line or two."""


def whole_chain(chain: Chain, beside: Markup) -> Markup | None:
    """Folded. If it cannot share a message with `beside`, its middle is left out."""
    if len(chain.moves) < 2:
        return None
    room = _MESSAGE_UNITS - _units(plain_text(beside))
    words = [chain.shown(word) for word in chain.moves.words]
    for separator in (" → ", ", "):
        if _units(text := separator.join(words)) <= room:
            return folded(text)
    pairs = zip(words, reversed(words), strict=True)
    sizes = accumulate(_units(f"{first}, {last}, ") for first, last in pairs)
    kept = sum(size <= room for size in sizes)
    return folded(", ".join([*words[:kept], "…", *words[-kept:]])) if kept else None


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
