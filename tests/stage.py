"""The real bot, talking over HTTP to the local Bot API server, on a clock that tests move."""

import asyncio
import logging
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random

from bot.app import App
from bot.chat.game_steps import state_of
from bot.core.clock import ManualClock
from bot.core.pacing import TELEGRAM
from bot.events import Place
from bot.playground.api.server import BotApiServer
from bot.settings import Settings
from bot.store import games

START = datetime(2027, 1, 15, 12, tzinfo=UTC).timestamp()
OWNER_ID = 42
PATIENCE = 60


class Stage(logging.Handler):
    """The `telegram` fixture. Flood control is on, and the bot keeps Telegram's pace."""

    def __init__(self, database):
        super().__init__(logging.ERROR)
        self.clock = ManualClock(START)
        self.random = Random(2027)
        self.server = BotApiServer(self.clock, flood_control=True)
        self.database = database
        self.pacing = TELEGRAM
        self.errors = []
        """What the bot logged as errors. A test that expects some clears the list."""
        self.app = None
        self._running = AsyncExitStack()

    def emit(self, record):
        self.errors.append(self.format(record))

    def settings(self, **changes):
        usual = {"token": self.server.token, "api_url": self.server.url, "owners": [OWNER_ID]}
        return Settings(**{**usual, "database": self.database, **changes})

    async def start(self, **settings):
        app = App(
            self.settings(**settings), clock=self.clock, random=self.random, pacing=self.pacing
        )
        self.app = await self._running.enter_async_context(app)
        await self.settle()

    async def stop(self):
        await self._running.aclose()
        self.app = None

    async def restart(self, downtime=0):
        await self.stop()
        self.clock.move_to(self.clock.now() + downtime)
        await self.start()

    async def settle(self):
        """Until the bot has done all that it can without the clock moving."""
        async with asyncio.timeout(PATIENCE):
            while self.app and (self.server.updates.pending or self.app.busy):
                if self.app.tasks.failure.done():
                    raise self.app.tasks.failure.result()
                await self.app.idle()
                await asyncio.sleep(0.0005 if self.server.updates.pending else 0)

    async def wait(self, seconds):
        """Lets time pass, alarm by alarm."""
        end = self.clock.now() + seconds
        await self.settle()
        while (alarm := self.clock.next_alarm()) is not None and alarm <= end:
            self.clock.move_to(alarm)
            await self.settle()
        self.clock.move_to(end)

    async def deliver(self):
        """Lets time pass until the outbox is empty."""
        await self.settle()
        while self.app and len(self.app.sender):
            self.clock.move_to(self.clock.next_alarm())
            await self.settle()

    def private_chat(self, name, language="en", **details):
        person = self.server.person(name, language, **details)
        return Player(self, person, person.chat)

    def group(self, *names, language="en", **details):
        """A player for each name, all in one new group. The first owns it."""
        owner, *others = people = [self.server.person(name, language) for name in names]
        chat = self.server.group("Game night", owner, others, **details)
        return [Player(self, person, chat) for person in people]


@dataclass
class Player:
    """A person in one place. Each act returns the bot's last message there since, or None."""

    stage: Stage
    person: object
    chat: object
    topic: int | None = None

    @property
    def id(self):
        return self.person.id

    @property
    def privately(self):
        return self.at(self.person.chat)

    @property
    def last(self):
        return self.chat.bot_log[-1]

    @property
    def record(self):
        """The game in focus here."""
        return games.live(self.stage.app.db, Place(self.chat.id, self.topic or 0))[0]

    @property
    def state(self):
        return state_of(self.record)

    def at(self, chat, topic=None):
        return Player(self.stage, self.person, chat, topic)

    def types(self, text, **how):
        """Says it without waiting for the bot."""
        return self.person.say(text, self.chat, topic=self.topic, **how)

    async def says(self, text, **how):
        return await self._reply_to(lambda: self.types(text, **how))

    async def presses(self, label, message=None):
        """Presses a button, by default of the last message. The answer is left in `toast`."""
        presses = []
        reply = await self._reply_to(
            lambda: presses.append(self.person.press(message or self.last, label))
        )
        self.toast = presses[0].toast
        return reply

    async def follows(self, url):
        group = None if self.chat is self.person.chat else self.chat
        return await self._reply_to(lambda: self.person.follow(url, group))

    async def _reply_to(self, act):
        before = len(self.chat.bot_log)
        act()
        await self.stage.deliver()
        return self.last if len(self.chat.bot_log) > before else None
