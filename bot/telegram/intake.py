"""Puts updates on disk, each once. Telegram is told that they arrived only afterwards."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from bot.chat.world import Identity
from bot.core.clock import Clock
from bot.core.journal import Effects, Journal
from bot.events import Event, Place
from bot.store import chats, inbox
from bot.store.database import Damaged, Database, is_disk_error
from bot.telegram import updates

log = logging.getLogger(__name__)


def update_id(update: object) -> int | None:
    number = update.get("update_id") if isinstance(update, dict) else None
    return number if type(number) is int and 0 <= number < 2**62 else None


class Intake:
    def __init__(
        self,
        db: Database,
        journal: Journal,
        clock: Clock,
        me: Identity,
        takes_phrase: Callable[[Event], bool],
    ) -> None:
        self._db = db
        self._journal = journal
        self._clock = clock
        self._me = me
        self._takes_phrase = takes_phrase
        self._storing: dict[tuple[int, int], asyncio.Event] = {}
        self.received = 0
        self.heard_at = clock.monotonic()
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
            await self._journal.commit(effects)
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
        if thread and thread.under_a_post:
            posts.add(thread[:2])
        if (
            event
            and thread
            and (thread[:2] in posts or chats.is_commented_post(self._db, *thread[:2]))
        ):
            event = replace(event, place=Place(thread.chat, -thread.root))
        return None if event and self._is_talk(event) else event

    def _is_talk(self, event: Event) -> bool:
        """A game that fails here must not stop the bot, which would get the update again."""
        try:
            return updates.is_phrase(event) and not self._takes_phrase(event)
        except Exception as error:
            if is_disk_error(error) or isinstance(error, Damaged):
                raise
            kind = type(error).__name__
            log.warning("A phrase in chat %d is taken for talk (%s).", event.place.chat, kind)
            return True
