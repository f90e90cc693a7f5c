"""/packs: the list of packs, a pack's card and its words, and who may do what with one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from bot.chat import buttons
from bot.chat.buttons import ButtonData, CommandButton, Help, NewGame, Pages, whole_number
from bot.chat.options import BUILT_IN, PACK_MARK, packs_of
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.world import Unanswered
from bot.events import NoteType, Place
from bot.locales.speaker import Speaker, bold, joined, lines, option_word, paragraphs
from bot.messages import Attachment, Button, Keyboard, in_rows
from bot.packs.reading import MOST_PACKS, tidy_name
from bot.store import packs
from bot.store.packs import EVERY_CHAT, Summary
from wordlists.languages import LANGUAGES

routes = Routes()

_GAMES, _GAMES_WITH_NOTES = ("wordle", "snake", "chain"), ("quiz", "wordle", "snake")
_MOST_BUTTONS = 10
_PACKS_A_PAGE = 6
_MOST_LINES = 30
_PAGE_CHARACTERS = 1900
"""Fits a message even if each is an emoji, which Telegram counts twice."""


class ListPacks(CommandButton, prefix="packs"):
    pass


class TurnPacks(ButtonData, prefix="packpage"):
    page: int
    chat: str


class _OfPack(ButtonData):
    pack: int
    """Its id, which is no secret: every handler checks who presses."""


class OpenPack(_OfPack, prefix="pack"):
    pass


class ExportPack(_OfPack, prefix="packcsv"):
    pass


class SharePack(_OfPack, prefix="packshare"):
    pass


class AddWords(_OfPack, prefix="packadd"):
    pass


class ShowEntries(_OfPack, prefix="packwords"):
    page: int = 0


class ChooseRemoval(_OfPack, prefix="packless"):
    page: int = 0


class DeletePack(_OfPack, prefix="packdel"):
    confirmed: int = 0


@dataclass(frozen=True, kw_only=True)
class Saved:
    """A pack has no id for its buttons until it is stored, so a note shows its card."""

    name: str
    news: str
    details: str = ""
    """Both are HTML."""
    offers: Sequence[Sequence[str]] = ()
    """The label and data of each button that corrects the change."""


@dataclass(frozen=True, kw_only=True)
class Withdrawn:
    pack: int


SAVED = NoteType("pack_saved", Saved)
WITHDRAWN = NoteType("pack_withdrawn", Withdrawn)


class OtherChat(NamedTuple):
    id: int
    title: str
    is_channel: bool


@routes.command("packs", button=ListPacks)
async def list_packs(scene: Scene, text: str) -> None:
    await _show_list(scene, text, 0)


async def _show_list(scene: Scene, text: str, page: int) -> None:
    _ = scene._
    if names_a_chat(text):
        chat = await require_administered(scene, text)
        found = packs.of_chat(scene.db, chat.id)
        heading = _("<b>Packs in {chat}</b>", chat=chat.title)
    else:
        found = packs.usable(scene.db, scene.place.chat)
        heading, chat = _("<b>This chat’s packs</b>"), None
    if named := found.get(tidy_name(text)):
        show_card(scene, named)
        return
    pages = Pages(len(found), _PACKS_A_PAGE, page)
    shown = list(found.values())[pages.shown]
    listed = lines(*(title(_, pack) for pack in shown))
    scene.menu(
        paragraphs(lines(heading, listed or _("None yet.")), how_to_make(_)),
        [
            *in_rows((OpenPack(pack.id).button(f"📦 {pack.name}") for pack in shown), 2),
            pages.buttons(lambda number: TurnPacks(number, str(chat.id) if chat else "")),
            [Help("packs").button(_("❓ How packs work"))],
            [buttons.back_to_menu(_)],
        ],
    )


@routes.button(TurnPacks)
async def turn_page(scene: Scene, pressed: TurnPacks) -> None:
    await _show_list(scene, pressed.chat, pressed.page)


@routes.button(OpenPack)
async def open_pack(scene: Scene, pressed: OpenPack) -> None:
    show_card(scene, await _pressed_pack(scene, pressed.pack))


@routes.note(SAVED)
async def show_as_saved(scene: Scene, saved: Saved) -> None:
    if pack := packs.of_chat(scene.db, scene.place.chat).get(saved.name):
        offers = [Button(label, data) for label, data in saved.offers]
        show_card(scene, pack, Markup(saved.news), Markup(saved.details), offers)


def show_card(
    scene: Scene, pack: Summary, news: str = "", details: str = "", offers: Sequence[Button] = ()
) -> None:
    """What a pack is and how to play it. Of its own, it shows no entry."""
    _, is_open = scene._, may_list(scene, pack)
    how = lines(_("Tap a game, or type:"), example(scene, "/wordle", pack.name))
    scene.menu(
        paragraphs(
            lines(news, title(_, pack)),
            details,
            how if is_here(scene, pack) else None,
            None if is_open else _("🤫 Its list stays secret."),
        ),
        [*([offer] for offer in offers), *_card_buttons(scene, pack, _MOST_BUTTONS - len(offers))],
    )


def _card_buttons(scene: Scene, pack: Summary, room: int) -> Keyboard:
    """Where there is no `room` for all, the rarest wait for the next time that it is opened."""
    _, option, here = scene._, f"{PACK_MARK}{pack.id}", is_here(scene, pack)
    has_notes = here and any(note for _word, note in packs.entries(scene.db, pack))
    games = [
        NewGame(game.name, option).button(f"{game.emoji} {_.plain(game.title)}", style="primary")
        for game in map(INSTALLED.listed_games.get, _GAMES_WITH_NOTES if has_notes else _GAMES)
        if game and here
    ]
    prints = here and not pack.secret
    sheet = NewGame("snake", f"{option} pdf").button(_("🖨 PDF"))
    clues = NewGame("snake", f"{option} clues").button(_("🖨 PDF with clues"))
    add = AddWords(pack.id).button(_("➕ Add words"))
    delete = DeletePack(pack.id).button(_("🗑 Delete"), style="danger")
    wanted = {
        sheet: prints,
        clues: prints and has_notes,
        ShowEntries(pack.id).button(_("👀 Show")): may_list(scene, pack),
        add: may_edit(scene, pack),
        SharePack(pack.id).button(_("📨 Share")): may_edit(scene, pack),
        delete: pack.chat != EVERY_CHAT,
    }
    shown = [button for button, is_wanted in wanted.items() if is_wanted]
    for rare in (add, clues, sheet):
        if rare in shown and len(games) + len(shown) >= room:
            shown.remove(rare)
    return [*in_rows(games, 2), *in_rows(shown, 2), [_back_to_list(scene, pack)]]


@routes.button(ShowEntries)
async def show_entries(scene: Scene, pressed: ShowEntries) -> None:
    _, pack = scene._, await _readable_pack(scene, pressed.pack)
    rows = [entry_line(*entry) for entry in packs.entries(scene.db, pack)]
    size = min(_MOST_LINES, _PAGE_CHARACTERS // (1 + max(map(len, rows), default=0)))
    pages = Pages(len(rows), size, pressed.page)
    add = AddWords(pack.id).button(_("➕ Add words"))
    remove = ChooseRemoval(pack.id).button(_("➖ Remove a word"))
    scene.menu(
        paragraphs(title(_, pack), lines(*rows[pages.shown])),
        [
            pages.buttons(lambda number: ShowEntries(pack.id, number)),
            *([[add], [remove]] if may_edit(scene, pack) else []),
            [ExportPack(pack.id).button(_("📄 Export")), back_to_pack(pack)],
        ],
    )


@routes.button(ExportPack)
async def export(scene: Scene, pressed: ExportPack) -> None:
    pack = await _readable_pack(scene, pressed.pack)
    scene.charge_heavy_work()
    table = Attachment("pack_table", {"entries": packs.entries(scene.db, pack)}, f"{pack.name}.csv")
    command = f"/pack {pack.name} {pack.language}"
    how = scene._(
        "To change the pack, edit this file and send it with the caption <code>{command}</code>",
        command=command,
    )
    scene.say(lines(title(scene._, pack), how), attachment=table)


@routes.button(DeletePack)
async def delete(scene: Scene, pressed: DeletePack) -> None:
    _ = scene._
    await scene.require_admin()
    pack = await _pressed_pack(scene, pressed.pack)
    if pack.chat == EVERY_CHAT:
        raise Refusal(_("That button is out of date."))
    if not pressed.confirmed:
        yes = DeletePack(pack.id, confirmed=1).button(_("🗑 Yes, delete it"), style="danger")
        scene.menu(
            lines(title(_, pack), _("Delete this pack? Games that have begun will go on.")),
            [[yes, OpenPack(pack.id).button(_("Keep it"))]],
        )
        return
    if is_here(scene, pack):
        scene.write(packs.delete(pack.id))
    else:
        scene.tell(Place(pack.chat), WITHDRAWN, pack=pack.id)
    scene.menu(_("🗑 “{name}” is deleted.", name=pack.name), [[_back_to_list(scene, pack)]])


@routes.note(WITHDRAWN)
async def delete_as_asked(scene: Scene, withdrawn: Withdrawn) -> None:
    scene.write(packs.delete(withdrawn.pack))


@routes.help_page("", "packs", "pack", *BUILT_IN)
def explain(scene: Scene) -> None:
    _ = scene._
    built_in = _(
        "📦 <b>Packs</b> choose a game’s words. These are mine:\n"
        "/chain cities · /chain countries\n/wordle animals · /snake food"
    )
    scene.menu(
        paragraphs(
            built_in if packs_of(scene.chat.language) else None,
            how_to_make(_),
            _(
                "A note shows when its word is revealed, and /hint sells it earlier. "
                "Packs earn no global points."
            ),
            _(
                "To keep the list secret, make the pack in private and share it from /packs. "
                "In a group, only admins manage packs."
            ),
        ),
        [[ListPacks().button(_("« All packs"))]],
    )


def how_to_make(_: Speaker) -> Markup:
    return _(
        "To make a pack, send its name and your words in one message, with notes if you like:\n"
        "<pre>/pack kitchen\nfork; it has four points\nspoon\nkettle</pre>\n"
        "Or reply to a list or a text file with <code>/pack kitchen</code>."
    )


def title(_: Speaker, pack: Summary) -> Markup:
    size = _.plural("{n} entry", "{n} entries", pack.size)
    language = LANGUAGES[pack.language].name if pack.language in LANGUAGES else pack.language
    return joined(" · ", ["📦 " + bold(pack.name), language, size])


def entry_line(word: str, note: str) -> str:
    return f"{word} — {note}" if note else word


def example(scene: Scene, command: str, name: str) -> Markup:
    option = option_word(scene.chat.language, "pack")
    return Markup("<code>{} {}={}</code>").format(command, option, name)


def back_to_pack(pack: Summary) -> Button:
    return OpenPack(pack.id).button(f"« {pack.name}")


def _back_to_list(scene: Scene, pack: Summary) -> Button:
    return ListPacks("" if is_here(scene, pack) else str(pack.chat)).button(scene._("« All packs"))


# Who may do what.


def is_here(scene: Scene, pack: Summary) -> bool:
    return pack.chat in (scene.place.chat, EVERY_CHAT)


def may_list(scene: Scene, pack: Summary) -> bool:
    """A pack was given to a group to keep its list from the members, so it is not shown there."""
    return not pack.secret and (scene.private or not pack.source)


def may_edit(scene: Scene, pack: Summary) -> bool:
    """Only an original is changed or shared, and only in its own chat."""
    return not pack.source and pack.chat == scene.place.chat


async def editable_pack(scene: Scene, pack_id: int) -> Summary:
    await scene.require_admin()
    if not may_edit(scene, pack := await _pressed_pack(scene, pack_id)):
        raise Refusal(scene._("That button is out of date."))
    return pack


async def _readable_pack(scene: Scene, pack_id: int) -> Summary:
    await scene.require_admin()
    if not may_list(scene, pack := await _pressed_pack(scene, pack_id)):
        raise Refusal(scene._("🤫 Its list stays secret."))
    return pack


async def _pressed_pack(scene: Scene, pack_id: int) -> Summary:
    """One of this chat's or, in private, of a chat that the user administers."""
    pack = packs.with_id(scene.db, pack_id)
    if pack and is_here(scene, pack):
        return pack
    if pack and scene.private and await administered(scene, str(pack.chat)):
        return pack
    raise Refusal(scene._("That pack is gone."))


def require_room(scene: Scene, chat: int, name: str) -> None:
    own = packs.of_chat(scene.db, chat)
    if name not in own and len(own) >= MOST_PACKS:
        _ = scene._
        raise Refusal(
            _("A chat can have {most} packs. Delete one first.", most=MOST_PACKS),
            [[ListPacks("" if chat == scene.place.chat else str(chat)).button(_("📦 Packs"))]],
        )


def names_a_chat(word: str) -> bool:
    return word.startswith("@") or (whole_number(word) or 0) < 0


async def administered(scene: Scene, name: str) -> OtherChat | None:
    """The group or channel of this @name or id, if the user is among its admins."""
    if names_a_chat(name):
        with suppress(Unanswered):
            found = await scene.world.telegram.find_chat(whole_number(name) or name)
            if found["id"] < 0 and await scene.administers(found["id"], scene.user.id):
                return OtherChat(found["id"], found.get("title", ""), found["type"] == "channel")
    return None


async def require_administered(scene: Scene, name: str, advice: str = "") -> OtherChat:
    _ = scene._
    if not scene.private:
        raise Refusal(_("To set up another chat, name it in a private chat with me."))
    if chat := await administered(scene, name):
        return chat
    reason = _("Only an admin of {chat} can do that, and I must be one too.", chat=name[:40])
    raise Refusal(paragraphs(reason, advice))
