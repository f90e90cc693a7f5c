"""A pack's own message: what it is, how to play it, and its buttons. It shows no entry."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.chat.buttons import NewGame
from bot.chat.options import PACK_MARK
from bot.chat.routes import INSTALLED
from bot.chat.scene import Scene
from bot.events import NoteType
from bot.locales.option_words import option_word
from bot.locales.speaker import Speaker, bold, joined, lines, paragraphs
from bot.messages import Button, Keyboard, in_rows
from bot.packs import access
from bot.packs.buttons import DeletePack, ExportPack, ListPacks, SharePack, ShowEntries
from bot.store import packs
from bot.store.packs import EVERY_CHAT, Summary
from wordlists.languages import LANGUAGES

_GAMES = ("wordle", "snake", "chain")


@dataclass(frozen=True, kw_only=True)
class Saved:
    """A new pack has no id for its buttons until it is stored, so a note shows its card."""

    name: str
    news: str
    details: str = ""
    """Both are HTML."""


SAVED = NoteType("pack_saved", Saved)


def show(scene: Scene, pack: Summary, news: Markup | None = None, details: str = "") -> None:
    _ = scene._
    how = lines(_("Tap a game, or type:"), example(scene, "/wordle", pack.name))
    scene.menu(
        paragraphs(
            lines(news, title(_, pack)),
            details,
            how if access.is_here(scene, pack) else None,
            _("🤫 Its list stays secret.") if not access.may_list(scene, pack) else None,
        ),
        [*_ways_to_play(scene, pack), *in_rows(_ways_to_manage(scene, pack), 2)],
    )


def title(_: Speaker, pack: Summary) -> Markup:
    size = _.plural("{n} entry", "{n} entries", pack.size)
    return joined(" · ", ["📦 " + bold(pack.name), LANGUAGES[pack.language].name, size])


def example(scene: Scene, command: str, name: str) -> Markup:
    option = option_word(scene.chat.language, "pack")
    return Markup("<code>{} {}={}</code>").format(command, option, name)


def _ways_to_play(scene: Scene, pack: Summary) -> Keyboard:
    if not access.is_here(scene, pack):
        return []
    _, option = scene._, f"{PACK_MARK}{pack.id}"
    games = [
        NewGame(game.name, option).button(f"{game.emoji} {_.plain(game.title)}")
        for game in map(INSTALLED.listed_games.__getitem__, _GAMES)
    ]
    sheets = []
    if access.may_list(scene, pack):
        sheets.append(NewGame("snake", f"{option} pdf").button(_("🖨 PDF")))
        if any(note for _entry, note in packs.entries(scene.db, pack)):
            sheets.append(NewGame("snake", f"{option} clues").button(_("🖨 PDF with clues")))
    return [*in_rows(games, 2), sheets]


def _ways_to_manage(scene: Scene, pack: Summary) -> list[Button]:
    _, buttons = scene._, []
    if access.may_list(scene, pack):
        buttons.append(ShowEntries(pack.id).button(_("👀 Show")))
        buttons.append(ExportPack(pack.id).button(_("📄 Export")))
    if access.may_share(scene, pack):
        buttons.append(SharePack(pack.id).button(_("📨 Share")))
    if pack.chat != EVERY_CHAT:
        buttons.append(DeletePack(pack.id).button(_("🗑 Delete")))
    return [*buttons, back_to_list(scene, pack)]


def back_to_list(scene: Scene, pack: Summary) -> Button:
    chat = "" if access.is_here(scene, pack) else str(pack.chat)
    return ListPacks(chat).button(scene._("« All packs"))
