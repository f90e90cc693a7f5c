"""The updates that wait for the bot, and the two ways to get them: polling and a webhook."""

import asyncio
import contextlib
import itertools
import re
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import aiohttp

from bot.core.clock import Clock
from bot.core.tasks import Tasks
from bot.playground.api.wire import Json, Params, Refusal, bad_request, conflict, given

MAX_BATCH = 100
LONGEST_PAUSE = 60
FIRST_ID = 500_000
MESSAGE_LIFE = 24 * 3600
PRESS_LIFE = 150
_OFFSET_SLACK = 10
"""How far past the newest update an offset may point before it is ignored."""


@dataclass(eq=False, slots=True)
class Pending:
    body: Json
    lane: Hashable
    """A webhook gets the updates of one lane one at a time."""
    expires: float
    served: bool = False

    @property
    def id(self) -> int:
        return int(self.body["update_id"])


class Updates:
    def __init__(self, clock: Clock) -> None:
        self.pending: deque[Pending] = deque()
        self.allowed: list[str] = []
        """The kinds that the bot has asked for; empty for all."""
        self.last: Json = {}
        """The newest update, to hand to `repeat`."""
        self.on_push: Callable[[Pending], None] | None = None
        self.cuts_repeats = False
        """Whether an offset repeated within half a real second gets one update, as at Telegram."""
        self._last_poll: tuple[int, float] | None = None
        self._clock = clock
        self._next_id = FIRST_ID
        self._poll: asyncio.Future[Refusal | None] | None = None
        self._empty = asyncio.Event()
        self._empty.set()

    def push(self, kind: str, content: Json, lane: Hashable) -> None:
        if not self.allowed or kind in self.allowed:
            self.push_raw({kind: content}, lane)

    def push_raw(self, fields: Json, lane: Hashable = None) -> Json:
        """Queue any fields at all, well-formed or not, under the next update id."""
        update = {**fields, "update_id": self._next_id}
        self._next_id += 1
        self._queue(update, lane)
        return update

    def repeat(self, update: Json | None = None) -> None:
        """Deliver an update (by default the newest) once more, under the same id."""
        self._queue(update or self.last, lane=None)

    def restart_ids(self, first: int = 1) -> None:
        """Number from here on, as Telegram may after a quiet week."""
        if self.pending:
            raise RuntimeError("ids restart only once every update is confirmed")
        self._next_id = first

    async def confirmed(self) -> None:
        """Wait until the bot has confirmed every update."""
        while self.pending:
            await self._empty.wait()

    async def poll(self, offset: int, limit: int, seconds: float) -> list[Json]:
        self.end_poll(
            "terminated by other getUpdates request; "
            "make sure that only one bot instance is running"
        )
        last, self._last_poll = self._last_poll, (offset, time.monotonic())
        if self.cuts_repeats and last and last[0] == offset and time.monotonic() - last[1] < 0.5:
            limit = 1
        self._confirm_below(offset)
        if not (batch := self._serve(limit)) and seconds > 0:
            self._poll = waiting = asyncio.get_running_loop().create_future()
            # The connection's patience is real time, whatever the clock says.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    if refusal := await waiting:
                        raise refusal
            batch = self._serve(limit)
        return batch

    def end_poll(self, reason: str | None = None) -> None:
        """Answer the waiting `getUpdates`, with a conflict if there is a reason."""
        if self._poll and not self._poll.done():
            self._poll.set_result(conflict(reason) if reason else None)

    def confirm(self, update: Pending) -> None:
        self.pending.remove(update)
        self._note_if_empty()

    def discard(self, keep: int = 0) -> None:
        while len(self.pending) > keep:
            self.pending.popleft()
        self._note_if_empty()

    def _queue(self, update: Json, lane: Hashable) -> None:
        life = PRESS_LIFE if "callback_query" in update else MESSAGE_LIFE
        pending = Pending(update, lane, self._clock.now() + life)
        self.last = update
        self.pending.append(pending)
        self._empty.clear()
        self.end_poll()
        if self.on_push:
            self.on_push(pending)

    def _confirm_below(self, offset: int) -> None:
        if offset < 0:
            self.discard(keep=-offset)
        elif offset <= self._next_id + _OFFSET_SLACK:
            # Only what was served, or a repeat would be confirmed unseen by its old id.
            served = []
            while self.pending and self.pending[0].served:
                served.append(self.pending.popleft())
            self.pending.extendleft(update for update in reversed(served) if update.id >= offset)

    def _serve(self, limit: int) -> list[Json]:
        now = self._clock.now()
        if any(update.expires < now for update in itertools.islice(self.pending, limit)):
            self.pending = deque(update for update in self.pending if update.expires >= now)
        self._note_if_empty()
        batch = list(itertools.islice(self.pending, limit))
        for update in batch:
            update.served = True
        return [update.body for update in batch]

    def _note_if_empty(self) -> None:
        if not self.pending:
            self._empty.set()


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
        self._tasks = Tasks()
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
        await self._tasks.close()
        await self._session.close()

    def _enqueue(self, update: Pending) -> None:
        if update.lane not in self._lanes:
            self._lanes[update.lane] = deque()
            self._tasks.spawn(self._drain(update.lane))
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
        while self._clock.now() <= update.expires and (fault := await self._post(update)):
            now = int(self._clock.now())
            self._last_error = {"last_error_date": now, "last_error_message": fault}
            await self._clock.sleep(pause)
            pause = min(max(2, pause * 2), LONGEST_PAUSE)

    async def _post(self, update: Pending) -> str:
        """Why the update was not taken, or nothing if it was."""
        try:
            async with self._session.post(
                self._url, json=update.body, allow_redirects=False
            ) as response:
                if 200 <= response.status < 300:
                    return ""
                return f"Wrong response from the webhook: {response.status} {response.reason}"
        except TimeoutError:
            return "Read timeout expired"
        except aiohttp.ClientError:
            return "Connection failed"


class Receiving:
    """The Bot API's methods for receiving updates."""

    def __init__(self, updates: Updates, clock: Clock) -> None:
        self._clock = clock
        self._updates = updates
        self._webhook: Webhook | None = None

    async def get_updates(self, params: Params) -> list[Json]:
        if self._webhook:
            raise conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        self._choose_kinds(params)
        limit = min(max(params.integer("limit", MAX_BATCH), 1), MAX_BATCH)
        return await self._updates.poll(params.integer("offset"), limit, params.integer("timeout"))

    async def set_webhook(self, params: Params) -> bool:
        url, secret = params.text("url"), params.text("secret_token")
        if not url:
            return await self.delete_webhook(params)
        if not _is_loopback(url):
            raise bad_request("bad webhook: the local server delivers only to a loopback address")
        if secret is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret):
            raise bad_request("secret token contains unallowed characters")
        connections = min(max(params.integer("max_connections", 40), 1), 100)
        await self.delete_webhook(params)
        self._choose_kinds(params)
        self._updates.end_poll("terminated by setWebhook request")
        self._webhook = Webhook(self._updates, self._clock, url, secret, connections)
        return True

    async def delete_webhook(self, params: Params) -> bool:
        await self.close()
        if params.flag("drop_pending_updates"):
            self._updates.discard()
        return True

    def get_webhook_info(self, params: Params) -> Json:
        info = {
            "url": "",
            "has_custom_certificate": False,
            "pending_update_count": len(self._updates.pending),
            **given(allowed_updates=self._updates.allowed),
        }
        return info | self._webhook.info() if self._webhook else info

    async def close(self) -> None:
        webhook, self._webhook = self._webhook, None
        if webhook:
            await webhook.close()

    def _choose_kinds(self, params: Params) -> None:
        if isinstance(kinds := params.json("allowed_updates"), list):
            self._updates.allowed = kinds


def _is_loopback(url: str) -> bool:
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or "@" in parts.netloc or parts.port == 0:
            return False
        host = parts.hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
