"""The bars that show how everyone did in a puzzle."""

import asyncio
from collections import Counter
from typing import Any
from weakref import WeakKeyDictionary

from bot.locales.speaker import Speaker
from bot.store import daily
from bot.store.daily import Edition, Finishers
from bot.store.daily_posts import Bars
from bot.store.database import Database

_FEWEST_BARS = 6
_MINUTES = (2, 5, 10, 20, 60)
"""The bars of a game that is scored by time."""
_SHARED_SECONDS = 60

_counted: WeakKeyDictionary[Database, dict[Edition, tuple[float, Bars]]] = WeakKeyDictionary()
_counting: WeakKeyDictionary[Database, asyncio.Lock] = WeakKeyDictionary()


async def count(db: Database, edition: Edition, now: float) -> Bars:
    """Empty if nobody solved it. The posts of one minute share one count, and so one upload."""
    async with _counting.setdefault(db, asyncio.Lock()):
        known = _counted.get(db, {}).items()
        fresh = {each: entry for each, entry in known if abs(now - entry[0]) < _SHARED_SECONDS}
        if edition not in fresh:
            fresh[edition] = now, _bars(await daily.finishers(db, edition, now + 1))
        _counted[db] = fresh
        return fresh[edition][1]


def description(_: Speaker, edition: Edition, bars: Bars) -> dict[str, Any] | None:
    """For the card's painter."""
    if not bars:
        return None
    return {
        "title": _.plain("How everyone did in #{number}", number=edition.day),
        "unit": _.plain("tries") if bars[0][0].isdigit() else _.plain("minutes"),
        "bars": [list(bar) for bar in bars],
    }


def _bars(finishers: list[Finishers]) -> Bars:
    if not (winners := [group for group in finishers if group.won]):
        return []
    counts: Counter[str] = Counter()
    if any(not group.tries for group in winners):
        labels = [*(f"<{limit}" for limit in _MINUTES), f"{_MINUTES[-1]}+"]
        for group in winners:
            counts[labels[sum(group.minutes >= limit for limit in _MINUTES)]] += group.players
    else:
        most = max([_FEWEST_BARS, *(group.tries for group in winners)])
        labels = [str(tries) for tries in range(1, most + 1)]
        counts.update({str(group.tries): group.players for group in winners})
    lost = sum(group.players for group in finishers if not group.won)
    return [*((label, counts[label]) for label in labels), ("×", lost)]
