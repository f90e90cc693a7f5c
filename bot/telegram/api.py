"""Calls to the Bot API, and the questions that handlers may ask of Telegram.

Answers stay plain dicts. One malformed update would fail a whole batch of typed ones, and
building the typed message that a send returns is work that no move needs.
"""

import logging
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import tenacity
from telegram import Bot
from telegram.error import (
    BadRequest,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    NetworkError,
    TelegramError,
)

from bot.chat.world import Identity, Unanswered
from bot.errors import UsageError
from bot.locales.speaker import isolated
from bot.settings import Settings, load_settings
from bot.telegram import failures
from bot.telegram.failures import TOKEN_REFUSED, CertificateFault, ProxyFault
from bot.telegram.limits import TOAST, shorten
from bot.telegram.transport import AiohttpRequest, choose_proxy

log = logging.getLogger(__name__)
warnings.filterwarnings("ignore", message=r"Please use 'Bot\.\w+' instead of")

Json = dict[str, Any]


class Obstructed(Unanswered):
    """A fault of the proxy or of a certificate. The message names the cure."""

    def __init__(self, error: ProxyFault | CertificateFault) -> None:
        super().__init__(error.message)
        self.subject = "proxy" if isinstance(error, ProxyFault) else "TLS"


def _warn_of_retry(tries: tenacity.RetryCallState) -> None:
    log.warning("Cannot reach Telegram (%s). Trying again.", failures.last_error(tries))


class Api:
    me: Identity

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    async def call(self, method: str, **parameters: object) -> Any:
        return await self._bot.do_api_request(method, parameters)

    async def poll(self, seconds: int, **parameters: object) -> Any:
        return await self._bot.do_api_request(
            "getUpdates", {"timeout": seconds, **parameters}, read_timeout=seconds + 10
        )

    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(TelegramError),
        wait=failures.pause_after,
        before_sleep=_warn_of_retry,
    )
    async def insist(self, method: str, **parameters: object) -> Any:
        """For start-up: waits out network faults, however long they last."""
        try:
            return await self.call(method, **parameters)
        except InvalidToken:
            raise UsageError(TOKEN_REFUSED) from None
        except EndPointNotFound:
            if method == "getMe":  # Every server knows it, so the token is malformed.
                raise UsageError(TOKEN_REFUSED) from None
            raise
        except failures.ProxyPassword as error:
            raise UsageError(f"{error.message}.") from None
        except failures.ErrorPage as error:
            raise UsageError(f"{error.message}. Check WORDNIGHT_API_URL.") from None
        except BadRequest as error:
            raise UsageError(f"Telegram refused {method}: {error.message}.") from None

    async def answer(self, query_id: str, text: str, alert: bool) -> None:
        # A press can be answered for seconds only, so there is no second try.
        with suppress(TelegramError):
            await self.call(
                "answerCallbackQuery",
                callback_query_id=query_id,
                text=shorten(isolated(text), TOAST) or None,
                show_alert=alert or None,
            )

    async def member(self, chat: int, user: int) -> Json:
        return dict(await self._ask("getChatMember", chat_id=chat, user_id=user))

    async def is_admin(self, chat: int, user: int) -> bool:
        try:
            return (await self.member(chat, user))["status"] in ("creator", "administrator")
        except Unanswered:  # Telegram promises getChatMember only to bots that are admins.
            return user in await self.admins(chat)

    async def admins(self, chat: int) -> list[int]:
        """The people among them, the owner first."""
        admins = await self._ask("getChatAdministrators", chat_id=chat)
        admins.sort(key=lambda admin: admin["status"] != "creator")
        return [admin["user"]["id"] for admin in admins if not admin["user"].get("is_bot")]

    async def member_count(self, chat: int) -> int:
        return int(await self._ask("getChatMemberCount", chat_id=chat))

    async def find_chat(self, chat: int | str) -> Json:
        return dict(await self._ask("getChat", chat_id=chat))

    async def set_menu(self, scope: Json, commands: list[dict[str, str]]) -> None:
        await self._ask("setMyCommands", scope=scope, commands=commands)

    async def leave(self, chat: int) -> None:
        try:
            await self._call_twice("leaveChat", {"chat_id": chat})
        except (BadRequest, Forbidden):
            pass  # The bot is out of that chat already, or the chat is gone.
        except TelegramError as error:
            raise Unanswered(error.message) from None

    async def turn_privacy_off(self) -> None:
        await self._ask("setMySettings", can_read_all_group_messages=True)

    async def profile(self) -> Json:
        """One try, unlike `insist`."""
        try:
            return dict(await self.call("getMe"))
        except (InvalidToken, EndPointNotFound):
            raise UsageError(TOKEN_REFUSED) from None
        except (ProxyFault, CertificateFault) as error:
            raise Obstructed(error) from None
        except TelegramError as error:
            raise Unanswered(error.message) from None

    async def webhook_info(self) -> Json:
        return dict(await self._ask("getWebhookInfo"))

    async def download(self, file_id: str) -> bytes:
        try:
            return bytes(await (await self._bot.get_file(file_id)).download_as_bytearray())
        except TelegramError as error:
            raise Unanswered(error.message) from None

    async def _ask(self, method: str, **parameters: object) -> Any:
        try:
            return await self._call_twice(method, parameters)
        except TelegramError as error:
            raise Unanswered(error.message) from None

    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(NetworkError)
        & tenacity.retry_if_not_exception_type(BadRequest),
        stop=tenacity.stop_after_attempt(2),
        reraise=True,
    )
    async def _call_twice(self, method: str, parameters: Json) -> Any:
        """A chat is waiting for the answer, so a network fault gets one more try and no more."""
        return await self.call(method, **parameters)


@asynccontextmanager
async def connect(token: str, api_url: str, settings: Settings | None = None) -> AsyncIterator[Api]:
    """An Api that has not yet spoken to Telegram, and so has no `me`.

    The proxy is the one in `settings`, which by default are the operator's.
    """
    proxy = choose_proxy(settings or load_settings(), api_url)
    # Polling has connections of its own, so that a backlog of replies cannot hold it up.
    async with AiohttpRequest(api_url, proxy) as calls, AiohttpRequest(api_url, proxy) as polls:
        yield Api(Bot(token, f"{api_url}/bot", f"{api_url}/file/bot", calls, polls))


def identity(me: Json) -> Identity:
    names = frozenset(name.lower() for name in (me["username"], *me.get("active_usernames", ())))
    reads_groups, has_app = me.get("can_read_all_group_messages"), me.get("has_main_web_app")
    return Identity(me["id"], me["username"], bool(reads_groups), names, bool(has_app))
