"""Chooses a chat's next message, and folds into it the unsent ones that it replaces."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple, get_args

from bot.messages import Message, Mode, Rank
from bot.store.outbox import Queued
from bot.telegram import limits

NOTICE_LIFE = 15.0
NOTICES_SHOWN = 3
REPLY_PATIENCE = 10.0
"""After this many seconds a reply goes ahead of boards, or a busy game would starve /help."""
REPLIES_WAITING = 10
BOARD_PATIENCE = 4.5
SUSPECT_AFTER = 5
"""After this many 500s, a message lets its chat's other messages go first."""
HOPELESS_AFTER = 20
"""About seven minutes of tries."""


class Parcel(NamedTuple):
    message: Message
    rows: list[Queued]
    """All that delivering the message settles."""

    def also_settling(self, older: list[Queued]) -> "Parcel":
        """The message starts the clock that they would have, and says none of their words."""
        messages = (self.message, *(row.message for row in reversed(older)))
        deadline = next((message.deadline for message in messages if message.deadline), None)
        return Parcel(replace(self.message, deadline=deadline), [*older, *self.rows])


def next_parcel(queue: list[Queued], private: bool, congested: bool, now: float) -> Parcel:
    first = min(queue, key=lambda row: _urgency(row, now)) if congested else queue[0]
    rows = [row for row in queue if row is first or _same_slot(row.message, first.message, private)]
    return Parcel(_folded([row.message for row in rows]), rows)


def with_overtaken(parcel: Parcel, queue: list[Queued]) -> Parcel:
    """A game's result settles what the game has yet to say, which after it would look live."""
    result = parcel.message
    if result.rank is not Rank.RESULT or not result.slot:
        return parcel
    overtaken = [
        row
        for row in queue
        if row.id < parcel.rows[-1].id
        and row.message.belongs_to == result.slot != row.message.slot
        and row.message.rank is not Rank.RESULT
    ]
    return Parcel(result, [*overtaken, *parcel.rows])


def slack(parcel: Parcel, queue: list[Queued], now: float) -> float:
    """How much longer a busy group's board can wait, if nothing else does and no turn needs it."""
    message = parcel.message
    is_busy = sum(row.message.rank is Rank.BOARD for row in parcel.rows) > 1
    if not is_busy or message.rank is not Rank.BOARD or message.deadline or message.place.private:
        return 0
    left = parcel.rows[0].at + BOARD_PATIENCE - now
    return left if len(parcel.rows) == len(queue) and 0.01 < left <= BOARD_PATIENCE else 0


def droppable(queue: list[Queued], now: float) -> list[Queued]:
    """In a group: stale notices and reactions, and replies to a flood of commands."""
    stale = [r for r in queue if r.message.rank >= Rank.NOTICE and now - r.at > NOTICE_LIFE]
    replies = [r for r in queue if r.message.rank is Rank.REPLY and not r.message.broadcast]
    return stale + replies[REPLIES_WAITING:]


class Suspects:
    """Tells one chat's message that Telegram always fails on from a server that is down."""

    def __init__(self) -> None:
        self._faults: Counter[int] = Counter()
        self._overtaken: set[int] = set()

    def note_fault(self, parcel: Parcel) -> None:
        self._faults.update(row.id for row in parcel.rows)

    def note_delivery(self, parcel: Parcel) -> None:
        for row in parcel.rows:
            del self._faults[row.id]
        self._overtaken = {row for row, count in self._faults.items() if count >= SUSPECT_AFTER}

    def was_overtaken(self, parcel: Parcel) -> bool:
        """If it fails once more although the chat took another message, the fault is its own."""
        return parcel.rows[-1].id in self._overtaken

    def is_hopeless(self, parcel: Parcel) -> bool:
        return self._faults[parcel.rows[-1].id] >= HOPELESS_AFTER

    def others_first(self, queue: list[Queued]) -> list[Queued]:
        if not self._faults:
            return queue
        return [row for row in queue if self._faults[row.id] < SUSPECT_AFTER] or queue

    def with_outdated(self, parcel: Parcel, queue: list[Queued]) -> Parcel:
        """A board also settles the suspects in its slot, which must not arrive after it."""
        message = parcel.message
        if not self._faults or not message.slot or message.rank > Rank.BOARD:
            return parcel
        outdated = [
            row
            for row in queue
            if row.id < parcel.rows[0].id
            and self._faults[row.id] >= SUSPECT_AFTER
            and (row.message.slot, row.message.place) == (message.slot, message.place)
        ]
        return parcel.also_settling(outdated)


def _urgency(row: Queued, now: float) -> tuple[Rank, int]:
    overdue = row.message.rank is Rank.REPLY and now - row.at > REPLY_PATIENCE
    return (Rank.RESULT if overdue else row.message.rank, row.id)


def _same_slot(one: Message, other: Message, private: bool) -> bool:
    """In private every move gets its own reply, so only edits replace one another there."""
    if private and "send" in (one.mode, other.mode):
        return False
    return bool(one.slot) and (one.slot, one.place) == (other.slot, other.place)


def _folded(messages: list[Message]) -> Message:
    if len(messages) == 1:
        return messages[0]
    boards = [message for message in messages if message.rank is not Rank.NOTICE]
    notices = [message for message in messages if message.rank is Rank.NOTICE]
    *replaced, last = boards or notices
    if not boards:
        notices.pop()
    news = [message.recap for message in replaced if message.recap]
    # A result is about the whole game; a stray "not a word" would only spoil it.
    if last.rank is not Rank.RESULT:
        news += dict.fromkeys(notice.html for notice in notices[-NOTICES_SHOWN:])
    return replace(
        last,
        html=_with_news(last, news),
        reaction="",
        mode=min((message.mode for message in boards), key=get_args(Mode).index, default="send"),
        deadline=next((m.deadline for m in reversed(boards) if m.deadline), None),
        broadcast=any(message.broadcast for message in messages),
    )


def _with_news(message: Message, news: list[str]) -> str:
    """As much of the latest news as there is room for."""
    html = message.html
    for count, item in enumerate(reversed(news)):
        longer = ("\n" if count else "\n\n").join((item, html))
        if not limits.fits(longer, limits.room_in(message)):
            break
        html = longer
    return html
