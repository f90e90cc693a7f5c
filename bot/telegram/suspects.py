"""Tells a message that Telegram always answers with a 500 from a server that is down."""

from collections import Counter

from bot.messages import Rank
from bot.store.outbox import Queued
from bot.telegram.queueing import Parcel

SUSPECT_AFTER = 5
"""After this many 500s, a message lets its chat's other messages go first."""
HOPELESS_AFTER = 20
"""About seven minutes of tries."""


class Suspects:
    """The unsent messages of one chat that have drawn a 500."""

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
