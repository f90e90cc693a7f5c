"""The page of /help about packs."""

from markupsafe import Markup

from bot.chat.buttons import Help
from bot.chat.options import BUILT_IN
from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.locales.speaker import N_, Speaker, paragraphs
from bot.messages import Button
from bot.packs.buttons import ListPacks

routes = Routes()


def how_to_make(_: Speaker) -> Markup:
    return _(
        "To make a pack, send its name and your words in one message, with notes if you like:\n"
        "<pre>/pack kitchen\nfork; it has four points\nspoon\nkettle</pre>\n"
        "Or reply to a list or a text file with <code>/pack kitchen</code>."
    )


@routes.start_row
def invite(scene: Scene) -> list[Button]:
    return [Help("packs").button(scene._("📦 Your own words"))]


@routes.help_page(N_("📦 Packs"), "packs", "pack", *BUILT_IN)
def explain(scene: Scene) -> None:
    _ = scene._
    scene.menu(
        paragraphs(
            _(
                "📦 <b>Packs</b> choose a game’s words. These are mine:\n"
                "/chain cities · /chain countries\n/wordle animals · /snake food"
            ),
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
        [[ListPacks().button(_("📦 Packs")), Help().button(_("« All help"))]],
    )
