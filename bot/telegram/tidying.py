"""Clears a group of the bot's outdated messages, with allowance that live games do not need."""

import logging
from functools import partial
from typing import Protocol

from telegram.error import TelegramError

from bot.core.clock import Alarm, Clock
from bot.core.pacing import Buckets, Rate
from bot.core.tasks import Tasks
from bot.messages import Message, Rank
from bot.store import chats, outbox
from bot.store.database import Damaged, Database, DiskError, Write
from bot.store.outbox import Leftover
from bot.telegram import limits
from bot.telegram.api import Api
from bot.telegram.failures import Failure, classify, flood_wait

log = logging.getLogger(__name__)

AFTER_A_BOARD = 15.0
"""Seconds for which an old board stays, since someone may be writing a reply to it."""
AFTER_A_RESULT = 1.0
RETRY_SECONDS = 60.0
DELETABLE_SECONDS = 47 * 3600
"""Telegram allows 48 hours, and one message that is too old fails its whole batch."""
BATCH = 100
BETWEEN_CHATS = 0.05


def track(message: Message, message_id: int, now: float, *, is_new: bool) -> list[Write]:
    """What to store about a message that has just been sent or edited."""
    chat, writes = message.place.chat, []
    if message.place.private:
        return []
    if is_new and (delay := _outdates_others_in(message)):
        writes.append(outbox.outdate(chat, message.belongs_to, now + delay))
    if message.lifetime or (message.belongs_to and message.rank is not Rank.RESULT):
        leftover = Leftover(
            chat=chat,
            message_id=message_id,
            belongs_to=message.belongs_to,
            has_buttons=bool(message.buttons),
            ended_html=message.ended_html,
            at=now,
            due=now + message.lifetime if message.lifetime else None,
        )
        writes.append(outbox.keep_leftover(leftover))
    return writes


def _outdates_others_in(message: Message) -> float:
    delays = {Rank.RESULT: AFTER_A_RESULT, Rank.BOARD: AFTER_A_BOARD}
    return delays.get(message.rank, 0) if message.belongs_to else 0


class Allowance(Protocol):
    """The requests that a group's live messages leave unused. The Sender keeps count of them."""

    def wait_for_spare(self, chat: int) -> float: ...

    def take_spare(self, chat: int) -> None: ...


class Tidier:
    def __init__(
        self, api: Api, db: Database, clock: Clock, tasks: Tasks, allowance: Allowance
    ) -> None:
        self._api = api
        self._db = db
        self._clock = clock
        self._tasks = tasks
        self._allowance = allowance
        self._alarms: dict[int, tuple[float, Alarm]] = {}
        self._turns = Buckets(Rate(1, BETWEEN_CHATS))

    async def resume(self) -> None:
        """Takes up what an earlier process left untidied."""
        for chat, due in (await outbox.chats_to_tidy(self._db)).items():
            self._wake_at(chat, due)

    def delivered(self, message: Message) -> None:
        delay = _outdates_others_in(message) or message.lifetime
        if delay and not message.place.private:
            self._wake_at(message.place.chat, self._clock.now() + delay)

    def _wake_at(self, chat: int, when: float) -> None:
        if chat in self._alarms:
            if self._alarms[chat][0] <= when:
                return
            self._alarms[chat][1].cancel()
        self._alarms[chat] = when, self._clock.call_at(when, partial(self._ring, chat))

    def _ring(self, chat: int) -> None:
        """One chat at a time, so that a thousand that fall due together delay no live game."""
        wait = self._turns.reserve(None, self._clock.monotonic())
        self._clock.call_at(self._clock.now() + wait, partial(self._serve, chat))

    def _serve(self, chat: int) -> None:
        self._alarms.pop(chat, None)
        if wait := self._allowance.wait_for_spare(chat):
            self._wake_at(chat, self._clock.now() + wait)
        else:
            self._tasks.spawn(self._tidy(chat))

    async def _tidy(self, chat: int) -> None:
        try:
            wait = await self._clear(chat)
            due = outbox.next_leftover_due(self._db, chat)
        except Damaged:
            raise
        except DiskError:
            wait, due = RETRY_SECONDS, 0
        except Exception:
            log.exception("Chat %d stays untidied until its next board.", chat)
            return
        if due is not None:
            self._wake_at(chat, max(due, self._clock.now() + wait))

    async def _clear(self, chat: int) -> float:
        """Makes at most one request, and returns the seconds to wait before another."""
        now, settings = self._clock.now(), chats.find(self._db, chat)
        due = outbox.due_leftovers(self._db, chat, now + 0.01, BATCH)
        # Messages sent before a group became a supergroup are out of the bot's reach.
        reachable = due if settings and not settings.moved_to else []
        deletes = settings and settings.preferences.tidy
        to_delete = [one for one in reachable if deletes and now - one.at < DELETABLE_SECONDS]
        to_edit = [one for one in reachable if one.has_buttons or one.ended_html]
        done = to_delete or to_edit[:1]
        if done and (wait := await self._request(done, bool(to_delete))):
            return wait
        if finished := done or due:
            await self._db.commit([outbox.remove_leftover(one) for one in finished])
        return AFTER_A_BOARD if to_delete else 0

    async def _request(self, batch: list[Leftover], delete: bool) -> float:
        """Returns the seconds to wait before trying again. A refusal is final, and harmless."""
        chat = batch[0].chat
        target = {"chat_id": chat, "message_id": batch[0].message_id}
        if wait := self._allowance.wait_for_spare(chat):
            return wait
        self._allowance.take_spare(chat)
        try:
            if delete:
                ids = [one.message_id for one in batch]
                await self._api.call("deleteMessages", chat_id=chat, message_ids=ids)
            elif batch[0].ended_html:
                text = limits.fit(batch[0].ended_html, limits.TEXT)
                await self._api.call("editMessageText", **target, text=text, parse_mode="HTML")
            else:
                await self._api.call("editMessageReplyMarkup", **target)
        except TelegramError as error:
            log.debug("Chat %d was not tidied: %s", chat, error.message)
            is_recent = self._clock.now() - batch[0].at < DELETABLE_SECONDS
            if is_recent and classify(error) is Failure.PASSING:
                return flood_wait(error) or RETRY_SECONDS
        return 0
