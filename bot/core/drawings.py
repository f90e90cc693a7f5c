"""Has the worker draw the pictures and files that messages describe."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable

from bot.core.worker import Worker
from bot.messages import Attachment
from bot.pictures import paint

log = logging.getLogger(__name__)

MOST_KEPT = 20


class Drawings:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._under_way: dict[str, asyncio.Future[bytes | None]] = {}
        self._drawn_ahead: dict[str, bytes] = {}

    async def draw(self, attachment: Attachment) -> bytes | None:
        """None if its painter fails. The chat's later messages wait, so this is quick work."""
        digest = digest_of(attachment)
        if drawn := self._drawn_ahead.pop(digest, None):
            return drawn
        # A daily card is wanted by many chats at once, before any upload has an id.
        if digest not in self._under_way:
            job = self._worker.run(paint, attachment.painter, attachment.description)
            self._under_way[digest] = asyncio.ensure_future(_or_none(job, attachment))
            self._under_way[digest].add_done_callback(lambda _: self._under_way.pop(digest))
        return await self._under_way[digest]

    async def draw_ahead(self, attachment: Attachment) -> None:
        """For a costly one, before its message is sent. After a restart it is drawn again."""
        job = self._worker.run_slow(paint, attachment.painter, attachment.description)
        if drawn := await _or_none(job, attachment):
            self._drawn_ahead[digest_of(attachment)] = drawn
        if len(self._drawn_ahead) > MOST_KEPT:
            del self._drawn_ahead[next(iter(self._drawn_ahead))]


def digest_of(attachment: Attachment) -> str:
    described = json.dumps([attachment.painter, attachment.description], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()


async def _or_none(job: Awaitable[bytes], attachment: Attachment) -> bytes | None:
    try:
        return await job
    except Exception:
        log.exception("The painter %s failed.", attachment.painter)
        return None
