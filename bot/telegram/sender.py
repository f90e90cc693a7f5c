"""Empties the outbox: one message in flight a chat, each chat at its own pace."""

import logging
from bisect import insort
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter

from telegram.error import ChatMigrated, EndPointNotFound, TelegramError

from bot.core.journal import Effects, Journal
from bot.core.pacing import Buckets, Pacing
from bot.core.tasks import Tasks
from bot.core.timekeeper import interrupted
from bot.errors import UsageError
from bot.events import UNREACHABLE, Place
from bot.messages import Message
from bot.store import outbox
from bot.store.database import Damaged, DiskError
from bot.store.outbox import Queued
from bot.store.timers import RETRY_SUFFIX, Kind, Timer
from bot.telegram import queueing
from bot.telegram.courier import Courier
from bot.telegram.failures import TOKEN_REFUSED, Failure, ServerFault, backoff, classify, flood_wait
from bot.telegram.queueing import Parcel, Suspects
from bot.telegram.updates import migration

log = logging.getLogger(__name__)

BUSY_CHATS, BUSY_PAUSE = 50, 15.0
"""While more chats than this wait for messages, tidying waits for this many seconds."""
_OBSTACLES = (Failure.GONE, Failure.MUTED, Failure.TOPIC_CLOSED, Failure.TOPIC_GONE)
UNSTORED_TRIES = 10
# For a prompt that was not delivered: the seconds between tries, and the number of tries.
_WHEN_REFUSED = 5, 3
_WHEN_SHUT_OUT = 120, 30
"""Telegram sends no news when a group's permissions are given back, so the bot must try."""


@dataclass(slots=True)
class _ChatQueue:
    """One chat's unsent messages."""

    rows: list[Queued] = field(default_factory=list)
    busy: bool = False
    """Whether a request is under way, or the chat waits for its allowance or for a retry."""
    failures: int = 0
    trying_since: float | None = None
    """When the present run of failed attempts began. A flood wait counts as no failure."""
    suspects: Suspects = field(default_factory=Suspects)


class _Prompts:
    """Starts a turn's clock once its prompt is delivered, and asks again for one that was not."""

    def __init__(self) -> None:
        self._refusals: Counter[tuple[int, str]] = Counter()

    def delivered(self, message: Message, now: float) -> list[tuple[Timer, Kind]]:
        if not (deadline := message.deadline):
            return []
        del self._refusals[message.place.chat, deadline.key]
        note = replace(deadline.note, place=message.place)
        return [(Timer(deadline.key, now + deadline.seconds, note), "turn")]

    def refused(self, message: Message, now: float, *, shut_out: bool) -> list[tuple[Timer, Kind]]:
        """A timer that has the turn given again, as after an outage."""
        if not (deadline := message.deadline):
            return []
        key = message.place.chat, deadline.key
        seconds, tries = _WHEN_SHUT_OUT if shut_out else _WHEN_REFUSED
        self._refusals[key] += 1
        if self._refusals[key] > tries:
            # Where the fault lies with this one prompt, only the turn's end lets the game go on.
            clock = self.delivered(message, now)
            return [] if shut_out else clock
        note = replace(deadline.note, place=message.place)
        return [(interrupted(Timer(deadline.key + RETRY_SUFFIX, now + seconds, note)), "turn")]


class Sender:
    def __init__(self, courier: Courier, journal: Journal, tasks: Tasks, pacing: Pacing) -> None:
        self._courier = courier
        self._journal = journal
        self._clock = journal.clock
        self._tasks = tasks
        self._groups = Buckets(pacing.group)
        self._group_burst = pacing.group.burst
        self._privates = Buckets(pacing.private)
        self._broadcast_interval = pacing.broadcast.interval
        self._broadcasts: deque[int] = deque()
        self._chats: dict[int, _ChatQueue] = {}
        self._prompts = _Prompts()
        self._unstored = 0
        self._closed = False
        self._settled_at = 0.0
        self.sent = 0
        self.flood_waits = 0
        self.on_delivery: Callable[[Message], None] = lambda message: None

    def __len__(self) -> int:
        return self._unstored + sum(len(unsent.rows) for unsent in self._chats.values())

    def unsent(self, chat: int) -> int:
        return len(self._chats[chat].rows) if chat in self._chats else 0

    def oldest_wait(self) -> float:
        now = self._clock.now()
        queued = (unsent.rows[0].at for unsent in self._chats.values() if unsent.rows)
        return max(now - min(queued, default=now), 0)

    def stalled_for(self) -> float:
        """Seconds for which some chat has been trying, while no chat's message got through."""
        now = self._clock.monotonic()
        attempts = (unsent.trying_since for unsent in self._chats.values() if unsent.trying_since)
        return now - max(min(attempts, default=now), self._settled_at)

    def enqueue(self, rows: list[Queued]) -> None:
        for row in rows:
            unsent = self._chats.setdefault(row.message.place.chat, _ChatQueue())
            insort(unsent.rows, row, key=attrgetter("id"))
        for chat in dict.fromkeys(row.message.place.chat for row in rows):
            self._advance(chat)

    def send_unstored(self, message: Message, failures: int = 0) -> None:
        """Sends at the chat's pace and writes nothing, so it works while the disk does not.

        The message passes those in the outbox, and is lost if the bot stops first.
        """
        chat, now = message.place.chat, self._clock.monotonic()
        buckets = self._privates if message.place.private else self._groups
        wait = max(buckets.reserve(chat, now), backoff(failures) if failures else 0)
        self._unstored += 1

        def start() -> None:
            self._tasks.spawn(self._send_unstored(message, failures))

        if wait:
            self._clock.call_at(self._clock.now() + wait, start)
        else:
            start()

    def wait_for_spare(self, chat: int) -> float:
        """Seconds until this group may be idle, with its full allowance."""
        if len(self._chats) > BUSY_CHATS:
            return BUSY_PAUSE
        wait = self._groups.wait(chat, self._clock.monotonic(), self._group_burst)
        return wait or (1.0 if chat in self._chats or self._closed else 0.0)

    def take_spare(self, chat: int) -> None:
        self._groups.take(chat, self._clock.monotonic())

    def close(self) -> None:
        """Makes no further request. Unsent messages stay in the outbox for the next start."""
        self._closed = True

    def _advance(self, chat: int, may_broadcast: bool = False) -> None:
        unsent = self._chats.get(chat)
        if not unsent or unsent.busy or self._closed:
            return
        if not unsent.rows:
            del self._chats[chat]
            return
        # Messages are dated by the wall clock, since they outlive the process.
        now, date, private = self._clock.monotonic(), self._clock.now(), chat > 0
        buckets = self._privates if private else self._groups
        if not private and (dropped := queueing.droppable(unsent.rows, date)):
            unsent.busy = True
            self._tasks.spawn(self._discard(chat, dropped))
            return
        if wait := buckets.wait(chat, now):
            self._pause(chat, wait)
            return
        ready = unsent.suspects.others_first(unsent.rows)
        if self._broadcast_interval and not may_broadcast:
            ready = [row for row in ready if not row.message.broadcast]
        if not ready:
            self._await_broadcast_turn(chat)
            return
        congested = not private and buckets.wait(chat, now, len(ready)) > 0
        parcel = queueing.next_parcel(ready, private, congested, date)
        # Leaves one message of the chat's allowance unused, so that a game's result and the
        # next game's first board can both go out at once.
        if hold := min(queueing.slack(parcel, ready, date), buckets.wait(chat, now, 2)):
            self._pause(chat, hold)
            return
        buckets.take(chat, now)
        unsent.trying_since = unsent.trying_since or now
        unsent.busy = True
        parcel = unsent.suspects.with_outdated(parcel, unsent.rows)
        self._tasks.spawn(self._send(chat, queueing.with_overtaken(parcel, unsent.rows)))

    def _pause(self, chat: int, seconds: float) -> None:
        self._chats[chat].busy = True
        self._clock.call_at(self._clock.now() + seconds, partial(self._release, chat))

    def _release(self, chat: int) -> None:
        self._chats[chat].busy = False
        self._advance(chat)

    def _await_broadcast_turn(self, chat: int) -> None:
        """Queues the chat for the limit on bulk messages. Its other messages go on meanwhile."""
        self._broadcasts.append(chat)
        if len(self._broadcasts) == 1:
            self._clock.call_at(self._clock.now() + self._broadcast_interval, self._broadcast)

    def _broadcast(self) -> None:
        chat = self._broadcasts.popleft()
        if self._broadcasts:
            self._clock.call_at(self._clock.now() + self._broadcast_interval, self._broadcast)
        self._advance(chat, may_broadcast=True)

    async def _send(self, chat: int, parcel: Parcel) -> None:
        effects, message, failure = Effects(), parcel.message, None
        try:
            effects.writes += await self._courier.deliver(message)
        except ChatMigrated as error:
            await self._follow(chat, error.new_chat_id)
            return
        except TelegramError as error:
            failure = classify(error)
            if failure is Failure.TOKEN:
                raise UsageError(TOKEN_REFUSED) from None
            if await self._may_pass(chat, parcel, error):
                self._try_later(chat, error.message, flood_wait(error))
                return
            log.warning("Chat %d did not take a message: %s", chat, error.message)
            if failure in _OBSTACLES:
                effects.events = [UNREACHABLE.to(message.place, reason=failure.value)]
        except Damaged:
            raise
        except DiskError as error:
            self._try_later(chat, str(error))
            return
        except Exception:
            log.exception("A message to chat %d is set aside.", chat)
            failure = Failure.REFUSED
        if failure:
            shut_out = failure in _OBSTACLES
            effects.timers += self._prompts.refused(message, self._clock.now(), shut_out=shut_out)
        else:
            self.sent += 1
            self.on_delivery(message)
            self._chats[chat].suspects.note_delivery(parcel)
            effects.timers += self._prompts.delivered(message, self._clock.now())
        self._chats[chat].failures = 0
        self._settled_at = self._clock.monotonic()
        await self._discard(chat, parcel.rows, effects)

    async def _send_unstored(self, message: Message, failures: int) -> None:
        try:
            await self._courier.deliver(message)
        except TelegramError as error:
            log.warning("Chat %d did not take a message: %s", message.place.chat, error.message)
            if classify(error) is Failure.PASSING and failures < UNSTORED_TRIES:
                self.send_unstored(message, failures + 1)
        finally:
            self._unstored -= 1

    async def _may_pass(self, chat: int, parcel: Parcel, error: TelegramError) -> bool:
        """A 500 or a 404 may be a passing fault of the server, or belong to this one message."""
        if not isinstance(error, ServerFault | EndPointNotFound):
            return classify(error) is Failure.PASSING
        suspects = self._chats[chat].suspects
        suspects.note_fault(parcel)
        if suspects.was_overtaken(parcel):
            return False
        return not (suspects.is_hopeless(parcel) and await self._courier.is_telegram_up())

    def _try_later(self, chat: int, cause: str, seconds: float = 0) -> None:
        unsent = self._chats[chat]
        unsent.failures += 1
        if seconds:
            self.flood_waits += 1
            unsent.trying_since = None
        seconds = seconds or backoff(unsent.failures)
        log.warning("Chat %d waits %.1f s: %s", chat, seconds, cause)
        self._pause(chat, seconds)

    async def _discard(self, chat: int, rows: list[Queued], effects: Effects | None = None) -> None:
        effects = effects or Effects()
        effects.writes += map(outbox.remove, rows)
        await self._journal.commit(effects)
        self._settle(chat, rows)

    def _settle(self, chat: int, rows: list[Queued]) -> None:
        settled = {row.id for row in rows}
        unsent = self._chats[chat]
        unsent.rows = [row for row in unsent.rows if row.id not in settled]
        if not unsent.failures:
            unsent.trying_since = None
        self._release(chat)

    async def _follow(self, old: int, new: int) -> None:
        """Moves a group's unsent messages to the supergroup that it has become.

        Message ids do not carry over, so replies and edits lose their targets. The rows keep
        their order in the outbox, so that an old board cannot replace a newer result.
        """
        moved = [
            row._replace(message=replace(row.message, place=Place(new), message_id=0, reply_to=0))
            for row in self._chats[old].rows
        ]
        writes = [*map(outbox.remove, moved), *map(outbox.add, moved)]
        await self._journal.commit(Effects(writes, [migration(old, new)]))
        self.enqueue(moved)
        self._settle(old, moved)
