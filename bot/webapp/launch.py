"""Checks the launch data that Telegram gives a Mini App, by the method that Telegram publishes."""

import hmac
import json
from functools import lru_cache
from urllib.parse import parse_qsl

from bot.events import User
from bot.telegram.updates import read_person

LIFETIME = 86_400
"""Seconds. Telegram signs afresh each time the app is opened."""


class NotFromTelegram(Exception):
    """The launch data is forged, too old, or names nobody."""


def signer(launch: str, token: str, now: float) -> User:
    user, signed_at = _verified(launch, token)
    if abs(now - signed_at) > LIFETIME:
        raise NotFromTelegram
    return user


@lru_cache(maxsize=2048)
def _verified(launch: str, token: str) -> tuple[User, int]:
    fields = dict(parse_qsl(launch, keep_blank_values=True))
    claimed = fields.pop("hash", "")
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
    expected = hmac.digest(secret, signed.encode(), "sha256").hex()
    if not hmac.compare_digest(expected.encode(), claimed.encode()) or "user" not in fields:
        raise NotFromTelegram
    return read_person(json.loads(fields["user"])), int(fields["auth_date"])
