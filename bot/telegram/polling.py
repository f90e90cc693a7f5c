"""Long polling. The next request confirms a batch, so it is made only once that is stored."""

import asyncio
import logging
import math
import time

from telegram.error import Conflict, InvalidToken, TelegramError

from bot.core.timekeeper import Timekeeper
from bot.errors import UsageError
from bot.store.database import is_disk_error
from bot.telegram.api import Api
from bot.telegram.failures import TOKEN_REFUSED, backoff, flood_wait
from bot.telegram.intake import Intake, update_id
from bot.telegram.updates import ALLOWED_UPDATES

log = logging.getLogger(__name__)

BATCH = 100
POLL_SECONDS = 10
BUSY_SECONDS = 10
"""A bot that has drawn only short batches for this long has caught up, and is merely busy."""


class Poller:
    def __init__(self, api: Api, intake: Intake, timekeeper: Timekeeper) -> None:
        self._api = api
        self._intake = intake
        self._timekeeper = timekeeper
        self._offset: int | None = None
        self._short_since = math.inf

    async def run(self) -> None:
        await self._api.insist("deleteWebhook")
        failures = 0
        while True:
            try:
                await self._fetch()
                failures = 0
            except InvalidToken:
                raise UsageError(TOKEN_REFUSED) from None
            except Exception as error:
                if not isinstance(error, TelegramError) and not is_disk_error(error):
                    raise
                failures += 1
                await self._recover(error, failures)

    async def _fetch(self) -> None:
        # While catching up, an empty answer must come at once: the turn clocks wait for it.
        batch = await self._api.poll(
            0 if self._timekeeper.holding else POLL_SECONDS,
            offset=self._offset,
            limit=BATCH,
            allowed_updates=ALLOWED_UPDATES,
        )
        if not isinstance(batch, list):
            raise TelegramError("The answer is not a list of updates")
        await self._intake.store(batch)
        numbers = [number for number in map(update_id, batch) if number is not None]
        if batch and not numbers:
            raise TelegramError("The updates have no ids")
        # From this batch alone, and none after an empty one: ids can start again lower.
        self._offset = numbers[-1] + 1 if numbers else None
        # Telegram may cut a batch short, so only an empty one proves that no move is waiting.
        now = time.monotonic()
        is_short = self._timekeeper.holding and 0 < len(batch) < BATCH
        self._short_since = min(self._short_since, now) if is_short else math.inf
        if not batch or now - self._short_since > BUSY_SECONDS:
            self._timekeeper.resume()

    async def _recover(self, error: Exception, failures: int) -> None:
        self._timekeeper.hold()
        self._short_since = math.inf
        if isinstance(error, Conflict):
            log.error(
                "Another program is receiving this bot's updates (409). Stop it, or give it a "
                "token of its own. Telegram says: %s",
                error.message,
            )
        else:
            log.warning("Cannot receive updates (%s). Trying again.", error)
        wait = flood_wait(error) if isinstance(error, TelegramError) else 0
        await asyncio.sleep(wait or backoff(failures))
