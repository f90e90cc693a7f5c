"""What each of Telegram's errors means for the message that drew it."""

import warnings
from datetime import timedelta
from enum import StrEnum, auto

from telegram.error import (
    BadRequest,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
)
from telegram.warnings import PTBDeprecationWarning
from tenacity import RetryCallState

warnings.filterwarnings("ignore", message=".*retry_after", category=PTBDeprecationWarning)

TOKEN_REFUSED = (
    "Telegram refused the token. Copy it again from @BotFather into WORDNIGHT_TOKEN, "
    "and check WORDNIGHT_API_URL if you have set it."
)


class ErrorPage(NetworkError):
    """A refusal from something else on the way, such as a proxy whose server is restarting."""


class ServerFault(NetworkError):
    """A 500. Unlike a gateway's 502, it can belong to one message and repeat for ever."""


class ProxyFault(NetworkError):
    """The operator's proxy did not carry a request. The message names the cause and the cure."""


class ProxyPassword(ProxyFault):
    """Trying again cannot mend this one."""


class CertificateFault(NetworkError):
    """The message names the cause and the cure."""


class Failure(StrEnum):
    PASSING = auto()
    """A flood wait, a server fault or a time-out: the same request may work later."""
    TOKEN = auto()
    GONE = auto()
    MUTED = auto()
    TOPIC_CLOSED = auto()
    TOPIC_GONE = auto()
    NO_MEDIA = auto()
    NO_CHANGE = auto()
    NO_TARGET = auto()
    STALE_FILE = auto()
    BAD_MARKUP = auto()
    REFUSED = auto()


# The first phrase that is found decides.
_PHRASES = (
    ("chat not found", Failure.GONE),
    ("rights to send photos", Failure.NO_MEDIA),
    ("rights to send documents", Failure.NO_MEDIA),
    ("chat_send_photos_forbidden", Failure.NO_MEDIA),
    ("chat_send_docs_forbidden", Failure.NO_MEDIA),
    ("chat_send_media_forbidden", Failure.NO_MEDIA),
    ("channel_private", Failure.GONE),
    ("channel_invalid", Failure.GONE),
    ("chat_forbidden", Failure.GONE),
    ("peer_id_invalid", Failure.GONE),
    ("user_is_blocked", Failure.GONE),
    ("user_deactivated", Failure.GONE),
    ("chat_send_plain_forbidden", Failure.MUTED),
    ("chat_restricted", Failure.MUTED),
    ("chat_admin_required", Failure.MUTED),
    ("user_banned_in_channel", Failure.MUTED),
    ("not enough rights", Failure.MUTED),
    ("need administrator rights", Failure.MUTED),
    ("no write access", Failure.MUTED),
    ("chat_write_forbidden", Failure.MUTED),
    ("topic_closed", Failure.TOPIC_CLOSED),
    ("topic_deleted", Failure.TOPIC_GONE),
    ("message thread not found", Failure.TOPIC_GONE),
    ("message is not modified", Failure.NO_CHANGE),
    ("message_not_modified", Failure.NO_CHANGE),
    ("message_id_invalid", Failure.NO_TARGET),
    ("message to edit not found", Failure.NO_TARGET),
    ("message to delete not found", Failure.NO_TARGET),
    ("message to react not found", Failure.NO_TARGET),
    ("message can't be", Failure.NO_TARGET),
    ("in the message to edit", Failure.NO_TARGET),
    ("file identifier", Failure.STALE_FILE),
    ("file_reference", Failure.STALE_FILE),
    ("entities_too_long", Failure.BAD_MARKUP),
    ("can't parse entities", Failure.BAD_MARKUP),
)


def classify(error: TelegramError) -> Failure:
    if isinstance(error, InvalidToken):
        return Failure.TOKEN
    if isinstance(error, BadRequest | EndPointNotFound | Forbidden):
        description = error.message.lower()
        otherwise = Failure.GONE if isinstance(error, Forbidden) else Failure.REFUSED
        return next((kind for phrase, kind in _PHRASES if phrase in description), otherwise)
    return Failure.PASSING


def flood_wait(error: BaseException | None) -> float:
    """The seconds that a 429 asks for; 0 for any other error."""
    if not isinstance(error, RetryAfter):
        return 0
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def backoff(failures: int) -> float:
    """Half a second after the first failure, and twice as long after each, up to 30."""
    return min(0.25 * 2.0 ** min(failures, 8), 30)


def last_error(tries: RetryCallState) -> BaseException | None:
    return tries.outcome.exception() if tries.outcome else None


def pause_after(tries: RetryCallState) -> float:
    """tenacity's `wait`: as long as Telegram asks, or else longer after each failure."""
    return flood_wait(last_error(tries)) or backoff(tries.attempt_number)
