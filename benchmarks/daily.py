"""10,000 posts due in one minute, beside live games: `python -m benchmarks.daily [POSTS]`."""

import asyncio
import sys
import time
from collections.abc import Sequence
from statistics import quantiles

from benchmarks.bot import REST, running
from benchmarks.groups import Groups
from benchmarks.process import until
from bot.daily import schedule
from bot.store import subscriptions, timers
from bot.store.database import open_database
from bot.store.subscriptions import Subscription

LIVE_GROUPS, GUESSES_A_SECOND = 300, 10


def percentiles(waits: Sequence[float]) -> str:
    cuts = quantiles(waits, n=100)
    return f"p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms"


async def broadcast(count: int) -> None:
    async with running() as (server, bot):
        groups = Groups(server, LIVE_GROUPS)
        await groups.start_games()
        await asyncio.sleep(REST)
        print("guess to board, alone:", percentiles(await groups.trickle(GUESSES_A_SECOND, 300)))

        owner, writes = server.person("Olga"), []
        channels = [server.channel(f"Channel {number}", owner) for number in range(count)]
        for chat in channels:
            due = Subscription(
                f"{-chat.id:x}", chat.id, 0, "channel", "", 0, "wordle", "en", 0, "UTC"
            )
            timer = schedule.next_timer(due, time.time())
            writes += [subscriptions.save(due), timers.put(timer, "bulk", time.time())]
        async with open_database(bot.database) as db:
            await db.commit(writes)
        await until(lambda: any(chat.bot_log for chat in channels), step=0.2)
        waits = await groups.trickle(GUESSES_A_SECOND, 300)
        print("guess to board, during the broadcast:", percentiles(waits))
        await until(lambda: all(chat.bot_log for chat in channels), seconds=count / 10, step=1)
        await until(bot.is_drained)

    times = sorted(message.time for chat in channels for message in chat.bot_log)
    seconds = times[-1] - times[0]
    print(
        f"{len(times)} posts to {count} channels in {seconds:.0f} s: {count / seconds:.1f} a second"
    )


if __name__ == "__main__":
    asyncio.run(broadcast(int(sys.argv[1]) if sys.argv[1:] else 10_000))
