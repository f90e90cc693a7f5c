"""The privacy screen: what is stored, a copy of it, and its erasure."""

import asyncio
import logging
from dataclasses import dataclass

from bot.chat.buttons import ButtonData, CommandButton, back_to_menu
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import NoteType
from bot.locales.speaker import lines, paragraphs
from bot.messages import Attachment, Button
from bot.store import backup, games, personal

log = logging.getLogger(__name__)
routes = Routes()


class ShowPrivacy(CommandButton, prefix="privacy"):
    pass


class Erase(ButtonData, prefix="erase"):
    answer: str
    """Yes or no. Anything else asks the question."""


@dataclass(frozen=True, kw_only=True)
class Forget:
    game: int
    user: int
    is_setter: bool


FORGET = NoteType("forget_player", Forget)
_DATA = "data"


@routes.link("privacy")
@routes.command("privacy", button=ShowPrivacy)
async def explain(scene: Scene, text: str) -> None:
    _ = scene._
    if text == _DATA and scene.private:
        await send_data(scene, "")
        return
    stored = _(
        "🔒 <b>What I store</b>\n"
        "• Your Telegram id and first name\n"
        "• Your results and crowns, and the groups you have played in\n"
        "• Your moves, until a week after the game ends\n"
        "• Words you taught me, and challenges you set\n"
        "• Packs you made, and files you sent for them\n"
        "• Game nights you asked to be reminded of\n"
        "• Each chat’s settings and subscriptions"
    )
    stored = lines(stored, _("• Which words of packs you knew in a quiz"))
    shown = _(
        "I keep no other messages. The global leaderboard shows your name only if you "
        "ask it to. A group you play in sees your daily results, without spoilers."
    )
    erased = lines(
        _(
            "In a private chat, /mydata sends you your data, and /deleteme erases it. Only "
            "nameless marks stay, so that nobody gets a second go at a puzzle."
        ),
        _("My daily backups last {days} days.", days=backup.KEPT)
        if scene.world.settings.backup_folder
        else _("I make no daily backups."),
    )
    if scene.private:
        buttons = [
            ShowPrivacy(_DATA).button(_("📦 Send me my data")),
            Erase("ask").button(_("🗑 Erase my data"), style="danger"),
        ]
    else:
        link = scene.world.telegram.me.link("privacy")
        buttons = [Button(_("🔒 Get or erase my data"), url=link)]
    buttons.append(back_to_menu(_))
    scene.menu(paragraphs(stored, shown, erased), [[button] for button in buttons])


@routes.command("mydata", kinds=("private",))
async def send_data(scene: Scene, _text: str) -> None:
    scene.charge_heavy_work()
    stored = await personal.export(scene.db, scene.user.id)
    scene.say(
        scene._("📦 Here is what I store about you. Times are seconds since 1970, in UTC."),
        attachment=Attachment("json_file", stored, "wordnight-data.json"),
    )


@routes.command("deleteme", kinds=("private",))
async def ask_first(scene: Scene, _text: str) -> None:
    _ = scene._
    scene.menu(
        _(
            "🗑 Erase your results, streaks, games, challenges, packs, reminders and the words "
            "you taught me here? This can’t be undone. Words you taught a group stay, without "
            "your name."
        ),
        [
            [Erase("yes").button(_("🗑 Yes, erase it all"), style="danger")],
            [Erase("no").button(_("Keep it"))],
        ],
    )


@routes.button(Erase)
async def answer(scene: Scene, pressed: Erase) -> None:
    _ = scene._
    if not scene.private:
        raise Refusal(_("That button is out of date."))
    if pressed.answer == "yes":
        await _erase(scene)
        scene.menu(_("It’s all erased. You’re welcome back any time: /start"))
    elif pressed.answer == "no":
        scene.menu(_("All right, everything stays."), [[ShowPrivacy().button(_("« Back"))]])
    else:
        await ask_first(scene, "")


async def _erase(scene: Scene) -> None:
    db, user, backups = scene.db, scene.user.id, scene.world.settings.backup_folder
    scene.charge_heavy_work()
    for game_id, place, is_setter in await personal.games_naming(db, user):
        scene.tell(place, FORGET, game=game_id, user=user, is_setter=is_setter)
    scene.write(personal.note_erasure(db, user, scene.now), *personal.erase(db, user))
    try:
        await asyncio.to_thread(personal.list_erasure, db, backups, user, scene.now)
    except OSError as error:
        log.warning("An erasure is noted only in the database: %s", error)


@routes.note(FORGET)
async def forget(scene: Scene, note: Forget) -> None:
    """Takes an erased person's name out of one of this chat's games."""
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
        if note.is_setter and record is named:
            record.seating.caption = scene._.plain("Challenge")
        scene.write(*personal.unname(scene.db, record, note.user))
