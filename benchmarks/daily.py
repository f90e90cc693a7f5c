"""10,000 posts due in one minute, beside live games: `python -m benchmarks.daily [POSTS]`.

`python -m benchmarks.daily report` times the report of a channel with a year of readers.
"""

import asyncio
import sqlite3
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.bot import REST, running
from benchmarks.groups import Groups
from benchmarks.process import until
from bot.games.guessing.round import Round, Rules
from bot.games.wordle import Wordle
from bot.locales.speaker import speaker
from bot.pictures import paint
from bot.schedules import reports, timing
from bot.store import daily, daily_puzzles, subscriptions, timers
from bot.store.daily import Attempt
from bot.store.daily_puzzles import Drawn, Edition, Post
from bot.store.database import open_database
from bot.store.subscriptions import Subscription

LIVE_GROUPS, GUESSES_A_SECOND = 300, 10
READERS, YEAR = 5000, 365


def fill(database: Path, played: range, chat: int = 0) -> None:
    """Every reader plays the puzzle of each of these days. With a `chat`, they are its members."""
    random, readers = Random(0), range(10**9, 10**9 + READERS)
    puzzle = Wordle().as_puzzle("CRANE", Round(Rules("en", 5), "crane"))
    stored = Drawn(puzzle.answer, puzzle.data, open_until=0)
    drawn = [daily_puzzles.save(Edition("wordle", "en", day), stored) for day in played]
    joined = [daily.add_member(chat, user, random.choice(played)) for user in readers if chat]
    model = daily.add_attempt(Attempt(0, "wordle", "en", 0, "Reader", True, "UTC", 0, 0))
    rest = model.parameters[12:]
    with closing(sqlite3.connect(database)) as db, db:
        for write in (*drawn, *joined):
            db.execute(write.sql, write.parameters)
        for user in readers:
            tries = [random.randrange(7) for _ in played]
            rows = [
                (user, "wordle", "en", day, *model.parameters[4:9], True, bool(n), n, *rest)
                for day, n in zip(played, tries, strict=True)
            ]
            db.executemany(model.sql, rows)


async def owners_report() -> None:
    today = timing.today("UTC", time.time())
    year = range(today - YEAR + 1, today + 1)
    channel = Subscription("a", -1, 0, "channel", "Readers", 0, "wordle", "en", 0, "UTC")
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder, "year.db")) as db:
            fill(db.path, year, channel.chat_id)
            for day in year:
                edition = Edition("wordle", "en", day)
                counts = await daily.turnout(db, channel.chat_id, edition, day)
                post = Post("a", day, edition, 0, turnout=counts if day < today else None)
                await db.commit([daily_puzzles.save_post(post)])
            counting, drawing = [], []
            for _ in range(9):
                start = time.process_time()
                counted = await reports.counted(db, channel, today - reports.DAYS + 1, today)
                description = reports.picture(speaker("en"), channel, counted, today)
                counting.append((ready := time.process_time()) - start)
                paint("daily_report", description)
                drawing.append(time.process_time() - ready)
    print(
        f"{READERS} readers, {YEAR} days, CPU time: {median(counting) * 1000:.0f} ms to count, "
        f"{median(drawing) * 1000:.0f} ms to draw"
    )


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
        yesterday = timing.today("UTC", time.time()) - 1
        fill(bot.database, range(yesterday, yesterday + 1))
        channels = [server.channel(f"Channel {number}", owner) for number in range(count)]
        for chat in channels:
            due = Subscription(
                f"{-chat.id:x}",
                chat.id,
                0,
                "channel",
                "",
                0,
                "wordle",
                "en",
                0,
                "UTC",
                last_day=yesterday,
            )
            [timer] = timing.next_timers(due, time.time())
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
    if sys.argv[1:] == ["report"]:
        asyncio.run(owners_report())
    else:
        asyncio.run(broadcast(int(sys.argv[1]) if sys.argv[1:] else 10_000))
