"""Publishes the command menus, in each language."""

import logging

from telegram.error import TelegramError

from bot.chat.menus import menu_for
from bot.chat.routes import Routes
from bot.telegram.api import Api
from wordlists.languages import LANGUAGES

log = logging.getLogger(__name__)

_SCOPES = {
    "private": "all_private_chats",
    "group": "all_group_chats",
    "admins": "all_chat_administrators",
}


async def publish_menus(api: Api, routes: Routes, fallback: str) -> None:
    try:
        for code in (None, *LANGUAGES):
            for readers, scope in _SCOPES.items():
                menu = menu_for(routes, readers, code or fallback)
                await api.call(
                    "setMyCommands", commands=menu, scope={"type": scope}, language_code=code
                )
    except TelegramError as error:
        log.warning("The command menus stay as they were until the next start: %s", error.message)
