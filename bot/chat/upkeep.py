"""Ends the games that nobody can or will finish, and prunes what is no longer needed."""

import logging
from dataclasses import dataclass

from bot.chat.game_steps import end, live_game
from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.chat.world import World
from bot.core.journal import Effects, Journal
from bot.core.tasks import Tasks
from bot.events import UNREACHABLE, NoteType, Unreachable
from bot.store import games, pruning
from bot.store.database import is_disk_error
from bot.store.pruning import DAY
from bot.store.timers import Timer

log = logging.getLogger(__name__)
routes = Routes()

PRIVATE_LIFE = 7 * DAY
GROUP_LIFE = 2 * DAY
FIRST_SWEEP = 300
"""Seconds after start-up: moves that waited out a long outage come first."""
SWEEP_INTERVAL = 3600


@dataclass(frozen=True, kw_only=True)
class Expired:
    game: int


EXPIRED = NoteType("expired", Expired)


def sweep_hourly(world: World, journal: Journal, tasks: Tasks, delay: float = FIRST_SWEEP) -> None:
    async def sweep() -> None:
        try:
            await _sweep(world, journal)
        except Exception as error:
            if not is_disk_error(error):
                raise
            log.warning("Old rows stay until the next sweep: %s", error)
        sweep_hourly(world, journal, tasks, SWEEP_INTERVAL)

    world.clock.call_at(world.clock.now() + delay, lambda: tasks.spawn(sweep()))


async def _sweep(world: World, journal: Journal) -> None:
    now = world.clock.now()
    await pruning.prune(world.db, now)
    abandoned = await pruning.untouched_games(world.db, now - PRIVATE_LIFE, now - GROUP_LIFE)
    effects = Effects()
    # Through bulk timers, so that a thousand abandoned games end a few at a time.
    for game_id, place in abandoned[: pruning.BATCH]:
        note = EXPIRED.to(place, game=game_id)
        effects.timers.append((Timer(f"{EXPIRED}/{game_id}", now, note), "bulk"))
    if effects.timers:
        await journal.commit(effects)


@routes.note(EXPIRED)
async def expire(scene: Scene, note: Expired) -> None:
    record = live_game(scene, note.game)
    life = PRIVATE_LIFE if scene.private else GROUP_LIFE
    if record and scene.now - record.moved_at >= life:
        await end(scene, record, silent=True)
        if scene.world.routes.games[record.game].transient:
            scene.effects.messages.clear()


@routes.note(UNREACHABLE)
async def end_with_topic(scene: Scene, note: Unreachable) -> None:
    """A deleted topic never comes back. After any other obstacle a game can go on."""
    if note.reason == "topic_gone":
        for record in games.live(scene.db, scene.place):
            await end(scene, record)
        scene.effects.messages.clear()
