"""Publishes the bot's command menus and descriptions, in each language, and its menu button."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from telegram.error import TelegramError

from bot.chat.menus import menu_for, summaries
from bot.locales.speaker import N_, excerpt, speaker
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


async def publish_profile(api: Api, fallback: str) -> None:
    """`fallback` is the language for everyone whose own the bot does not speak."""
    # Telegram takes only codes of two letters, and None stands for all other languages.
    codes = (None, *(code for code in LANGUAGES if len(code) == 2))
    templates = (*summaries().values(), _DESCRIPTION, _EARLIER_DESCRIPTION, _SHORT_DESCRIPTION)
    speakers = {code: excerpt(code or fallback, templates) for code in codes}
    with _optional("command menus"):
        for code, _ in speakers.items():
            for readers, scope in _SCOPES.items():
                menu = menu_for(readers, _)
                await api.call(
                    "setMyCommands", commands=menu, scope={"type": scope}, language_code=code
                )
    earlier = {_.plain(_EARLIER_DESCRIPTION) for _ in speakers.values()}
    for method, field, template in (
        ("MyDescription", "description", _DESCRIPTION),
        ("MyShortDescription", "short_description", _SHORT_DESCRIPTION),
    ):
        texts = {code: _.plain(template) for code, _ in speakers.items()}
        with _optional("descriptions"):
            await _describe(api, method, field, texts, earlier)


async def publish_menu_button(api: Api, db: Database, settings: Settings) -> None:
    """It opens the app. Once there is no app, it gives the list of commands back."""
    url, was_set = settings.app_url, upkeep.has_menu_button(db)
    if not (url or was_set):
        return
    label = speaker(settings.language).plain("Play")
    button = {"type": "web_app", "text": label, "web_app": {"url": url}}
    with _optional("menu buttons"):
        await api.call("setChatMenuButton", menu_button=button if url else {"type": "default"})
        await db.commit([upkeep.note_menu_button(bool(url))])


@contextmanager
def _optional(what: str) -> Iterator[None]:
    """The bot plays without these, so neither a refusal nor an odd answer may stop it."""
    try:
        yield
    except (TelegramError, LookupError, TypeError) as error:
        log.warning("The %s stay as they were until the next start: %r", what, error)


async def _describe(
    api: Api, method: str, field: str, texts: dict[str | None, str], earlier: set[str]
) -> None:
    """Fills the screen that people see before they press Start, unless the owner has."""
    replaceable = {"", *texts.values(), *earlier}
    shown = {code: (await api.call(f"get{method}", language_code=code))[field] for code in texts}
    # @BotFather sets the text for all languages, which any text for one language would hide.
    owner_wrote = shown[None] not in replaceable
    for code, text in texts.items():
        wanted = "" if owner_wrote else text
        if shown[code] in replaceable and shown[code] != wanted:
            await api.call(f"set{method}", language_code=code, **{field: wanted})
