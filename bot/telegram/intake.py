"""Puts updates on disk, each once, and fetches them by long polling.

Telegram is told that an update has arrived only after it is stored.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from telegram.error import Conflict, EndPointNotFound, InvalidToken, TelegramError
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception

from bot.chat.world import Identity
from bot.core.journal import Effects, Journal
from bot.core.timekeeper import Timekeeper
from bot.errors import UsageError
from bot.events import Event, Place
from bot.store import chats, inbox
from bot.store.database import Damaged, DiskError
from bot.telegram import updates
from bot.telegram.api import Api
from bot.telegram.failures import TOKEN_REFUSED, last_error, pause_after

log = logging.getLogger(__name__)

BATCH = 100
POLL_SECONDS = 10
DISK_PAUSE = 1.0
BUSY_SECONDS = 10
"""A bot that has drawn only short batches for this long has caught up, and is merely busy."""


def update_id(update: object) -> int | None:
    number = update.get("update_id") if isinstance(update, dict) else None
    return number if type(number) is int and 0 <= number < 2**62 else None


class Gate(Protocol):
    """Says whose updates may be stored."""

    def admits(self, event: Event, retry: Callable[[], Awaitable[None]]) -> bool: ...

    def serves_chat(self, chat: int) -> bool: ...


class Intake:
    def __init__(
        self, journal: Journal, me: Identity, takes_phrase: Callable[[Event], bool], gate: Gate
    ) -> None:
        self._db = journal.db
        self._journal = journal
        self._clock = journal.clock
        self._me = me
        self._takes_phrase = takes_phrase
        self._gate = gate
        self._storing: dict[tuple[int, int], asyncio.Event] = {}
        self.on_unstored: Callable[[list[Event]], None] = lambda events: None
        """Gets what the disk has refused. Telegram will bring it again."""
        self.received = 0
        self.heard_at = self._clock.monotonic()
        """When Telegram last answered a poll or called the webhook, by the monotonic clock."""

    async def store(self, batch: Iterable[Any]) -> None:
        keyed = {
            (number, updates.mark(update)): update
            for update in batch
            if (number := update_id(update)) is not None
        }
        self.received += len(keyed)
        self.heard_at = self._clock.monotonic()
        # A webhook's repeat can overtake the original, and must not be acknowledged before it.
        while earlier := next((self._storing[key] for key in keyed if key in self._storing), None):
            await earlier.wait()
        effects = Effects()
        posts: set[tuple[int, int]] = set()
        seen = inbox.seen_among(self._db, (number for number, _ in keyed))
        for key, update in keyed.items():
            if key not in seen and (event := self._read(update, posts)):
                effects.writes.append(inbox.mark_seen(*key, self._clock.now()))
                effects.events.append(event)
        effects.writes += (chats.add_commented_post(*post, self._clock.now()) for post in posts)
        if not effects.writes:
            return
        stored = asyncio.Event()
        self._storing.update(dict.fromkeys(keyed, stored))
        try:
            await self._journal.commit(effects, wait=False)
        except DiskError:
            self.on_unstored(effects.events)
            raise
        finally:
            for key in keyed:
                del self._storing[key]
            stored.set()

    def _read(self, update: dict[str, Any], posts: set[tuple[int, int]]) -> Event | None:
        """`posts` gathers the channel posts that this batch shows to be in a discussion group."""
        try:
            event, thread = updates.read(update, self._me), updates.thread_of(update)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            kind = type(error).__name__
            log.warning("Update %d is malformed (%s) and is set aside.", update["update_id"], kind)
            return None
        if thread:
            post = thread.chat, thread.root
            if thread.under_a_post and self._gate.serves_chat(thread.chat):
                posts.add(post)
            if event and (post in posts or chats.is_commented_post(self._db, *post)):
                event = replace(event, place=Place(thread.chat, -thread.root))
        if not event or not self._gate.admits(event, partial(self.store, [update])):
            return None
        return None if self._is_talk(event) else event

    def _is_talk(self, event: Event) -> bool:
        """A game that fails here must not stop the bot, which would get the update again."""
        try:
            return updates.is_phrase(event) and not self._takes_phrase(event)
        except (DiskError, Damaged):
            raise
        except Exception as error:
            kind = type(error).__name__
            log.warning("A phrase in chat %d is taken for talk (%s).", event.place.chat, kind)
            return True


class Poller:
    """The next request confirms a batch, so it is made only once that batch is stored."""

    def __init__(self, api: Api, intake: Intake, timekeeper: Timekeeper) -> None:
        self._api = api
        self._intake = intake
        self._timekeeper = timekeeper
        self._offset: int | None = None
        self._short_since = math.inf

    async def run(self) -> None:
        retrying = AsyncRetrying(
            retry=retry_if_exception(_may_pass), wait=_pause, before_sleep=self._lose_contact
        )
        try:
            await retrying(self._remove_webhook)
            while True:
                await retrying(self._fetch)
        except InvalidToken:
            raise UsageError(TOKEN_REFUSED) from None

    async def _remove_webhook(self) -> None:
        with suppress(EndPointNotFound):
            await self._api.call("deleteWebhook")

    async def _fetch(self) -> None:
        # While catching up, an empty answer must come at once: the turn clocks wait for it.
        batch = await self._api.poll(
            0 if self._timekeeper.holding else POLL_SECONDS,
            offset=self._offset,
            limit=BATCH,
            allowed_updates=updates.ALLOWED_UPDATES,
        )
        if not isinstance(batch, list):
            raise TelegramError("The answer is not a list of updates")
        await self._intake.store(batch)
        numbers = [number for number in map(update_id, batch) if number is not None]
        if batch and not numbers:
            raise TelegramError("The updates have no ids")
        # Ids can start again lower, so the offset follows from this batch alone.
        self._offset = numbers[-1] + 1 if numbers else None
        # Telegram may cut a batch short, so only an empty one proves that no move is waiting.
        now = time.monotonic()
        is_short = self._timekeeper.holding and 0 < len(batch) < BATCH
        self._short_since = min(self._short_since, now) if is_short else math.inf
        if not batch or now - self._short_since > BUSY_SECONDS:
            self._timekeeper.resume()

    def _lose_contact(self, tries: RetryCallState) -> None:
        self._timekeeper.hold()
        self._short_since = math.inf
        if isinstance(error := last_error(tries), Conflict):
            log.error(
                "Another program is receiving this bot's updates (409). Stop it, or give it a "
                "token of its own. Telegram says: %s",
                error.message,
            )
        elif isinstance(error, TelegramError):
            log.warning("Cannot receive updates (%s). Trying again.", error)


def _pause(tries: RetryCallState) -> float:
    """While the disk is at fault the pause stays short, so that /status gets a quick answer."""
    return pause_after(tries) if isinstance(last_error(tries), TelegramError) else DISK_PAUSE


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, TelegramError | DiskError) and not isinstance(error, InvalidToken)
