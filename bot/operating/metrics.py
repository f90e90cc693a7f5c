"""The Prometheus page. It is made when asked for, from counts that the parts keep anyway."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import get_args

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from bot.core.health import BOUNDS, Part, Pulse
from bot.store.upkeep import Census

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


def render(pulse: Pulse, census: Census, games: Iterable[str]) -> bytes:
    live = {game: census.live_games.get(game, 0) for game in games}
    registry = CollectorRegistry()
    registry.register(_Reading(pulse, census, live))
    ProcessCollector(registry=registry)
    return generate_latest(registry)


@dataclass(eq=False)
class _Reading(Collector):
    pulse: Pulse
    census: Census
    live_games: dict[str, int]

    def collect(self) -> Iterator[Metric]:
        pulse, census = self.pulse, self.census
        for name, meaning, count in (
            ("updates", "Updates received, with chatter and repeats.", pulse.updates),
            ("events_set_aside", "Events whose handler failed.", pulse.set_aside),
            ("messages_sent", "Messages and edits delivered.", pulse.sent),
            ("flood_waits", "Messages that Telegram answered with 429.", pulse.flood_waits),
            ("games_started", "Games started since the database was made.", census.games),
        ):
            yield CounterMetricFamily(f"wordnight_{name}", meaning, count)
        for name, meaning, level in (
            ("inbox_depth", "Events stored and not yet handled.", pulse.inbox),
            ("outbox_depth", "Messages not yet delivered.", pulse.outbox),
            ("outbox_age_seconds", "How long the oldest has waited.", pulse.outbox_age),
            ("chats", "Chats that have used the bot.", census.chats),
            ("words_learned", "Words learned, once for each chat.", census.learned_words),
            ("database_bytes", "The size of the database.", census.size),
        ):
            yield GaugeMetricFamily(f"wordnight_{name}", meaning, level)
        yield _gauges("games_live", "Games in progress.", "game", self.live_games)
        stuck = {part: int(part in pulse.stuck) for part in get_args(Part)}
        yield _gauges("stuck", "1 while this part fails /healthz.", "part", stuck)
        buckets = zip(map(floatToGoString, BOUNDS), accumulate(pulse.timings.counts), strict=True)
        yield HistogramMetricFamily(
            "wordnight_handling_seconds",
            "From taking up an event to having its effects on disk.",
            list(buckets),
            pulse.timings.seconds,
        )


def _gauges(name: str, meaning: str, label: str, levels: dict[str, int]) -> Metric:
    family = GaugeMetricFamily(f"wordnight_{name}", meaning, labels=[label])
    for value, level in levels.items():
        family.add_metric([value], level)
    return family
