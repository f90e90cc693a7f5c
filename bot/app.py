"""Wires the parts into a running bot."""

import asyncio
import itertools
from contextlib import AsyncExitStack, suppress
from random import Random, SystemRandom
from typing import Self

from bot.bucket import Buckets
from bot.chat.dispatcher import Dispatcher
from bot.chat.host import Host
from bot.chat.timekeeper import Timekeeper
from bot.chat.upkeep import keep_tidy
from bot.chat.world import World
from bot.clock import Clock
from bot.features import all_routes
from bot.journal import Journal
from bot.pacing import TELEGRAM, Pacing
from bot.settings import Settings
from bot.store import games
from bot.store.database import open_database
from bot.store.lock import sole_bot
from bot.tasks import Tasks
from bot.telegram.api import connect, identify
from bot.telegram.courier import Courier
from bot.telegram.intake import Intake
from bot.telegram.menus import publish_menus
from bot.telegram.polling import Poller
from bot.telegram.sender import Sender
from bot.worker import Worker

GRACE_SECONDS = 5
"""How long a stop waits for work in hand. What is left is on disk for the next start."""


class App:
    """An async context manager: the bot runs while it is entered."""

    def __init__(
        self,
        settings: Settings,
        *,
        clock: Clock | None = None,
        random: Random | None = None,
        pacing: Pacing = TELEGRAM,
    ) -> None:
        self.settings = settings
        self._clock = clock or Clock()
        self._random = random or SystemRandom()
        self._pacing = pacing

    async def __aenter__(self) -> Self:
        token = self.settings.require_token()
        async with AsyncExitStack() as stack:
            stack.enter_context(sole_bot(self.settings.database))
            self.db = await stack.enter_async_context(open_database(self.settings.database))
            self.api = await stack.enter_async_context(connect(token, self.settings.api_url))
            await identify(self.api)
            self._assemble()
            stack.push_async_callback(self._stop)
            self._start()
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self._stack.aclose()

    @property
    def busy(self) -> bool:
        """Whether anything is in hand, other than waiting for the clock or for Telegram's news."""
        return bool(self.tasks) or self.timekeeper.holding

    async def idle(self) -> None:
        await self.tasks.idle()

    async def failure(self) -> BaseException:
        """Waits for an error that the bot cannot go on after, such as a revoked token."""
        return await asyncio.shield(self.tasks.failure)

    def _assemble(self) -> None:
        clock, pacing = self._clock, self._pacing
        self.tasks = Tasks()
        self.world = World(
            self.db,
            clock,
            self._random,
            Worker(),
            self.api,
            self.settings,
            all_routes(),
            itertools.count(games.last_id(self.db) + 1),
            Buckets(pacing.heavy),
        )
        self.journal = journal = Journal(self.db, clock)
        courier = Courier(self.api, self.db, self.world.worker, clock)
        host = Host(self.world, pacing.player)
        self.intake = Intake(self.db, journal, clock, self.api.me)
        self.dispatcher = Dispatcher(host, journal, self.tasks, self.api.answer)
        self.sender = Sender(courier, journal, clock, self.tasks, pacing)
        self.timekeeper = Timekeeper(self.db, journal, clock, self.tasks)
        journal.on_event = self.dispatcher.enqueue
        journal.on_messages = self.sender.enqueue
        journal.on_timer = self.timekeeper.wake_at

    def _start(self) -> None:
        self._receiving = asyncio.create_task(self._receive())
        self.journal.replay()
        self.tasks.spawn(publish_menus(self.api, self.world.routes, self.settings.language))
        keep_tidy(self.world, self.journal, self.tasks)

    async def _receive(self) -> None:
        try:
            await Poller(self.api, self.intake, self.timekeeper).run()
        except Exception as error:
            self.tasks.fail(error)

    async def _stop(self) -> None:
        self._receiving.cancel()
        await asyncio.wait([self._receiving])
        self.timekeeper.hold()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.tasks.idle(), GRACE_SECONDS / 2)
        # A request cut off in flight may be sent twice, so let those land and start no more.
        self.sender.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.tasks.idle(), GRACE_SECONDS / 2)
        await self.tasks.close()
        self.world.worker.close()
