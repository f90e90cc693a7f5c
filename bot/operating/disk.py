"""Looks after the disk while the bot runs: backups, erasures, a lost file, and news of trouble.

What it says goes past the outbox, since the database may be the very thing that fails.
"""

import asyncio
import logging
import math
import shutil
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from markupsafe import Markup

from bot.chat.routes import INSTALLED
from bot.chat.world import World
from bot.core.tasks import Tasks
from bot.errors import UsageError
from bot.events import Event, Note, Place, Said
from bot.locales.speaker import Speaker, lines
from bot.messages import Message
from bot.operating import owners
from bot.store import access, games, inbox, personal, upkeep
from bot.store.backup import DailyBackups
from bot.store.database import DiskError
from bot.store.upkeep import DAY

log = logging.getLogger(__name__)

LOOK_SECONDS = 15
FIRST_BACKUP = 300
"""Seconds after start-up, so that the moves which have waited come first."""
BACKUP_RETRY = 3600
CALM_SECONDS = 60
"""Trouble is over once this long has passed without any, since a full disk comes and goes."""
QUICK_REBUILD = 32_000_000
"""A larger file takes too long to rebuild after every erasure, and is rebuilt after a backup."""


class DiskWatch:
    def __init__(self, world: World, tasks: Tasks, send: Callable[[Message], None]) -> None:
        self._world, self._db, self._clock = world, world.db, world.clock
        self._tasks = tasks
        self._send = send
        folder = world.settings.backup_folder
        self._backups = DailyBackups(folder, world.db.secret()) if folder else None
        self._next_backup = world.clock.monotonic() + FIRST_BACKUP
        self._trouble_at: float | None = None
        self._rescued_at = -math.inf
        self._told: set[Place | tuple[int, int]] = set()
        """The places told to wait, and the messages answered with a status, in this trouble."""
        self.backup_failed = False

    @property
    def fault(self) -> str:
        """For /healthz, where a lost file shows for long enough that a monitor notices."""
        if self._db.trouble:
            return self._db.trouble
        if self._db.is_lost():
            return "the database's file has been deleted or replaced"
        if self._clock.monotonic() - self._rescued_at < CALM_SECONDS:
            return "the database's file was lost, and has been written again"
        return ""

    def start(self) -> None:
        self._db.on_trouble = lambda: self._begin(self._report_trouble)
        self._db.on_rescue = self._report_rescue
        if upkeep.posted_until(self._db) > (now := self._clock.now()):
            self._tasks.spawn(self._db.commit([upkeep.note("posted_until", now)]))
        self._clock.call_at(now + LOOK_SECONDS, self._look)

    def _look(self) -> None:
        self._begin(self._check)
        if self._clock.monotonic() >= self._next_backup:
            self._next_backup = self._clock.monotonic() + DAY
            self._begin(self._back_up)

    def _begin(self, chore: Callable[[], Awaitable[None]]) -> None:
        """A chore that the disk defeats, even in reading, must not stop the bot."""

        async def run() -> None:
            try:
                await chore()
            except (DiskError, OSError) as error:
                if not self._db.trouble:
                    log.warning("The disk's upkeep must wait: %s", error)

        self._tasks.spawn(run())

    async def _check(self) -> None:
        try:
            await self._follow_trouble()
            await self._wipe_erased(may_take_long=False)
        finally:
            self._clock.call_at(self._clock.now() + LOOK_SECONDS, self._look)

    async def _follow_trouble(self) -> None:
        db, steady = self._db, self._clock.monotonic()
        if db.trouble or db.is_lost():  # Any write puts a lost file back.
            if db.trouble:
                self._trouble_at = steady
            await db.commit([upkeep.note("probed_at", self._clock.now())], wait=False)
        elif self._trouble_at is not None and steady - self._trouble_at >= CALM_SECONDS:
            self._trouble_at = None
            self._told.clear()
            self._tell_owners(lambda _: _("🟢 I can write to the database again."))

    async def _wipe_erased(self, *, may_take_long: bool) -> None:
        # An erasure needs a moment to reach the other chats, and its last messages to go out.
        db, before = self._db, self._clock.now() - LOOK_SECONDS
        if personal.needs_wiping(db, before, rebuild=may_take_long):
            size, free = db.path.stat().st_size, shutil.disk_usage(db.path.parent).free
            rebuild = (may_take_long or size <= QUICK_REBUILD) and free > 3 * size
            await personal.wipe(db, before, rebuild=rebuild)

    async def _back_up(self) -> None:
        now = self._clock.now()
        if self._backups:
            newest = self._backups.newest(now)
            if newest and 0 <= (age := now - newest.made_at) < DAY:
                self._next_backup -= age
                return
            try:
                await asyncio.to_thread(self._backups.make, self._db.path, now)
            except UsageError as error:
                self._next_backup = self._clock.monotonic() + BACKUP_RETRY
                self._report_failed_backup(str(error))
                return
            log.info("Backed up to %s.", self._backups.folder)
            self.backup_failed = False
        await self._wipe_erased(may_take_long=True)

    def _report_failed_backup(self, cause: str) -> None:
        log.error("The daily backup failed. %s", cause)
        if not self.backup_failed:
            self._tell_owners(
                lambda _: lines(_("🟠 The daily backup failed. I’ll try again every hour."), cause)
            )
        self.backup_failed = True

    def _report_rescue(self, kept: Path | None) -> None:
        def news(_: Speaker) -> Markup:
            lost = _(
                "🟠 My database file {path} was deleted or replaced. I still had it open and "
                "have written it again, so no move is lost.",
                path=self._db.path,
            )
            other = _(
                "The file that had taken its place is now {path}. To use it, stop me and run "
                "<code>wordnight restore</code> on it.",
                path=kept,
            )
            return lines(lost, other if kept else None)

        self._rescued_at = self._clock.monotonic()
        self._tell_owners(news)

    async def _report_trouble(self) -> None:
        is_news, self._trouble_at = self._trouble_at is None, self._clock.monotonic()
        if is_news:
            self._tell_owners(
                lambda _: _(
                    "🔴 I can’t write to the database ({cause}). Its disk may be full or "
                    "read-only. Moves wait, and I’ll go on by myself once that is mended.",
                    cause=self._db.trouble,
                )
            )
        self.answer_waiting([event for _, event in inbox.waiting(self._db)])

    def answer_waiting(self, events: list[Event]) -> None:
        """For events that cannot be stored or handled until the disk is well again."""
        for event in events:
            if isinstance(event, Note) or event.chat_kind == "channel":
                continue
            _ = self._world.speaker(event.place.chat, event.user.language)
            if isinstance(event, Said) and self._asks_for_status(event):
                if self._is_first((event.place.chat, event.message_id)):
                    self._begin(partial(self._send_status, event.place, _))
            elif self._awaits_an_answer(event) and self._is_first(event.place):
                text = _(
                    "⏳ I can’t save anything just now. Your move is waiting, "
                    "so there’s no need to send it again."
                )
                self._send(Message(event.place, text))

    def _asks_for_status(self, said: Said) -> bool:
        is_owner = said.user.id in self._world.owners
        return said.command == "status" and said.place.private and is_owner

    def _awaits_an_answer(self, event: Event) -> bool:
        """In a group with no game, a plain word is talk, and a command may be another bot's."""
        if access.is_banned(self._db, event.user.id, event.place.chat):
            return False
        if not isinstance(event, Said) or event.to_bot:
            return True
        if event.command:
            return event.command in INSTALLED.commands
        return bool(games.live(self._db, event.place))

    def _is_first(self, key: Place | tuple[int, int]) -> bool:
        is_first = key not in self._told
        self._told.add(key)
        return is_first

    async def _send_status(self, place: Place, _: Speaker) -> None:
        self._send(Message(place, await owners.status_report(self._world, _)))

    def _tell_owners(self, news: Callable[[Speaker], Markup]) -> None:
        for owner in self._world.owners:
            self._send(Message(Place(owner), news(self._world.speaker(owner))))
