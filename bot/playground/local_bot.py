"""The real bot on the local server, as both chats run it, on a clock that can skip."""

import asyncio
import socket
import zlib
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random

from pydantic import SecretStr

from bot.app import App
from bot.core.pacing import TELEGRAM, UNPACED
from bot.core.timekeeper import BULK_INTERVAL
from bot.events import Place
from bot.locales.speaker import speaker
from bot.playground import skipping
from bot.playground.api.model import BOT, Chat, Message
from bot.playground.api.people import Person
from bot.playground.api.server import BotApiServer
from bot.playground.skipping import GOALS, Goal, SkippingClock
from bot.settings import LOOPBACK, Settings
from bot.store import backup, chats
from wordlists.languages import LANGUAGES

OWNER = "Ann"
"""The first player, who owns the bot, the group and the channels."""
_PACING_STEP = 0.5
"""Seconds skipped at a time while messages wait for their chat's allowance."""


class LocalBot:
    def __init__(self, server: BotApiServer, app: App, clock: SkippingClock) -> None:
        self.server = server
        self.clock = clock
        self.players: dict[int, Person] = {}
        self.app = app
        self.paced = False
        self._running = AsyncExitStack()
        self._one_at_a_time = asyncio.Lock()
        self._failure: asyncio.Future[BaseException] = asyncio.Future()
        # The database can outlive this server, and must not meet the ids that it remembers.
        self._first_id = int(clock.now() * 1000) % 10**9
        server.updates.restart_ids(self._first_id)
        self.owner = self._new_player(OWNER)
        self.owner.open_chat()
        _ = speaker(app.settings.language)
        self.group = server.group(_.plain("Game Night"), self.owner)
        self.channel = server.channel(_.plain("Puzzle Post"), self.owner, "puzzle_post")
        self.discussion = server.group(_.plain("Puzzle Post Chat"), self.owner)
        """Holds the comments under the channel's posts."""
        self.new_channel = server.channel(_.plain("Book Club"), self.owner, with_bot=False)
        self._shared = (self.group, self.channel, self.discussion, self.new_channel)
        for chat in self._shared:
            chat.last_message_id = self._first_id
        server.admin(self.channel).link(self.discussion)
        server.world.watchers.append(self._relay)

    @property
    def privacy_mode(self) -> bool:
        return self.server.world.privacy_mode

    def player(self, name: str) -> Person:
        """The player of this name, who is in the group from now on."""
        person = self.players.get(_user_id(name)) or self._new_player(name)
        for chat in self._shared:
            person.join(chat)
        return person

    async def start(self) -> None:
        await self._running.enter_async_context(self.app)
        self.app.tasks.failure.add_done_callback(lambda end: self._failure.set_result(end.result()))

    async def stop(self) -> None:
        await self._running.aclose()

    async def switch(self, *, paced: bool | None = None, privacy_mode: bool | None = None) -> None:
        """Restart the bot, which reads both only when it starts. Games and unsent messages stay."""
        async with self._one_at_a_time:
            paced = self.paced if paced is None else paced
            privacy_mode = self.privacy_mode if privacy_mode is None else privacy_mode
            if (paced, privacy_mode) == (self.paced, self.privacy_mode):
                return
            random = self.app.world.random
            await self.stop()
            self.paced = self.server.flood.per_chat = paced
            self.server.world.privacy_mode = privacy_mode
            for group in (self.group, self.discussion):
                # The bot greeted a real group, so it spoke last there and gets a bare command.
                group.privacy_mode, group.bot_spoke_last = privacy_mode, True
            pacing = TELEGRAM if paced else UNPACED
            self.app = App(
                self.app.settings,
                clock=self.clock,
                random=random,
                pacing=pacing,
                languages=LANGUAGES.added,
            )
            await self.start()
            await self._until_idle()

    async def add_to(self, chat: Chat) -> None:
        """The owner adds the bot. She starts it first, since it writes to no stranger."""
        async with self._one_at_a_time:
            if not chats.find(self.app.db, self.owner.id):
                self.owner.say("/start")
                await self._until_idle()
            self.server.admin(chat).add_bot()
            await self._until_idle()

    async def settle(self) -> None:
        """Wait until the bot has answered all that was said."""
        await self._until_idle()
        while self.paced and len(self.app.sender):
            await asyncio.sleep(0.05)
            await self._until_idle()

    async def failure(self) -> BaseException:
        return await asyncio.shield(self._failure)

    async def skip(self, goal: Goal, chat: Chat, post: Message | None = None) -> str:
        """Move the clock to a goal, and say so. For comments, `post` is the copy in `chat`."""
        _ = speaker(self.app.settings.language)
        async with self._one_at_a_time:
            start, db = self.clock.now(), self.app.db
            await self._hurry()
            target = skipping.timer_of(db, goal, Place(chat.id, -post.id if post else 0))
            if target is None:
                return _.plain(GOALS[goal].absent)
            # Timer by timer: one long jump would look to the bot like an outage. An earlier
            # timer may end the game that the target belongs to, and then the skip ends too.
            while (due := skipping.next_due(db)) <= self.clock.now() or (
                skipping.still_waits(db, target)
            ):
                self.clock.move_to(max(due, self.clock.now() + BULK_INTERVAL))
                await self._hurry()
            return skipping.skipped(_, self.clock.now() - start)

    async def _until_idle(self) -> None:
        while self.server.updates.pending or self.app.busy:
            if self.app.tasks.failure.done():
                raise await self.failure()
            await self.app.idle()
            await asyncio.sleep(0.001)

    async def _hurry(self) -> None:
        """Like `settle`, but skips the waits of pacing. A turn's clock starts only on delivery."""
        await self._until_idle()
        while self.paced and len(self.app.sender):
            self.clock.move_to(self.clock.now() + _PACING_STEP)
            await self._until_idle()

    def _relay(self, post: Message) -> None:
        if post.chat is self.channel and not self.discussion.copy_of(post.id):
            self.owner.relay(post, self.discussion)

    def _new_player(self, name: str) -> Person:
        person = self.server.person(name, self.app.settings.language, user_id=_user_id(name))
        person.chat.last_message_id = self._first_id
        self.players[person.id] = person
        return person


@asynccontextmanager
async def local_bot(
    database: Path, language: str, random: Random | None = None, *, with_app: bool = False
) -> AsyncIterator[LocalBot]:
    clock = SkippingClock()
    async with BotApiServer(clock) as server:
        port = free_port()
        server.world.main_app = f"http://{LOOPBACK}:{port}/" if with_app else ""
        # Built without reading the environment, so the real token and address cannot get in.
        settings = Settings.model_construct(
            token=SecretStr(server.token),
            api_url=server.url,
            database=database,
            backups="off",
            language=language,
            owners=frozenset({_user_id(OWNER)}),
            app_url=server.world.main_app,
            app_listen=str(port),
        )
        app = App(settings, clock=clock, random=random, pacing=UNPACED, languages=LANGUAGES.added)
        bot = LocalBot(server, app, clock)
        backup.require_playable(database, {(bot.channel.id, "channel"), (bot.owner.id, "private")})
        await bot.start()
        ticking = asyncio.create_task(clock.run())
        try:
            if not chats.find(bot.app.db, bot.channel.id):
                # Only by this news does the bot learn of the channel, and offer it to its owner.
                del bot.channel.members[BOT.id]
                server.admin(bot.channel).add_bot()
                await bot.settle()
            yield bot
        finally:
            ticking.cancel()
            await bot.stop()


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as taken:
        return int(taken.getsockname()[1])


def _user_id(name: str) -> int:
    """The same in every run, so that a player finds their games and scores again."""
    return 2 * 10**9 + zlib.crc32(name.casefold().encode())
