"""The command menu: what each kind of reader is offered, and a chat's own after /language."""

import zlib
from contextlib import suppress
from functools import lru_cache

from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Scene
from bot.chat.world import Unanswered
from bot.locales.speaker import speaker


def menu_for(routes: Routes, readers: str, language: str) -> list[dict[str, str]]:
    """`readers` is private, group or admins."""
    commands = routes.menu("private" if readers == "private" else "group")
    return [
        {"command": command.name, "description": speaker(language).plain(command.summary)}
        for command in commands
        if readers != "group" or not command.for_admins
    ]


async def set_own_menu(scene: Scene) -> None:
    """Otherwise each reader sees the menu in the language of their own app."""
    routes, chat = INSTALLED, scene.chat
    scopes = (
        {"private": "chat"} if scene.private else {"group": "chat", "admins": "chat_administrators"}
    )
    checksum = -1  # After a failure, the next command tries again.
    with suppress(Unanswered):
        for readers, scope in scopes.items():
            menu = menu_for(routes, readers, chat.language)
            await scene.world.telegram.set_menu({"type": scope, "chat_id": chat.id}, menu)
        checksum = _checksum(routes, chat.language)
    scene.change_preferences(menu=checksum)


async def renew_own_menu(scene: Scene) -> None:
    """Telegram keeps a chat's own menu, so a new release's commands would never reach it."""
    if scene.chat.preferences.menu not in (0, _checksum(INSTALLED, scene.chat.language)):
        await set_own_menu(scene)


@lru_cache(maxsize=32)
def _checksum(routes: Routes, language: str) -> int:
    menus = [menu_for(routes, readers, language) for readers in ("private", "group", "admins")]
    return zlib.crc32(ascii(menus).encode()) + 1
