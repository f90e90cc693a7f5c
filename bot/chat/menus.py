"""The command menu: what each kind of reader is offered, and a chat's own after /language."""

import zlib
from contextlib import suppress
from functools import cache

from bot.chat.routes import INSTALLED
from bot.chat.scene import Scene
from bot.chat.world import Unanswered
from bot.locales.speaker import N_, Speaker, speaker

_AFTER_THE_GAMES = {
    "daily": N_("Today’s puzzles"),
    "stop": N_("End the game"),
    "stats": N_("Your statistics"),
    "settings": N_("Change how we play here"),
    "help": N_("Rules, and everything else"),
}
"""With the games, these are at most twelve. All other commands are reached by buttons."""


def summaries() -> dict[str, str]:
    """The commands that the menu and /help name, each with its untranslated line."""
    return {name: game.summary for name, game in INSTALLED.listed_games.items()} | _AFTER_THE_GAMES


def menu_for(readers: str, _: Speaker) -> list[dict[str, str]]:
    """`readers` is private, group or admins."""
    return [
        {"command": name, "description": _.plain(summary)}
        for name, summary in summaries().items()
        if (readers, name) != ("group", "settings")
    ]


async def set_own_menu(scene: Scene) -> None:
    """Otherwise each reader sees the menu in the language of their own app."""
    chat = scene.chat
    scopes = (
        {"private": "chat"} if scene.private else {"group": "chat", "admins": "chat_administrators"}
    )
    checksum = -1  # After a failure, the next command tries again.
    with suppress(Unanswered):
        for readers, scope in scopes.items():
            menu = menu_for(readers, scene._)
            await scene.world.telegram.set_menu({"type": scope, "chat_id": chat.id}, menu)
        checksum = _checksum(chat.language)
    scene.change_preferences(menu=checksum)


async def renew_own_menu(scene: Scene) -> None:
    """Telegram keeps a chat's own menu, so a new release's commands would never reach it."""
    if scene.chat.preferences.menu not in (0, _checksum(scene.chat.language)):
        await set_own_menu(scene)


@cache
def _checksum(language: str) -> int:
    menus = [menu_for(readers, speaker(language)) for readers in ("private", "group", "admins")]
    return zlib.crc32(ascii(menus).encode()) + 1
