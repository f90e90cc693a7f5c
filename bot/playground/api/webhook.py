"""Delivery of updates to a webhook, which must be on this machine."""

import asyncio
import ipaddress
import re
from collections import deque
from collections.abc import Hashable
from urllib.parse import urlsplit

import aiohttp

from bot.core.clock import Clock
from bot.playground.api.refusal import Json, bad_request
from bot.playground.api.updates import Pending, Updates

LONGEST_PAUSE = 60
LONGEST_RETRY_AFTER = 3600
_SECRET = re.compile(r"[A-Za-z0-9_-]{1,256}")


def check_webhook(url: str, secret: str | None) -> None:
    if not _is_loopback(url):
        raise bad_request("bad webhook: the local server delivers only to a loopback address")
    if secret is not None and not _SECRET.fullmatch(secret):
        raise bad_request("secret token contains unallowed characters")


def _is_loopback(url: str) -> bool:
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or "@" in parts.netloc or parts.port == 0:
            return False
        host = parts.hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Webhook:
    """Delivers from its creation until it is closed. Pauses run on the injected clock."""

    def __init__(
        self, updates: Updates, clock: Clock, url: str, secret: str | None, connections: int
    ) -> None:
        self._updates = updates
        self._clock = clock
        self._url = url
        self._connections = connections
        self._last_error: Json = {}
        self._lanes: dict[Hashable, deque[Pending]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=connections),
            headers={"X-Telegram-Bot-Api-Secret-Token": secret} if secret else None,
            timeout=aiohttp.ClientTimeout(sock_connect=10, sock_read=60),
        )
        updates.on_push = self._enqueue
        for update in updates.pending:
            self._enqueue(update)

    def info(self) -> Json:
        return {"url": self._url, "max_connections": self._connections, **self._last_error}

    async def close(self) -> None:
        self._updates.on_push = None
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._session.close()

    def _enqueue(self, update: Pending) -> None:
        if update.lane not in self._lanes:
            self._lanes[update.lane] = deque()
            task = asyncio.create_task(self._drain(update.lane))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._lanes[update.lane].append(update)

    async def _drain(self, lane: Hashable) -> None:
        waiting = self._lanes[lane]
        while waiting:
            update = waiting.popleft()
            await self._deliver(update)
            self._updates.confirm(update)
        del self._lanes[lane]

    async def _deliver(self, update: Pending) -> None:
        pause = 0
        while self._clock.now() <= update.expires:
            retry_after = await self._post(update)
            if retry_after is None:
                return
            await self._sleep(retry_after or pause)
            pause = min(max(2, pause * 2), LONGEST_PAUSE)

    async def _post(self, update: Pending) -> int | None:
        """None once the update is taken; otherwise the seconds that the bot asked for, or 0."""
        asked = ""
        try:
            async with self._session.post(
                self._url, json=update.body, allow_redirects=False
            ) as response:
                if 200 <= response.status < 300:
                    return None
                asked = response.headers.get("Retry-After", "")
                reason = f"Wrong response from the webhook: {response.status} {response.reason}"
        except (aiohttp.ClientError, TimeoutError) as error:
            reason = (
                "Read timeout expired" if isinstance(error, TimeoutError) else "Connection failed"
            )
        self._last_error = {"last_error_date": int(self._clock.now()), "last_error_message": reason}
        return min(int(asked), LONGEST_RETRY_AFTER) if asked.isdecimal() else 0

    async def _sleep(self, seconds: int) -> None:
        if seconds:
            over = asyncio.Event()
            alarm = self._clock.call_at(self._clock.now() + seconds, over.set)
            try:
                await over.wait()
            finally:
                alarm.cancel()
