"""Publishes the bot's command menus and descriptions, in each language, and its menu button."""

import logging
import zlib
from collections.abc import Awaitable

from telegram.error import TelegramError

from bot.chat.welcome import menu_for, summaries
from bot.locales.speaker import N_, Speaker, excerpt, speaker
from bot.settings import Settings
from bot.store import upkeep
from bot.store.database import Database
from bot.telegram.api import Api
from wordlists.languages import LANGUAGES

log = logging.getLogger(__name__)

_SCOPES = {
    "private": "all_private_chats",
    "group": "all_group_chats",
    "admins": "all_chat_administrators",
}
_DESCRIPTION = N_(
    "🌙 Word games for you and your friends: Wordle, word chain, Mastermind, snake word "
    "search, a quiz and Letters, with new puzzles every day.\n\n"
    "Play here on your own, or add me to a group for a game night."
)
_EARLIER_DESCRIPTION = N_(
    "🌙 Word games for you and your friends: Wordle, word chain, Mastermind and snake word "
    "search, with new puzzles every day.\n\n"
    "Play here on your own, or add me to a group for a game night."
)
"""Telegram still shows it after an upgrade, and it must not pass for the owner's own text."""
_SHORT_DESCRIPTION = N_("Word games and daily puzzles, on your own or with your group.")
_FIELDS = {
    "MyDescription": ("description", _DESCRIPTION),
    "MyShortDescription": ("short_description", _SHORT_DESCRIPTION),
}
_FAILED = "failed"

Speakers = dict[str | None, Speaker]
"""Telegram takes only codes of two letters, and None stands for all other languages."""


async def publish_profile(api: Api, db: Database, fallback: str) -> None:
    """It takes seven requests a language, so it is done only when something has changed.

    `fallback` is the language for everyone whose own the bot does not speak.
    """
    codes = (None, *(code for code in LANGUAGES if len(code) == 2))
    templates = (*summaries().values(), _DESCRIPTION, _EARLIER_DESCRIPTION, _SHORT_DESCRIPTION)
    speakers = {code: excerpt(code or fallback, templates) for code in codes}
    texts = {code: [_.plain(text) for text in templates] for code, _ in speakers.items()}

    async def checksum() -> int:
        """It also changes when the owner writes or removes a description in @BotFather."""
        shown = [await _optional(api.call(f"get{method}")) for method in _FIELDS]
        return zlib.crc32(ascii((api.me.id, summaries(), texts, shown)).encode())

    if await checksum() == upkeep.noted(db, "profile"):
        return
    done = [await _optional(_set_menus(api, speakers))]
    done += [await _optional(_describe(api, method, speakers)) for method in _FIELDS]
    if _FAILED not in done:
        await db.commit([upkeep.note("profile", await checksum())])


async def publish_menu_button(api: Api, db: Database, settings: Settings) -> None:
    """It opens the app. Once there is no app, it gives the list of commands back."""
    url = settings.app_url
    if not (url or upkeep.noted(db, "menu_button")):
        return
    label = speaker(settings.language).plain("Play")
    to_app = {"type": "web_app", "text": label, "web_app": {"url": url}}
    request = api.call("setChatMenuButton", menu_button=to_app if url else {"type": "default"})
    if await _optional(request) != _FAILED:
        await db.commit([upkeep.note("menu_button", bool(url))])


async def _optional(work: Awaitable[object]) -> object:
    """The bot plays without its profile, so neither a refusal nor an odd answer may stop it."""
    try:
        return await work
    except (TelegramError, LookupError, TypeError) as error:
        log.warning("A menu or description stays as it was until the next start: %r", error)
        return _FAILED


async def _set_menus(api: Api, speakers: Speakers) -> None:
    for code, _ in speakers.items():
        for readers, kind in _SCOPES.items():
            menu, scope = menu_for(readers, _), {"type": kind}
            await api.call("setMyCommands", commands=menu, scope=scope, language_code=code)


async def _describe(api: Api, method: str, speakers: Speakers) -> None:
    """Fills the screen that people see before they press Start, unless the owner has."""
    field, template = _FIELDS[method]
    texts = {code: _.plain(template) for code, _ in speakers.items()}
    replaceable = {"", *texts.values(), *(_.plain(_EARLIER_DESCRIPTION) for _ in speakers.values())}
    shown = {code: (await api.call(f"get{method}", language_code=code))[field] for code in texts}
    # @BotFather sets the text for all languages, which any text for one language would hide.
    owner_wrote = shown[None] not in replaceable
    for code, text in texts.items():
        wanted = "" if owner_wrote else text
        if shown[code] in replaceable and shown[code] != wanted:
            await api.call(f"set{method}", language_code=code, **{field: wanted})
