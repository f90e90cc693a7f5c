"""Ends the games that nobody can or will finish, and prunes what is no longer needed."""

import logging
from dataclasses import dataclass

from bot.chat.game_steps import end, live_game
from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.chat.table import TIME_OUT, TimeOut
from bot.chat.world import World
from bot.core.journal import Effects, Journal
from bot.core.tasks import Tasks
from bot.events import JOINED, UNREACHABLE, Joined, NoteType, Unreachable
from bot.store import games, timers, upkeep
from bot.store.database import DiskError
from bot.store.timers import Timer
from bot.store.upkeep import DAY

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


class Sweeper:
    def __init__(self, world: World, journal: Journal, tasks: Tasks) -> None:
        self._world = world
        self._journal = journal
        self._tasks = tasks
        self._counted_to = world.clock.monotonic()

    def start(self) -> None:
        db, now = self._world.db, self._world.clock.now()
        if not upkeep.noted(db, "running_at"):
            self._tasks.spawn(db.commit([upkeep.start_counting(now)]))
        self._sweep_in(FIRST_SWEEP)

    def _sweep_in(self, seconds: float) -> None:
        clock = self._world.clock
        clock.call_at(clock.now() + seconds, lambda: self._tasks.spawn(self._run()))

    async def _run(self) -> None:
        try:
            await self._excuse_downtime()
            await _sweep(self._world, self._journal)
        except DiskError as error:
            log.warning("Old rows stay until the next sweep: %s", error)
        self._sweep_in(SWEEP_INTERVAL)

    async def _excuse_downtime(self) -> None:
        """A game ages only while the bot runs and hears Telegram, whatever the date has done."""
        db, now, steady = self._world.db, self._world.clock.now(), self._world.clock.monotonic()
        awake = 0 if "receiving" in self._world.pulse().stuck else steady - self._counted_to
        lost = now - (upkeep.noted(db, "running_at") or now) - awake
        # Less than this is a restart between two sweeps, not worth writing every game again.
        excused = lost if lost > SWEEP_INTERVAL / 2 else 0
        await db.commit([upkeep.excuse_downtime(excused, now), upkeep.note("running_at", now)])
        self._counted_to = steady


async def _sweep(world: World, journal: Journal) -> None:
    now = world.clock.now()
    await upkeep.prune(world.db, now)
    abandoned = await upkeep.untouched_games(world.db, now - PRIVATE_LIFE, now - GROUP_LIFE)
    effects = Effects()
    # Through bulk timers, so that a thousand abandoned games end a few at a time.
    for game_id, place in abandoned[: upkeep.BATCH]:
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


@routes.fallback(TIME_OUT)
async def end_without_clock(scene: Scene, note: TimeOut) -> None:
    """A game whose turn cannot run out would otherwise wait for that player for days."""
    record = live_game(scene, note.game)
    if record and record.seating.turn == note.turn:
        await end(scene, record)


@routes.note(UNREACHABLE)
async def end_with_topic(scene: Scene, note: Unreachable) -> None:
    """A deleted topic never comes back. After any other obstacle a game can go on."""
    if note.reason == "topic_gone":
        for record in games.live(scene.db, scene.place):
            await end(scene, record)
        scene.effects.messages.clear()


@routes.note(JOINED)
async def prompt_again(scene: Scene, _note: Joined) -> None:
    """The bot may speak again, so a turn whose prompt was refused need wait no longer."""
    for timer in timers.prompt_retries(scene.db, scene.place.chat):
        scene.effects.timers.append((timer._replace(due=scene.now), "turn"))
