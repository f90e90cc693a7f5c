"""The operator's port: /healthz, /metrics and the webhook. Imported only when it is opened."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import get_args

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import ProcessCollector, core, generate_latest
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from bot.chat.routes import INSTALLED
from bot.chat.world import World
from bot.core.health import BOUNDS, Part, Pulse
from bot.operating.ports import serving
from bot.settings import Address
from bot.store.upkeep import Census, take_census

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


@asynccontextmanager
async def listening(address: Address, world: World, webhook: Handler | None) -> AsyncIterator[None]:
    async def health(request: web.Request) -> web.Response:
        faults = [f"{part}: {cause}\n" for part, cause in world.pulse().stuck.items()]
        return web.Response(status=503 if faults else 200, text="".join(faults) or "ok\n")

    async def measures(request: web.Request) -> web.Response:
        page = generate_latest(_Reading(await take_census(world.db), world.pulse()))
        return web.Response(body=page, headers={"Content-Type": CONTENT_TYPE})

    application = web.Application()
    application.add_routes([web.get("/healthz", health), web.get("/metrics", measures)])
    if webhook:
        application.router.add_route("*", "/{path:.*}", webhook)
    async with serving(application, address, "WORDNIGHT_LISTEN"):
        yield


@dataclass(eq=False)
class _Reading(Collector):
    census: Census
    pulse: Pulse

    def collect(self) -> Iterator[core.Metric]:
        pulse, census = self.pulse, self.census
        for name, meaning, count in (
            ("updates", "Updates received, with chatter and repeats.", pulse.updates),
            ("events_set_aside", "Events whose handler failed.", pulse.set_aside),
            ("messages_sent", "Messages and edits delivered.", pulse.sent),
            ("flood_waits", "Messages that Telegram answered with 429.", pulse.flood_waits),
            ("games_started", "Games started since the database was made.", census.games),
        ):
            yield core.CounterMetricFamily(f"wordnight_{name}", meaning, count)
        for name, meaning, level in (
            ("inbox_depth", "Events stored and not yet handled.", pulse.inbox),
            ("outbox_depth", "Messages not yet delivered.", pulse.outbox),
            ("outbox_age_seconds", "How long the oldest has waited.", pulse.outbox_age),
            ("chats", "Chats that have used the bot.", census.chats),
            ("words_learned", "Words learned, once for each chat.", census.learned_words),
            ("database_bytes", "The size of the database.", census.size),
        ):
            yield core.GaugeMetricFamily(f"wordnight_{name}", meaning, level)
        live = {game: census.live_games.get(game, 0) for game in INSTALLED.games}
        yield _gauges("games_live", "Games in progress.", "game", live)
        stuck = {part: int(part in pulse.stuck) for part in get_args(Part)}
        yield _gauges("stuck", "1 while this part fails /healthz.", "part", stuck)
        buckets = zip(map(floatToGoString, BOUNDS), accumulate(pulse.timings.counts), strict=True)
        yield core.HistogramMetricFamily(
            "wordnight_handling_seconds",
            "From taking up an event to having its effects on disk.",
            list(buckets),
            pulse.timings.seconds,
        )
        yield from ProcessCollector(registry=None).collect()


def _gauges(name: str, meaning: str, label: str, levels: dict[str, int]) -> core.Metric:
    family = core.GaugeMetricFamily(f"wordnight_{name}", meaning, labels=[label])
    for value, level in levels.items():
        family.add_metric([value], level)
    return family
