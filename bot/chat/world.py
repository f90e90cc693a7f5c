"""What handlers can reach beyond their own chat.

They read and ask through it, and write through their `Scene`. Only a row that belongs to no chat,
such as the puzzle of a day, is committed directly.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Protocol

from bot.core.clock import Clock
from bot.core.drawings import Drawings
from bot.core.health import Pulse
from bot.core.pacing import Buckets
from bot.core.worker import Worker
from bot.events import Event
from bot.locales.speaker import Speaker, speaker
from bot.settings import Settings
from bot.store import access, chats
from bot.store.database import Database
from wordlists.languages import find_language


@dataclass(frozen=True)
class Identity:
    id: int
    username: str
    reads_groups: bool
    """Whether privacy mode is off."""
    usernames: frozenset[str]
    """In lower case. A bot can have a second one, and a command may name either."""
    has_app: bool = False
    """Whether @BotFather has its main Mini App, which links can open in groups and channels."""

    @property
    def move_command(self) -> str:
        """In privacy mode a bare /g reaches only the last bot that spoke in the group."""
        return "/g" if self.reads_groups else f"/g@{self.username}"

    def link(self, payload: str, *, group: bool = False) -> str:
        return f"https://t.me/{self.username}?{'startgroup' if group else 'start'}={payload}"

    def app_link(self, start: str) -> str:
        return f"https://t.me/{self.username}?startapp={start}"


class Unanswered(Exception):
    """Telegram refused a question, or could not be reached."""


class Directory(Protocol):
    """Questions for Telegram. Each may raise Unanswered."""

    me: Identity

    async def is_admin(self, chat: int, user: int) -> bool: ...

    async def admins(self, chat: int) -> list[int]: ...

    async def member(self, chat: int, user: int) -> dict[str, Any]: ...

    async def member_count(self, chat: int) -> int: ...

    async def find_chat(self, chat: int | str) -> dict[str, Any]: ...

    async def set_menu(self, scope: dict[str, Any], commands: list[dict[str, str]]) -> None: ...

    async def leave(self, chat: int) -> None: ...

    async def download(self, file_id: str) -> bytes: ...


@dataclass(frozen=True)
class World:
    db: Database
    clock: Clock
    random: Random
    worker: Worker
    telegram: Directory
    settings: Settings
    game_ids: Iterator[int]
    heavy_work: Buckets
    pulse: Callable[[], Pulse]
    waiting: dict[int, Event] = field(default_factory=dict)
    """The chats that a private bot has turned away, and what each asked. It is never stored."""

    @property
    def owners(self) -> frozenset[int]:
        """Those of the settings, and those who opened a link of `wordnight setup`."""
        return self.settings.owners | access.linked_owners(self.db)

    def speaker(self, chat: int, spoken: str = "") -> Speaker:
        """For a message outside any scene. A chat that is not stored gets the `spoken` language."""
        known = chats.find(self.db, chat)
        language = find_language(known.language if known else spoken)
        return speaker(language.code if language else self.settings.language)

    @cached_property
    def drawings(self) -> Drawings:
        return Drawings(self.worker)
