"""The real bot on the local server, as both chats run it: unpaced, on a clock that can skip."""

import asyncio
import math
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import Literal

from pydantic import SecretStr

from bot.app import App
from bot.core.pacing import UNPACED
from bot.core.timekeeper import BULK_INTERVAL
from bot.daily.notes import POST_DUE
from bot.errors import UsageError
from bot.playground.api.model import Chat
from bot.playground.api.people import Person
from bot.playground.api.server import BotApiServer
from bot.playground.skipping_clock import SkippingClock
from bot.settings import Settings
from bot.store import timers
from wordlists.languages import LANGUAGES, find_language

OWNER = "Ann"
"""The first player, who owns the bot, the group and the channel."""
_MOST_TIMERS = 1000

Goal = Literal["turn", "daily"]


class LocalBot:
    def __init__(self, server: BotApiServer, app: App, clock: SkippingClock) -> None:
        self.server = server
        self.clock = clock
        self.players: dict[int, Person] = {}
        self.app = app
        # The database can outlive this server, and must not meet the ids that it remembers.
        self._first_id = int(clock.now() * 1000) % 10**9
        server.updates.restart_ids(self._first_id)
        self.owner = self._new_player(OWNER)
        self.owner.open_chat()
        self.group = server.group("Game Night", self.owner)
        self.channel = server.channel("Puzzle Post", self.owner, "puzzle_post")
        self.group.last_message_id = self.channel.last_message_id = self._first_id

    def player(self, name: str) -> Person:
        """The player of this name, who is in the group from now on."""
        person = self.players.get(_user_id(name)) or self._new_player(name)
        person.join(self.group)
        person.join(self.channel)
        return person

    async def settle(self) -> None:
        """Wait until the bot has answered all that was said."""
        while self.server.updates.pending or self.app.busy:
            if self.app.tasks.failure.done():
                raise await self.failure()
            await self.app.idle()
            await asyncio.sleep(0.001)

    async def failure(self) -> BaseException:
        return await self.app.failure()

    async def skip(self, goal: Goal, chat: Chat) -> str:
        """Move the clock to the end of this chat's turn or to the next daily post, and say so."""
        await self.settle()
        start, end = self.clock.now(), self._time_of(goal, chat)
        if end is None and goal == "turn":
            return "No clock is running in this chat. Try /chain classic in the group."
        if end is None:
            return "No daily post is due. Try /subscribe wordle 00:00 UTC in the channel."
        # Timer by timer: one long jump would look to the bot like an outage.
        while (due := self._next_timer()) <= end:
            self.clock.skip_to(max(due, self.clock.now() + BULK_INTERVAL))
            await self.settle()
        return f"Skipped {_duration(self.clock.now() - start)}."

    def _time_of(self, goal: Goal, chat: Chat) -> float | None:
        if goal == "turn":
            turns = timers.due(self.app.db, "turn", math.inf, _MOST_TIMERS)
            return next((turn.due for turn in turns if turn.note.place.chat == chat.id), None)
        others = timers.due(self.app.db, "bulk", math.inf, _MOST_TIMERS)
        return next((timer.due for timer in others if POST_DUE.read(timer.note)), None)

    def _next_timer(self) -> float:
        times = [timers.earliest(self.app.db, "turn"), timers.earliest(self.app.db, "bulk")]
        return min((time for time in times if time is not None), default=math.inf)

    def _new_player(self, name: str) -> Person:
        person = self.server.person(name, self.app.settings.language, user_id=_user_id(name))
        person.chat.last_message_id = self._first_id
        self.players[person.id] = person
        return person


@asynccontextmanager
async def local_bot(
    database: Path, language: str, random: Random | None = None
) -> AsyncIterator[LocalBot]:
    clock = SkippingClock()
    async with BotApiServer(clock) as server:
        # Built without reading the environment, so the real token and address cannot get in.
        settings = Settings.model_construct(
            token=SecretStr(server.token),
            api_url=server.url,
            database=database,
            language=language,
            owners=frozenset({_user_id(OWNER)}),
        )
        app = App(settings, clock=clock, random=random, pacing=UNPACED)
        bot = LocalBot(server, app, clock)
        async with app:
            yield bot


def players_language(name: str) -> str:
    if language := find_language(name):
        return language.code
    raise UsageError(f"There is no language {name!r}. Choose one of {', '.join(LANGUAGES)}.")


def _user_id(name: str) -> int:
    """The same in every run, so that a player finds their games and scores again."""
    return 2 * 10**9 + zlib.crc32(name.casefold().encode())


def _duration(seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
