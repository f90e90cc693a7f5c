"""The link that `wordnight setup` prints, which makes whoever opens it first an owner.

It is signed with the bot's token and is not stored, so it also works for a bot that is already
running, or whose database is in a container.
"""

import hmac
import re

from bot.chat.world import World
from bot.locales.speaker import N_
from bot.store import access

PREFIX = "owner"
LIFETIME = 3600
"""Seconds."""
SPENT = N_("That link has been used or has lapsed. For a new one: <code>wordnight setup</code>")


def payload(token: str, now: float) -> str:
    stamp = int(now * 1000)
    return f"{PREFIX}_{stamp}_{_signature(token, stamp)}"


def usable_stamp(world: World, text: str) -> int | None:
    """When the link with this payload was made, unless it is forged, used or has lapsed."""
    match = re.fullmatch(rf"{PREFIX}_([0-9]{{1,15}})_([0-9a-f]{{32}})", text)
    if not match:
        return None
    stamp = int(match[1])
    is_signed = hmac.compare_digest(match[2], _signature(world.settings.require_token(), stamp))
    is_fresh = world.clock.now() < stamp / 1000 + LIFETIME
    return stamp if is_signed and is_fresh and stamp > access.last_link_used(world.db) else None


def _signature(token: str, stamp: int) -> str:
    return hmac.digest(token.encode(), f"{PREFIX} {stamp}".encode(), "sha256").hex()[:32]
