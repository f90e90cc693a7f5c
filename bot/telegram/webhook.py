"""Receiving by webhook. A 200 confirms an update, so it is sent only once that is stored."""

import asyncio
import hmac
import json
import logging
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from aiohttp import web
from telegram.error import EndPointNotFound, InvalidToken, TelegramError

from bot.chat.world import World
from bot.core.timekeeper import Timekeeper
from bot.errors import UsageError
from bot.store.database import Damaged, DiskError
from bot.telegram.api import Api, Json
from bot.telegram.failures import TOKEN_REFUSED, backoff, flood_wait
from bot.telegram.intake import Intake, update_id
from bot.telegram.updates import ALLOWED_UPDATES

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
MAX_BODY = 1_000_000
BODY_SECONDS = 10
CONNECTIONS = 100
LOOK_SECONDS = 5.0
"""How often Telegram is asked whether its deliveries arrive."""
LONGEST_RETRY = 120
"""Seconds within which Telegram tries a failed delivery again."""


class Webhook:
    def __init__(self, api: Api, intake: Intake, timekeeper: Timekeeper, world: World) -> None:
        self._api = api
        self._intake = intake
        self._timekeeper = timekeeper
        self._clock = world.clock
        self._url = world.settings.webhook_url
        self._path = unquote(urlsplit(self._url).path) or "/"
        self._secret = world.settings.secret_for_webhook()
        self._last_error: int | None = None
        self._failed_at = world.clock.monotonic()
        self._complaint = ""

    async def receive(self, request: web.Request) -> web.Response:
        if (request.method, request.path) != ("POST", self._path):
            raise web.HTTPNotFound
        shown = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(shown, self._secret.encode()):
            raise web.HTTPForbidden
        update = await _read_update(request)
        try:
            await self._intake.store([update])
        except (DiskError, Damaged):
            raise web.HTTPServiceUnavailable from None
        return web.Response()

    async def run(self) -> None:
        """Registers, then watches Telegram's queue: the turn clocks run only while it flows."""
        with suppress(TelegramError):  # An earlier run's failed delivery must not pass for news.
            self._last_error = (await self._api.call("getWebhookInfo")).get("last_error_date")
        await self._api.insist("setWebhook", **self._registration())
        held_looks = 0
        while True:
            wait = 0.0
            try:
                await self._look()
            except InvalidToken:
                raise UsageError(TOKEN_REFUSED) from None
            except EndPointNotFound:  # This server cannot say, so the clocks must run anyway.
                self._timekeeper.resume()
            except TelegramError as error:
                self._hold(f"Cannot ask Telegram about the webhook ({error.message}).")
                wait = flood_wait(error)
            held_looks = held_looks + 1 if self._timekeeper.holding else 0
            pause = min(backoff(held_looks - 2), LOOK_SECONDS) if held_looks else LOOK_SECONDS
            await asyncio.sleep(wait or pause)

    def _registration(self) -> Json:
        return {
            "url": self._url,
            "secret_token": self._secret,
            "allowed_updates": ALLOWED_UPDATES,
            "max_connections": CONNECTIONS,
        }

    async def _look(self) -> None:
        info = await self._api.call("getWebhookInfo")
        # Our clock may differ from Telegram's, so an error is new if the last look lacked it.
        failed = info.get("last_error_date") not in (None, self._last_error)
        self._last_error = info.get("last_error_date")
        if not info.get("url"):
            self._hold("Another program with this token removed the webhook. Setting it again.")
            await self._api.call("setWebhook", **self._registration())
        elif info["url"] != self._url:
            self._hold("Another program with this token has the webhook. Stop it, then restart me.")
        elif failed and info.get("pending_update_count"):
            self._hold(f"Telegram cannot deliver to the webhook: {info.get('last_error_message')}")
        elif not info.get("pending_update_count") or self._outlasted_retries():
            if self._complaint:
                log.info("Updates are arriving again.")
            self._complaint = ""
            self._timekeeper.resume()

    def _outlasted_retries(self) -> bool:
        """A busy bot's queue may never be seen empty."""
        return self._intake.heard_at > self._failed_at + LONGEST_RETRY

    def _hold(self, complaint: str) -> None:
        self._timekeeper.hold()
        self._failed_at = self._clock.monotonic()
        if complaint != self._complaint:
            log.warning("%s", complaint)
        self._complaint = complaint


async def _read_update(request: web.Request) -> object:
    if (request.content_length or 0) > MAX_BODY:
        raise web.HTTPRequestEntityTooLarge(MAX_BODY, request.content_length or 0)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            update = json.loads(await request.clone(client_max_size=MAX_BODY).read())
    except TimeoutError:
        raise web.HTTPRequestTimeout from None
    except (ValueError, RecursionError, ConnectionError, web.RequestPayloadError):
        raise web.HTTPBadRequest(text="The body is not JSON.") from None
    if update_id(update) is None:
        raise web.HTTPBadRequest(text="The body has no update_id.")
    return update
