"""/stats and /top on a million finished games: `python -m benchmarks.stats`."""

import asyncio
import signal
import time
from random import Random
from statistics import median

from benchmarks.bot import running
from benchmarks.process import until
from bot.events import Place
from bot.playground.api.model import Chat
from bot.playground.api.people import Person
from bot.store import chats, results
from bot.store.database import Database, open_database
from bot.store.games import OWN, Record, Seating
from bot.store.results import Result

GAMES, PLAYERS, GROUPS, BATCH, ASKERS = 1_000_000, 50_000, 2000, 20_000, 20
YEAR = 365 * 86_400
COMMANDS = (
    *("/stats", "/top", "/top wordle week", "/top last week", "/top last month", "/top year"),
    *("/top global", "/top year global", "/top last week global", "/top last month global"),
)
BUSY_SHARE = 50
"""One game in so many is played in the first asker's group."""


async def stock(db: Database, askers: list[tuple[Person, Chat]]) -> None:
    """A year of play, in which the askers are a player like any other."""
    random, now = Random(6), time.time()
    seats = [(person.id, chat.id) for person, chat in askers]
    seats += [(number, -(number % GROUPS) - 1) for number in range(1, PLAYERS - len(seats) + 1)]
    # With a time zone, a group's boards are summed from its results, which is the slower way.
    in_berlin = chats.Preferences(zone="Europe/Berlin")
    await db.commit(
        [chats.save(chats.Chat(chat.id, "group", "en", in_berlin)) for _, chat in askers]
    )
    for first in range(0, GAMES, BATCH):
        writes = []
        for number in range(first, first + BATCH):
            (user, chat), points = random.choice(seats), random.randrange(21)
            chat = chat if number % BUSY_SHARE else askers[0][1].id
            game = random.choice(("chain", "wordle", "mastermind", "snake"))
            seating = Seating(user, "en", names={user: f"Player {user}"})
            record = Record(number, Place(chat), game, OWN, "", 0, False, now, seating)
            result = Result(user, points > 5, points, points, points % 7)
            writes += results.add(record, game, result, now - YEAR * (1 - number / GAMES))
        await db.commit(writes)


async def main() -> None:
    async with running() as (server, bot):
        people = [server.person(f"Asker {number}") for number in range(ASKERS)]
        askers = [(person, server.group("Game night", person)) for person in people]
        await bot.stop(signal.SIGTERM)
        async with open_database(bot.database) as db:
            await stock(db, askers)
        await bot.start()
        print(f"{bot.query('SELECT count(*) FROM results')[0][0]} results of {PLAYERS} players")
        for command in COMMANDS:
            waits = []
            for person, chat in askers:
                asked = person.say(command, chat).time
                await until(lambda chat=chat, at=asked: chat.bot_log and chat.bot_log[-1].time > at)
                waits.append((chat.bot_log[-1].time - asked) * 1000)
                await asyncio.sleep(0.2)
            first, middle, worst = waits[0], median(waits), max(waits)
            print(f"{command}: first {first:.1f} ms, median {middle:.1f} ms, worst {worst:.1f} ms")


if __name__ == "__main__":
    asyncio.run(main())
