"""The bot under load, beside an echo bot: `python -m benchmarks.bot [WORKLOAD…]`."""

import asyncio
import os
import signal
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import aiohttp

from benchmarks.app_player import AppPlayer
from benchmarks.groups import Groups, never_answers
from benchmarks.process import WORDNIGHT, BotProcess, offer_app, until
from bot.playground.api.server import BotApiServer
from engines.chain.judge import Verdict, judge
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.places import gazetteer
from wordlists.words import words_of

ECHO = ("-m", "benchmarks.echo")
GROUPS = 1000
ROUNDS = 7
STARTS = 5
REST = 3.6
"""Seconds for each group to earn its next message."""


@asynccontextmanager
async def running(
    arguments: Sequence[str] = WORDNIGHT,
) -> AsyncIterator[tuple[BotApiServer, BotProcess]]:
    with TemporaryDirectory() as folder:
        async with BotApiServer() as server, BotProcess(server, Path(folder), arguments) as bot:
            yield server, bot


class Cost(NamedTuple):
    rate: float
    """Guesses a second."""
    cpu: float
    """Milliseconds a guess, recording the deliveries included."""


async def one_backlog(groups: Groups, bot: BotProcess) -> Cost:
    before = bot.cpu_seconds()
    rate = await groups.backlog()
    await asyncio.sleep(REST / 2)
    return Cost(rate, (bot.cpu_seconds() - before) * 1000 / GROUPS)


async def in_turns(*pairs: tuple[BotApiServer, BotProcess]) -> list[list[Cost]]:
    """Rounds of a backlog for each bot, so that all meet the same noise."""
    contenders = [(Groups(server, GROUPS), bot) for server, bot in pairs]
    for (server, _), (groups, _) in zip(pairs, contenders, strict=True):
        server.send_delay = 0.05
        await groups.start_games()
    return [[await one_backlog(*each) for each in contenders] for _ in range(ROUNDS)]


def usual(costs: Sequence[Cost]) -> Cost:
    return Cost(median(cost.rate for cost in costs), median(cost.cpu for cost in costs))


async def side_by_side(*pairs: tuple[BotApiServer, BotProcess]) -> list[Cost]:
    return [usual(costs) for costs in zip(*await in_turns(*pairs), strict=True)]


async def backlog() -> None:
    """A shared machine's speed drifts by a third within seconds, hence the many rounds."""
    rounds = []
    for start in range(1, STARTS + 1):
        async with running(ECHO) as echo, running() as (server, bot):
            rounds += await in_turns(echo, (server, bot))
            if start == STARTS:
                await echo[1].stop(signal.SIGKILL)
                print(f"memory: {bot.mebibytes():.0f} MiB")
                await use_everything(server, bot)
                print(f"memory with every language and the worker: {bot.mebibytes():.0f} MiB")
    theirs, ours = map(usual, zip(*rounds, strict=True))
    ratio = usual([Cost(b.rate / a.rate, b.cpu / a.cpu) for a, b in rounds])
    print(f"backlog: {ours.rate:.0f} guesses/s, {ratio.rate:.2f} × the echo's {theirs.rate:.0f}")
    print(f"CPU a guess: {ours.cpu:.2f} ms, {ratio.cpu:.2f} × the echo's {theirs.cpu:.2f}")


async def use_everything(server: BotApiServer, bot: BotProcess) -> None:
    for language in LANGUAGES:
        player = server.person("Ann", language)
        for text in (
            *("/wordle", never_answers(language)[0], "/stop", "/analyse"),
            *("/chain", lexicon(language).chain[500], "/stop"),
            *("/chain", unknown_word(language), "/stop"),
            *("/chain cities", gazetteer(language, "cities").well_known[50].name, "/stop"),
            *("/wordle animals", never_answers(language)[0], "/stop", "/snake"),
        ):
            player.say(text)
            if text == "/analyse":  # A player who did not wait for it would start the spare worker.
                await until(bot.is_drained)
        await until(bot.is_drained)


def unknown_word(language: str) -> str:
    """Spelt like a word, so that the spelling model and the search for typos both see it."""
    words = lexicon(language).chain
    made_up = (a[:4] + b[-4:] for a, b in zip(words[600:], words[700:], strict=False))
    return next(word for word in made_up if judge(words_of(language), word) is Verdict.UNKNOWN)


async def memory() -> None:
    """The second figure of `backlog`, without the thousand groups before it."""
    async with running() as (server, bot):
        await use_everything(server, bot)
        print(f"memory with every language and the worker, no backlog: {bot.mebibytes():.0f} MiB")


async def latency() -> None:
    async def percentiles(arguments: Sequence[str]) -> str:
        async with running(arguments) as (server, _):
            groups = Groups(server, GROUPS)
            await groups.start_games()
            await groups.backlog()
            await asyncio.sleep(REST)
            cuts = quantiles(await groups.trickle(50, GROUPS), n=100)
        return f"p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms"

    print(f"guess to board at 50/s: {await percentiles(WORDNIGHT)}")
    print(f"the echo bot: {await percentiles(ECHO)}; one disk sync: {disk_sync() * 1000:.2f} ms")


def disk_sync() -> float:
    times = []
    with TemporaryDirectory() as folder, (Path(folder) / "probe").open("wb", buffering=0) as file:
        for _ in range(200):
            file.write(bytes(4096))
            start = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return median(times)


async def busy_group() -> None:
    async with running() as (server, bot):
        server.flood.per_chat = True
        players = [server.person(f"Player {number}") for number in range(10)]
        chat, guessed = server.group("Game night", players[0], players[1:]), {}
        for number, word in enumerate(never_answers()[:90]):
            if number % 30 == 0:
                players[0].say("/wordle tries=30", chat)
            players[number % 10].say(word, chat)
            guessed[f" {word.upper()} "] = time.time()
            await asyncio.sleep(1)
        await until(bot.is_drained)
    shown = [next(m.time for m in chat.bot_log if word in m.text) for word in guessed]
    worst = max(at - sent for at, sent in zip(shown, guessed.values(), strict=True))
    order = "in order" if shown == sorted(shown) else "OUT OF ORDER"
    print(f"busy group: {len(server.refused)} refusals, worst wait {worst:.1f} s, {order}")


async def crash() -> None:
    async with running() as (server, bot):
        server.send_delay = 0.05
        groups = Groups(server, GROUPS)
        await groups.start_games()
        groups.guess()
        await until(lambda: groups.unanswered <= GROUPS * 0.7, step=0.001)
        await bot.stop(signal.SIGKILL)
        await bot.start()
        with suppress(TimeoutError):
            await until(bot.is_drained)
        repeats = sum(len(chat.bot_log) > 2 for chat in groups.chats)
        print(f"kill -9: {groups.unanswered} of {GROUPS} never answered, {repeats} answered twice")


async def app() -> None:
    """A thousand players with the app open, each guessing every two seconds."""
    words, waits = never_answers()[:20], []

    async def play(phone: AppPlayer, due: float) -> None:
        for number, word in enumerate(words):
            await asyncio.sleep(due + 2 * number - time.perf_counter())
            answer = await phone.ask("move", word)
            waits.append(time.perf_counter() - due - 2 * number)
            assert not answer["refused"]
            del phone.heard[:-1]

    with TemporaryDirectory() as folder:
        async with BotApiServer() as server:
            offer_app(server, Path(folder))
            async with (
                BotProcess(server, Path(folder)) as bot,
                aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
            ):
                launches = [server.launch_data(server.person("Ann")) for _ in range(GROUPS)]
                phones = [AppPlayer(http, server.world.main_app, each) for each in launches]
                await asyncio.gather(*(one.ask("press", "new:wordle:tries=30") for one in phones))
                now, before = time.perf_counter(), bot.cpu_seconds()
                await asyncio.gather(
                    *map(play, phones, (now + 2 * n / GROUPS for n in range(GROUPS)))
                )
                cpu, cuts = (bot.cpu_seconds() - before) / len(waits), quantiles(waits, n=100)
                print(
                    f"app: p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms, "
                    f"{cpu * 1000:.2f} ms of CPU a guess, {bot.mebibytes():.0f} MiB"
                )


async def scale() -> None:
    sizes = (10_000, 100_000)
    async with running() as small, running() as large:
        starts = [
            await stock(*pair, size) for pair, size in zip((small, large), sizes, strict=True)
        ]
        figures = await side_by_side(small, large)
        for size, start, (rate, cpu), (_, bot) in zip(
            sizes, starts, figures, (small, large), strict=True
        ):
            print(
                f"{size} stored games: {rate:.0f} guesses/s, {cpu:.2f} ms of CPU a guess, "
                f"{bot.mebibytes():.0f} MiB, start-up {start:.2f} s"
            )


async def stock(server: BotApiServer, bot: BotProcess, size: int) -> float:
    """Copies one game in progress into `size` chats. Returns the seconds of the next start."""
    player = server.person("Ann")
    for text in ("/wordle", *never_answers()[:2]):
        player.say(text)
    await until(bot.is_drained)
    await bot.stop(signal.SIGTERM)
    copies = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute(
            f"{copies} INSERT INTO games SELECT NULL, i, topic, game, origin, tag, focus, live,"
            " moved_at, seating, format, state FROM n, games WHERE id = 1",
            (size,),
        )
        db.execute(
            f"{copies} INSERT INTO chats SELECT i, 'private', 'en', '{{}}', 0 FROM n", (size,)
        )
    start = time.perf_counter()
    await bot.start()
    return time.perf_counter() - start


WORKLOADS = {
    work.__name__: work for work in (backlog, memory, latency, busy_group, crash, app, scale)
}

if __name__ == "__main__":
    for name in sys.argv[1:] or WORKLOADS:
        asyncio.run(WORKLOADS[name]())
