"""/packs: lists, shows, exports and deletes."""

import math
from dataclasses import dataclass

from bot.chat.buttons import Help
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import NoteType, Place
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import Attachment, Button, in_rows
from bot.packs import access, card, help
from bot.packs.buttons import DeletePack, ExportPack, ListPacks, OpenPack, ShowEntries
from bot.packs.names import tidy_name
from bot.store import packs
from bot.store.packs import EVERY_CHAT, Summary

routes = Routes()

_MOST_LINES = 30
_PAGE_CHARACTERS = 1900
"""Fits a message even if each is an emoji, which Telegram counts twice."""


@dataclass(frozen=True, kw_only=True)
class Withdrawn:
    pack: int


WITHDRAWN = NoteType("pack_withdrawn", Withdrawn)


@routes.command("packs", N_("Play with your own words"), button=ListPacks)
async def list_packs(scene: Scene, text: str) -> None:
    _ = scene._
    if access.names_a_chat(text):
        chat = await access.require_administered(scene, text)
        found = packs.of_chat(scene.db, chat.id)
        heading = _("<b>Packs in {chat}</b>", chat=chat.title)
    else:
        found = packs.usable(scene.db, scene.place.chat)
        heading = _("<b>This chat’s packs</b>")
    if named := found.get(tidy_name(text)):
        card.show(scene, named)
        return
    listed = lines(*(card.title(_, pack) for pack in found.values()))
    opening = (OpenPack(pack.id).button(f"📦 {pack.name}") for pack in found.values())
    scene.menu(
        paragraphs(
            lines(heading, listed or _("None yet.")), None if found else help.how_to_make(_)
        ),
        [*in_rows(opening, 2), [Help("packs").button(_("❓ How packs work"))]],
    )


@routes.button(OpenPack)
async def open_pack(scene: Scene, pressed: OpenPack) -> None:
    card.show(scene, await access.pressed_pack(scene, pressed.pack))


@routes.button(ShowEntries)
async def show_entries(scene: Scene, pressed: ShowEntries) -> None:
    pack = await _readable_pack(scene, pressed.pack)
    rows = [" — ".join(filter(None, entry)) for entry in packs.entries(scene.db, pack)]
    size = min(_MOST_LINES, _PAGE_CHARACTERS // (1 + max(map(len, rows), default=0)))
    pages = max(1, math.ceil(len(rows) / size))
    page = pressed.page % pages
    turning = [
        ShowEntries(pack.id, page - 1).button("◀️"),
        ShowEntries(pack.id, page + 1).button("▶️"),
    ]
    scene.menu(
        paragraphs(
            joined(" · ", [card.title(scene._, pack), f"{page + 1}/{pages}" * (pages > 1)]),
            lines(*rows[page * size : (page + 1) * size]),
        ),
        [turning if pages > 1 else [], [back_to_pack(pack)]],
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
    scene.say(lines(card.title(scene._, pack), how), attachment=table)


@routes.button(DeletePack)
async def delete(scene: Scene, pressed: DeletePack) -> None:
    _ = scene._
    await scene.require_admin()
    pack = await access.pressed_pack(scene, pressed.pack)
    if pack.chat == EVERY_CHAT:
        raise Refusal(_("That button is out of date."))
    if not pressed.confirmed:
        yes, no = DeletePack(pack.id, confirmed=1), OpenPack(pack.id)
        scene.menu(
            lines(card.title(_, pack), _("Delete this pack? Games that have begun will go on.")),
            [[yes.button(_("🗑 Yes, delete it")), no.button(_("Keep it"))]],
        )
        return
    if access.is_here(scene, pack):
        scene.write(packs.delete(pack.id))
    else:
        scene.tell(Place(pack.chat), WITHDRAWN, pack=pack.id)
    scene.menu(_("🗑 “{name}” is deleted.", name=pack.name), [[card.back_to_list(scene, pack)]])


@routes.note(WITHDRAWN)
async def delete_as_asked(scene: Scene, withdrawn: Withdrawn) -> None:
    scene.write(packs.delete(withdrawn.pack))


def back_to_pack(pack: Summary) -> Button:
    return OpenPack(pack.id).button(f"« {pack.name}")


async def _readable_pack(scene: Scene, pack_id: int) -> Summary:
    await scene.require_admin()
    pack = await access.pressed_pack(scene, pack_id)
    if not access.may_list(scene, pack):
        raise Refusal(scene._("🤫 Its list stays secret."))
    return pack
