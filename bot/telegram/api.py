"""Calls to the Bot API, as plain dicts: typed objects would double the cost of a move."""

import asyncio
import logging
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from telegram import Bot
from telegram.error import (
    BadRequest,
    EndPointNotFound,
    InvalidToken,
    NetworkError,
    TelegramError,
)

from bot.chat.world import Identity, Unanswered
from bot.errors import UsageError
from bot.settings import Settings, load_settings
from bot.telegram.failures import (
    TOKEN_REFUSED,
    CertificateFault,
    ErrorPage,
    ProxyFault,
    ProxyPassword,
    backoff,
    flood_wait,
)
from bot.telegram.limits import TOAST, shorten
from bot.telegram.proxy import choose_proxy
from bot.telegram.transport import AiohttpRequest, PlainCall

log = logging.getLogger(__name__)
warnings.filterwarnings("ignore", message=r"Please use 'Bot\.\w+' instead of")

Json = dict[str, Any]
_FILE_FIELDS = frozenset({"photo", "document", "media"})


class Obstructed(Unanswered):
    """A fault of the proxy or of a certificate. The message names the cure."""

    def __init__(self, error: ProxyFault | CertificateFault) -> None:
        super().__init__(error.message)
        self.subject = "proxy" if isinstance(error, ProxyFault) else "TLS"


class Api:
    me: Identity

    def __init__(self, bot: Bot, poller: Bot, transport: AiohttpRequest) -> None:
        """`bot` sends its requests through `transport`, and `poller` through another."""
        self._bot = bot
        self._transport = transport
        self._poller = poller

    async def call(self, method: str, **parameters: object) -> Any:
        if _FILE_FIELDS.isdisjoint(parameters):
            url = f"{self._bot.base_url}/{method}"
            return await PlainCall(self._transport, parameters).post(url)
        return await self._bot.do_api_request(method, parameters)

    async def poll(self, seconds: int, **parameters: object) -> Any:
        """On a connection of its own, so that a backlog of replies cannot hold it up."""
        return await self._poller.do_api_request(
            "getUpdates", {"timeout": seconds, **parameters}, read_timeout=seconds + 10
        )

    async def insist(self, method: str, **parameters: object) -> Any:
        """For start-up: waits out network faults, however long they last."""
        failures = 0
        while True:
            try:
                return await self.call(method, **parameters)
            except (InvalidToken, EndPointNotFound):
                raise UsageError(TOKEN_REFUSED) from None
            except ProxyPassword as error:
                raise UsageError(f"{error.message}.") from None
            except ErrorPage as error:
                raise UsageError(f"{error.message}. Check WORDNIGHT_API_URL.") from None
            except BadRequest as error:
                raise UsageError(f"Telegram refused {method}: {error.message}.") from None
            except TelegramError as error:
                failures += 1
                log.warning("Cannot reach Telegram (%s). Trying again.", error.message)
                await asyncio.sleep(flood_wait(error) or backoff(failures))

    async def answer(self, query_id: str, text: str, alert: bool) -> None:
        # A press can be answered for seconds only, so there is no second try.
        with suppress(TelegramError):
            await self.call(
                "answerCallbackQuery",
                callback_query_id=query_id,
                text=shorten(text, TOAST) or None,
                show_alert=alert or None,
            )

    async def member(self, chat: int, user: int) -> Json:
        member: Json = await self._ask("getChatMember", chat_id=chat, user_id=user)
        return member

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
        found: Json = await self._ask("getChat", chat_id=chat)
        return found

    async def set_menu(self, scope: Json, commands: list[dict[str, str]]) -> None:
        await self._ask("setMyCommands", scope=scope, commands=commands)

    async def profile(self) -> Json:
        """One try, unlike `identify`."""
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
        """A chat is waiting for the answer, so a network fault gets one more try and no more."""
        try:
            try:
                return await self.call(method, **parameters)
            except BadRequest:
                raise
            except NetworkError:
                return await self.call(method, **parameters)
        except TelegramError as error:
            raise Unanswered(error.message) from None


@asynccontextmanager
async def connect(token: str, api_url: str, settings: Settings | None = None) -> AsyncIterator[Api]:
    """An Api that has not yet spoken to Telegram: see `identify`.

    The proxy is the one in `settings`, which by default are the operator's.
    """
    proxy = choose_proxy(settings or load_settings(), api_url)
    requests = [AiohttpRequest(api_url, proxy), AiohttpRequest(api_url, proxy)]
    bot, poller = (
        Bot(token, f"{api_url}/bot", f"{api_url}/file/bot", request, request)
        for request in requests
    )
    try:
        for request in requests:
            await request.initialize()
        yield Api(bot, poller, requests[0])
    finally:
        for request in requests:
            await request.shutdown()


async def identify(api: Api) -> None:
    api.me = identity(await api.insist("getMe"))


def identity(me: Json) -> Identity:
    return Identity(me["id"], me["username"], me.get("can_read_all_group_messages", False))
