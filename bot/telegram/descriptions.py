"""Fills the screen that people see before they press Start, unless the owner has."""

import logging

from telegram.error import TelegramError

from bot.locales.speaker import N_, speaker
from bot.telegram.api import Api
from wordlists.languages import LANGUAGES

log = logging.getLogger(__name__)

_DESCRIPTION = N_(
    "🌙 Word games for you and your friends: Wordle, word chain, Mastermind and snake word "
    "search, with new puzzles every day.\n\n"
    "Play here on your own, or add me to a group for a game night."
)
_SHORT_DESCRIPTION = N_("Word games and daily puzzles, on your own or with your group.")
_FIELDS = (
    ("MyDescription", "description", _DESCRIPTION),
    ("MyShortDescription", "short_description", _SHORT_DESCRIPTION),
)


async def publish_descriptions(api: Api, fallback: str) -> None:
    try:
        for method, field, template in _FIELDS:
            await _publish(api, method, field, template, fallback)
    except TelegramError as error:
        log.warning("The descriptions stay as they were until the next start: %s", error.message)


async def _publish(api: Api, method: str, field: str, template: str, fallback: str) -> None:
    texts = {code: speaker(code or fallback).plain(template) for code in (None, *LANGUAGES)}
    replaceable = {"", *texts.values()}
    shown = {code: (await api.call(f"get{method}", language_code=code))[field] for code in texts}
    # @BotFather sets the text for all languages, which any text for one language would hide.
    owner_wrote = shown[None] not in replaceable
    for code, text in texts.items():
        wanted = "" if owner_wrote else text
        if shown[code] in replaceable and shown[code] != wanted:
            await api.call(f"set{method}", language_code=code, **{field: wanted})
