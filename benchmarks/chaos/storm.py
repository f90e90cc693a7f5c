"""Kills the bot at random instants, and spoils its requests and updates, while people play."""

import asyncio
import signal
from collections import Counter
from pathlib import Path
from random import Random

import aiohttp

from benchmarks.app_player import AppPlayer
from benchmarks.chaos.audit import Report, audit
from benchmarks.chaos.players import PATIENCE, Party, Peephole
from benchmarks.process import BotProcess, offer_app, until
from bot.playground.api.faults import Fault
from bot.playground.api.server import BotApiServer

RATES = {
    Fault.FLOOD: 0.02,
    Fault.SERVER_ERROR: 0.02,
    Fault.DROP: 0.02,
    Fault.LOST_ANSWER: 0.01,
    Fault.TIMEOUT: 0.003,
}
MEAN_LIFE = 2.0
"""Seconds from a start's first poll to its kill."""
KILLED_STARTING = 0.15
REPEATED = 0.1
MALFORMED = (
    {},
    {"message": None},
    {"message": {"text": "crane"}},
    {"message": {"message_id": "1", "chat": [], "date": None, "text": 5}},
    {"callback_query": {"id": "1", "data": "g:1::more"}},
    {"my_chat_member": {"chat": {"id": 1}}},
)


async def storm(folder: Path, chats: int, kills: int, seed: int, silence: float = 20) -> Report:
    """A `silence` over the bot's 15 s of patience makes real time-outs."""
    random, mischief = Random(seed), Counter[str]()
    async with (
        BotApiServer(flood_control=True, send_delay=0.02) as server,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
    ):
        offer_app(server, folder)
        async with BotProcess(server, folder) as bot:
            peephole = Peephole(bot)
            parties = [_party(server, peephole, number, random) for number in range(chats)]
            for party in parties:
                party.before_move = lambda party: _meddle(server, party, random, mischief)
                party.phones = {
                    person.id: AppPlayer(http, server.world.main_app, server.launch_data(person))
                    for person in party.people
                }
            server.faults.at_random(RATES, seed)
            server.faults.silence = silence
            async with asyncio.TaskGroup() as group:
                watching = group.create_task(peephole.watch())
                killing = group.create_task(_kill(bot, kills, random))
                playing = [
                    group.create_task(party.play(number // 2, lambda: not killing.done()))
                    for number, party in enumerate(parties)
                ]
                await asyncio.wait(playing)
                watching.cancel()
            server.faults.clear()
            await until(bot.is_drained, PATIENCE, step=0.1)
            await bot.stop(signal.SIGTERM)
        report = audit(bot, server, parties)
    faults = {fault.name.lower(): count for fault, count in server.faults.injected.items()}
    report.figures |= {"kills": kills, "spoiled requests": faults, **mischief}
    return report


def _party(server: BotApiServer, peephole: Peephole, number: int, random: Random) -> Party:
    """Private chats and groups by turns. One group in five will become a supergroup."""
    people = [server.person(name) for name in ("Ann", "Bob", "Cy")[: 3 if number % 2 else 1]]
    chat = people[0].chat
    if len(people) > 1:
        kind = "group" if number % 10 == 1 else "supergroup"
        chat = server.group("Game night", people[0], people[1:], kind=kind)
    return Party(chat, people, peephole, Random(random.random()))


def _meddle(server: BotApiServer, party: Party, random: Random, mischief: Counter[str]) -> None:
    if server.updates.last and random.random() < REPEATED:
        server.updates.repeat()
        mischief["repeated updates"] += 1
    if random.random() < REPEATED / 2:
        server.updates.push_raw(random.choice(MALFORMED))
        mischief["malformed updates"] += 1
    if party.chats[-1].kind == "group" and party.played and len(party.played[-1].moves) == 2:
        party.chats.append(server.admin(party.chats[-1]).migrate())
        mischief["migrations"] += 1


async def _kill(bot: BotProcess, kills: int, random: Random) -> None:
    for _ in range(kills):
        await asyncio.sleep(random.expovariate(1 / MEAN_LIFE))
        await bot.stop(signal.SIGKILL)
        if random.random() < KILLED_STARTING:
            await bot.spawn()
            await asyncio.sleep(random.random())
            await bot.stop(signal.SIGKILL)
        await bot.start()
