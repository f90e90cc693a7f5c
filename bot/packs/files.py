"""A word file that is sent alone in private: an offer of a puzzle to print, or of a pack."""

from pathlib import PurePosixPath

from bot.chat import word_lists
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import Said
from bot.games.snake import printing
from bot.locales.option_words import option_word
from bot.packs import making
from bot.packs.buttons import UseFile
from bot.packs.names import LONGEST_NAME, free_name, tidy_name
from bot.store import packs

routes = Routes()

_TEXT_SUFFIXES = ("", ".txt", ".text", ".csv", ".tsv", ".tab", ".md", ".list", ".lst", ".dic")


@routes.file
async def offer(scene: Scene, _caption: str) -> None:
    _, said = scene._, scene.event
    if not isinstance(said, Said) or not said.quoted:
        return
    if PurePosixPath(said.quoted.file_name).suffix.lower() not in _TEXT_SUFFIXES:
        raise Refusal(_(word_lists.UNREADABLE))
    scene.write(*packs.keep_file(scene.user.id, said.message_id, said.quoted))
    scene.say(
        _("A list of words? What shall I make of it?"),
        [
            [UseFile(said.message_id, "pdf").button(_("🖨 A word search (PDF)"))],
            [UseFile(said.message_id, "pack").button(_("📦 A pack to play with"))],
        ],
    )


@routes.button(UseFile)
async def use(scene: Scene, pressed: UseFile) -> None:
    file = packs.kept_file(scene.db, scene.user.id, pressed.message)
    if not file or not scene.private:
        raise Refusal(scene._("That button is out of date."))
    if pressed.purpose == "pdf":
        await printing.print_list(scene, "", file)
        return
    name = tidy_name(tidy_name(PurePosixPath(file.file_name).stem)[:LONGEST_NAME])
    name = name or option_word(scene.chat.language, "words")
    await making.make(scene, free_name(name, packs.usable(scene.db, scene.place.chat)), None, file)
