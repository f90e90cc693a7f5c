"""The ways in: /start, deep links, /help, the "More" menu and the menu of commands."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from markupsafe import Markup

from bot.chat.buttons import ButtonData, ChooseLanguage, Help, More, NewGame, Start
from bot.chat.game import AnyListedGame
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.world import Unanswered
from bot.events import ANNOUNCED, JOINED, MIGRATED, Announced, Joined, Migrated, NoteType
from bot.locales.speaker import N_, Speaker, bold, joined, lines, option_name, paragraphs, speaker
from bot.messages import Button, Keyboard, Message, in_rows, keyboard
from bot.store import timers

routes = Routes()

_INVITED = "hi"
_GREETING = "greeting"
_NO_GREETING = NoteType("no_greeting", Announced)
_GREETING_WAIT, _LATE_JOIN = 5, 60
"""Seconds."""
_MORE = {
    "subscriptions": N_("🔔 Subscriptions"),
    "packs": N_("📦 Packs"),
    "word": N_("🧠 Words"),
    "challenge": N_("🎁 Challenge"),
    "stats": N_("📊 Statistics"),
    "settings": N_("⚙️ Settings"),
    "privacy": N_("🔒 Privacy"),
    "status": N_("🛠 Owner"),
}
"""The commands behind the buttons of the "More" menu."""
_AFTER_THE_GAMES = {
    "daily": N_("Today’s puzzles"),
    "stop": N_("End the game"),
    "stats": N_("Your statistics"),
    "settings": N_("Change how we play here"),
    "help": N_("Rules, and everything else"),
}
"""With the games, these are at most twelve. All other commands are reached by buttons."""


def game_buttons(scene: Scene, data_for: Callable[[str], ButtonData] = NewGame) -> Keyboard:
    games = INSTALLED.listed_games.values()
    return in_rows((data_for(game.name).button(_label(scene, game)) for game in games), 2)


def _label(scene: Scene, game: AnyListedGame) -> str:
    return f"{game.emoji} {scene._.plain(game.title)}"


def no_game(scene: Scene) -> Refusal:
    return Refusal(scene._("No game is going on here. Shall we start one?"), game_buttons(scene))


@routes.command("start", button=Start)
async def start(scene: Scene, payload: str) -> None:
    prefix, _, rest = payload.partition("_")
    if follow := INSTALLED.links.get(prefix):
        await follow(scene, rest)
    elif rest:
        raise Refusal(scene._("That link doesn’t lead anywhere."), game_buttons(scene))
    elif prefix == _INVITED and not scene.private and _has_just_joined(scene):
        # The invitation link adds the bot and sends this too: one greeting serves both.
        scene.send(Message(scene.place, *greeting(scene), slot="welcome", mode="edit"))
    else:
        scene.menu(*greeting(scene))


@routes.note(ANNOUNCED)
async def greet_group(scene: Scene, _note: Announced) -> None:
    scene.send(Message(scene.place, *greeting(scene), slot="welcome", mode="post"))
    _cancel_greeting(scene)


@routes.note(JOINED)
async def plan_greeting(scene: Scene, note: Joined) -> None:
    """A group that becomes a supergroup reports a join too, and may say why only afterwards."""
    if scene.chat.kind == "group" and note.was == "gone" and not _has_just_joined(scene):
        scene.change_chat()  # Saves the language of whoever added the bot.
        scene.schedule(_GREETING, scene.now + _GREETING_WAIT, ANNOUNCED)


@routes.note(MIGRATED)
async def skip_greeting(scene: Scene, _note: Migrated) -> None:
    _cancel_greeting(scene)


def _has_just_joined(scene: Scene) -> bool:
    return timers.due_time(scene.db, scene.place.chat, _GREETING) is not None


def _cancel_greeting(scene: Scene) -> None:
    """An idle timer takes the greeting's place, so that a join reported late plans no other."""
    scene.schedule(_GREETING, scene.now + _LATE_JOIN, _NO_GREETING)


def greeting(scene: Scene) -> tuple[Markup, tuple[tuple[Button, ...], ...]]:
    _, listed = scene._, INSTALLED.listed_games.values()
    offered = (game for game in listed if not (scene.private and game.needs_company))
    games = [NewGame(game.name).button(_label(scene, game)) for game in offered]
    daily = More("daily").button(_("📅 Today’s puzzles"), style="primary")
    link = scene.world.telegram.me.link(_INVITED, group=True)
    invitation = [Button(_("👥 Play in a group"), url=link)] if scene.private else []
    more = [ChooseLanguage().button(_("🌐 Language")), More().button(_("☰ More"))]
    about = (joined(" ", [game.emoji, f"/{game.name} —", _(game.summary)]) for game in listed)
    text = paragraphs(_("🌙 Welcome to <b>Wordnight</b>! What shall we play?"), lines(*about))
    return text, keyboard([*in_rows(games, 2), [daily], invitation, more])


@routes.command("help", button=Help)
async def explain(scene: Scene, topic: str) -> None:
    _ = scene._
    listed = INSTALLED.listed_games
    wanted = option_name(topic.lstrip("/"), scene.chat.language)
    for game in listed.values():
        if wanted == game.name or topic.lower() == _.plain(game.title).lower():
            buttons = [
                Help().button(_("« All help")),
                NewGame(game.name).button(_("▶️ Play"), style="primary"),
            ]
            heading = joined(" ", [game.emoji, bold(_(game.title))])
            scene.menu(paragraphs(heading, game.help(_)), [buttons])
            return
    pages = []
    for (label, topics), show in INSTALLED.help_pages:
        if wanted in topics:
            show(scene)
            return
        if label:
            pages.append(Help(topics[0]).button(_(label)))
    unknown = wanted and wanted not in INSTALLED.commands
    scene.menu(
        paragraphs(
            _("I have no help on “{topic}”, but here is all I can do.", topic=topic[:30])
            if unknown
            else None,
            lines(*(joined(" — ", [f"/{name}", _(line)]) for name, line in summaries().items())),
            _("Tap a game for its rules and options."),
        ),
        [*game_buttons(scene, Help), pages[:2], [More().button(_("☰ More"))]],
    )


@routes.button(More)
async def more(scene: Scene, pressed: More) -> None:
    _ = scene._
    offered = {name: INSTALLED.commands[name] for name in ("daily", *_MORE)}
    if (command := offered.get(pressed.text)) and command.is_for(scene):
        await command.handler(scene, "")
        return
    entries = (
        More(name).button(_(label)) for name, label in _MORE.items() if offered[name].is_for(scene)
    )
    scene.menu(
        _("☰ What would you like to see?"),
        [*in_rows(entries, 2), [Start().button(_("« Games")), Help().button(_("❓ Help"))]],
    )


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
