"""/privacy, /mydata and /deleteme."""

from dataclasses import dataclass

from bot.chat.buttons import ButtonData
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import NoteType
from bot.locales.speaker import N_, paragraphs
from bot.messages import Attachment
from bot.store import games, personal

routes = Routes()


@dataclass(frozen=True)
class Erase(ButtonData, prefix="erase"):
    answer: str


@dataclass(frozen=True, kw_only=True)
class Forget:
    game: int
    user: int
    is_setter: bool


FORGET = NoteType("forget_player", Forget)


@routes.command("privacy", N_("What I store about you"), in_menu=False)
async def explain(scene: Scene, _text: str) -> None:
    _ = scene._
    scene.say(
        paragraphs(
            _(
                "🔒 <b>What I store</b>\n"
                "• Your Telegram id and first name\n"
                "• Your results and crowns, and the groups you have played in\n"
                "• Your moves, until a week after the game ends\n"
                "• Words you taught me, and challenges you set\n"
                "• Packs you made, and files you sent for them\n"
                "• Game nights you asked to be reminded of\n"
                "• Each chat’s settings and subscriptions"
            ),
            _(
                "I keep no other messages. The global leaderboard shows your name only if you "
                "ask it to. A group you play in sees your daily results, without spoilers."
            ),
            _("In a private chat, /mydata sends you your data, and /deleteme erases it."),
            _(
                "After that, a mark without your name stops a second go at a daily puzzle, race "
                "or challenge that you have played. It lapses when that does."
            ),
        )
    )


@routes.command("mydata", N_("Get your data as a file"), kinds=("private",), in_menu=False)
async def send_data(scene: Scene, _text: str) -> None:
    scene.charge_heavy_work()
    stored = await personal.export(scene.db, scene.user.id)
    scene.say(
        scene._("📦 Here is what I store about you. Times are seconds since 1970, in UTC."),
        attachment=Attachment("json_file", stored, "wordnight-data.json"),
    )


@routes.command("deleteme", N_("Erase your data"), kinds=("private",), in_menu=False)
async def ask_first(scene: Scene, _text: str) -> None:
    _ = scene._
    scene.say(
        _(
            "🗑 Erase your results, streaks, games, challenges, packs and reminders? "
            "This can’t be undone. Words you taught me stay, without your name."
        ),
        [[Erase("yes").button(_("🗑 Yes, erase it all"))], [Erase("no").button(_("Keep it"))]],
    )


@routes.button(Erase)
async def erase(scene: Scene, pressed: Erase) -> None:
    _, user = scene._, scene.user.id
    if not scene.private:
        raise Refusal(_("That button is out of date."))
    if pressed.answer != "yes":
        scene.menu(_("All right, everything stays."))
        return
    scene.charge_heavy_work()
    for game_id, place, is_setter in await personal.games_naming(scene.db, user):
        scene.tell(place, FORGET, game=game_id, user=user, is_setter=is_setter)
    scene.write(*personal.erase(scene.db, user))
    scene.menu(_("It’s all erased. You’re welcome back any time: /start"))


@routes.note(FORGET)
async def forget(scene: Scene, note: Forget) -> None:
    """The moves stay on their board, which others share, but have no name and earn no result."""
    # An event that was queued ahead of this note, such as a vote, may have stored the id again.
    if await personal.has_rows_in(scene.db, note.user, scene.place.chat):
        scene.write(*personal.erase_rows(scene.db, note.user))
    named = games.find(scene.db, note.game)
    # A game night may have copied the name to a new round while this note was on its way.
    copies = [
        record
        for record in games.live(scene.db, scene.place)
        if record.id != note.game and note.user in record.seating.names
    ]
    for record in filter(None, [named, *copies]):
        record.seating.names.pop(note.user, None)
        record.seating.remarks.pop(note.user, None)
        record.seating.erased.add(note.user)
        if note.is_setter and record is named:
            record.seating.caption = scene._.plain("Challenge")
        scene.write(games.update(record))
