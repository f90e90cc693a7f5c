"""Puts updates on disk, each once. Telegram is told that they arrived only afterwards."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any

from bot.chat.world import Identity
from bot.core.clock import Clock
from bot.core.journal import Effects, Journal
from bot.events import Event
from bot.store import inbox
from bot.store.database import Database
from bot.telegram import updates

log = logging.getLogger(__name__)


def update_id(update: object) -> int | None:
    number = update.get("update_id") if isinstance(update, dict) else None
    return number if type(number) is int and 0 <= number < 2**62 else None


class Intake:
    def __init__(self, db: Database, journal: Journal, clock: Clock, me: Identity) -> None:
        self._db = db
        self._journal = journal
        self._clock = clock
        self._me = me
        self._storing: dict[tuple[int, int], asyncio.Event] = {}
        self.received = 0
        self.heard_at = clock.now()
        """When Telegram last answered a poll or called the webhook."""

    async def store(self, batch: Iterable[Any]) -> None:
        keyed = {
            (number, updates.mark(update)): update
            for update in batch
            if (number := update_id(update)) is not None
        }
        self.received += len(keyed)
        self.heard_at = self._clock.now()
        # A webhook's repeat can overtake the original, and must not be acknowledged before it.
        while earlier := next((self._storing[key] for key in keyed if key in self._storing), None):
            await earlier.wait()
        effects = Effects()
        for key, update in keyed.items():
            if not inbox.was_seen(self._db, *key) and (event := self._read(update)):
                effects.writes.append(inbox.mark_seen(*key, self._clock.now()))
                effects.events.append(event)
        if not effects.events:
            return
        stored = asyncio.Event()
        self._storing.update(dict.fromkeys(keyed, stored))
        try:
            await self._journal.commit(effects)
        finally:
            for key in keyed:
                del self._storing[key]
            stored.set()

    def _read(self, update: dict[str, Any]) -> Event | None:
        try:
            return updates.read(update, self._me)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            kind = type(error).__name__
            log.warning("Update %d is malformed (%s) and is set aside.", update["update_id"], kind)
            return None
