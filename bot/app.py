"""Wires the parts into a running bot."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random, SystemRandom
from typing import Self

from bot import features
from bot.chat.host import Host
from bot.chat.throttle import Throttle
from bot.chat.upkeep import Sweeper
from bot.chat.world import World
from bot.core.clock import Clock
from bot.core.dispatcher import Dispatcher
from bot.core.health import Pulse
from bot.core.journal import Journal
from bot.core.pacing import TELEGRAM, Buckets, Pacing
from bot.core.tasks import Tasks
from bot.core.timekeeper import Timekeeper
from bot.core.worker import Worker
from bot.operating.disk import DiskWatch
from bot.operating.gate import Gate
from bot.settings import Settings
from bot.store import games, timers
from bot.store.database import open_database
from bot.store.files import languages_of
from bot.telegram.api import connect, identity
from bot.telegram.courier import Courier
from bot.telegram.intake import Intake, Poller
from bot.telegram.limits import split
from bot.telegram.profile import publish_menu_button, publish_profile
from bot.telegram.sender import Sender
from bot.telegram.tidying import Tidier
from wordlists.languages import LANGUAGES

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
        languages: Path | None = None,
    ) -> None:
        """`languages` is the folder of added languages, if not the one beside the database."""
        self._languages = languages or languages_of(settings.database)
        self.settings = settings
        self._clock = clock or Clock()
        self._random = random or SystemRandom()
        self._pacing = pacing

    async def __aenter__(self) -> Self:
        token = self.settings.require_token()
        LANGUAGES.look(self._languages)
        async with AsyncExitStack() as stack:
            database = open_database(self.settings.database, as_bot=True)
            self.db = await stack.enter_async_context(database)
            connection = connect(token, self.settings.api_url, self.settings)
            self.api = await stack.enter_async_context(connection)
            self.api.me = identity(await self.api.insist("getMe"))
            # The date may have been wrong when the bot last ran.
            if timers.any_set_after(self.db, now := self._clock.now()):
                await self.db.commit([timers.move_back_to(now)])
            self._assemble()
            stack.push_async_callback(self._stop)
            self._start()
            if self.settings.app_url:
                await self._serve_app(stack)
            await self._start_receiving(stack)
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

    def pulse(self) -> Pulse:
        now = self._clock.monotonic()
        return Pulse(
            uptime=now - self._started,
            updates=self.intake.received,
            timings=self.dispatcher.timings,
            set_aside=self.dispatcher.set_aside,
            sent=self.sender.sent,
            flood_waits=self.sender.flood_waits,
            inbox=len(self.dispatcher),
            outbox=len(self.sender),
            outbox_age=self.sender.oldest_wait(),
            deaf_for=min(self.timekeeper.held_for(), now - self.intake.heard_at),
            handling_for=self.dispatcher.longest_in_hand(),
            unable_to_send_for=self.sender.stalled_for(),
            disk_trouble=self.disk.fault,
            backup_failed=self.disk.backup_failed,
        )

    def _assemble(self) -> None:
        clock, pacing = self._clock, self._pacing
        features.install()
        self.tasks = Tasks()
        self.db.on_damage = self.tasks.fail
        self.world = World(
            db=self.db,
            clock=clock,
            random=self._random,
            worker=Worker(),
            telegram=self.api,
            settings=self.settings,
            game_ids=itertools.count(games.last_id(self.db) + 1),
            heavy_work=Buckets(pacing.heavy),
            pulse=self.pulse,
        )
        self.journal = journal = Journal(self.db, clock)
        courier = Courier(self.api, self.db, self.world.drawings, clock)
        self.sender = Sender(courier, journal, self.tasks, pacing)
        self.tidier = Tidier(self.api, self.db, clock, self.tasks, self.sender)
        self.sender.on_delivery = self.tidier.delivered
        self._host = host = Host(self.world, Throttle(pacing, self.sender.unsent))
        gate = Gate(self.world, host, self.tasks, self.sender.send_unstored, self.api.answer)
        self._gate = gate
        self.intake = Intake(journal, self.api.me, host.takes_phrase, gate)
        self.dispatcher = Dispatcher(gate, journal, self.tasks, self.api.answer)
        self.timekeeper = Timekeeper(journal, self.tasks)
        self.disk = DiskWatch(self.world, self.tasks, self.sender.send_unstored)
        self.intake.on_unstored = self.disk.answer_waiting
        journal.split = split
        journal.on_event = self.dispatcher.enqueue
        journal.on_messages = self.sender.enqueue
        journal.on_timer = self.timekeeper.wake_at

    def _start(self) -> None:
        self._started = self._clock.monotonic()
        self.disk.start()
        self.journal.replay()
        self.tasks.spawn(publish_profile(self.api, self.db, self.settings.language))
        self.tasks.spawn(publish_menu_button(self.api, self.db, self.settings))
        self.tasks.spawn(self.tidier.resume())
        Sweeper(self.world, self.journal, self.tasks).start()

    async def _serve_app(self, stack: AsyncExitStack) -> None:
        from bot.operating.ports import serving
        from bot.webapp import requests, site

        desk = requests.Desk(self.world, self.journal, self._host, self._gate)
        windows = site.Sockets(desk, self._pacing.app)
        self.journal.on_commit = windows.committed
        pages, address = site.application(self.settings, windows), self.settings.app_address
        await stack.enter_async_context(serving(pages, address, "WORDNIGHT_APP_LISTEN"))

    async def _start_receiving(self, stack: AsyncExitStack) -> None:
        """A bot without a port is spared the memory of a web server and of Prometheus."""
        receive, handler = Poller(self.api, self.intake, self.timekeeper).run, None
        if self.settings.webhook_url:
            from bot.telegram.webhook import Webhook

            webhook = Webhook(self.api, self.intake, self.timekeeper, self.world)
            receive, handler = webhook.run, webhook.receive
        if address := self.settings.address:
            from bot.operating.listener import listening

            await stack.enter_async_context(listening(address, self.world, handler))
        receiving = asyncio.create_task(self._receive(receive))
        stack.push_async_callback(asyncio.wait, [receiving])
        stack.callback(receiving.cancel)

    async def _receive(self, receive: Callable[[], Awaitable[None]]) -> None:
        try:
            await receive()
        except Exception as error:
            self.tasks.fail(error)

    async def _stop(self) -> None:
        self.timekeeper.hold()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.tasks.idle(), GRACE_SECONDS / 2)
        # A request cut off in flight may be sent twice, so let those land and start no more.
        self.sender.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.tasks.idle(), GRACE_SECONDS / 2)
        await self.tasks.close()
        self.world.worker.close()
