"""The ways from /start and /help to the daily puzzles."""

from markupsafe import Markup

from bot.chat.buttons import Help
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Scene
from bot.daily.buttons import PlayDaily, Subscribe
from bot.daily.puzzles import daily_games
from bot.locales.speaker import N_, paragraphs
from bot.messages import Button

routes = Routes()


@routes.start_row
def invite(scene: Scene) -> list[Button]:
    _ = scene._
    return [PlayDaily().button(_("📅 Puzzle of the day")), Subscribe().button(_("🔔 Subscribe"))]


@routes.help_page(N_("📅 Daily puzzles"), "daily", "subscribe", "subscriptions", "unsubscribe")
def explain(scene: Scene) -> None:
    _ = scene._
    puzzles = [
        PlayDaily(game.name).button(f"{game.emoji} {_.plain(game.title)}")
        for game in daily_games(INSTALLED).values()
    ]
    scene.menu(
        paragraphs(
            _(
                "📅 <b>Daily puzzles</b>\n"
                "Everyone gets the same puzzle, and one go at it. Solve it day after day to build "
                "a streak. In a group, /daily shows how the others did."
            ),
            _("Missed one? Try /daily yesterday or /daily archive."),
            _(
                "To get one every day, here or in your channel:\n{here}\n{channel}",
                here=Markup("<code>/subscribe wordle 09:00 Berlin</code>"),
                channel=Markup("<code>/subscribe @yourchannel snake 6pm UTC+3 de</code>"),
            ),
            _("For a channel, add me there as an admin and send me the command in private."),
            _("In /subscriptions you can choose the words and days, and see how many play."),
        ),
        [puzzles, [Subscribe().button(_("🔔 Subscribe")), Help().button(_("« All help"))]],
    )
