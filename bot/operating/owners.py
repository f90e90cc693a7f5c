"""/status, /ban and /unban. To anyone but an owner, these commands do not exist."""

import logging
import re
from datetime import timedelta

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.core.health import Part
from bot.events import Said
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.store import bans
from bot.store.upkeep import take_census

log = logging.getLogger(__name__)
routes = Routes()

BANS_SHOWN = 50
_STUCK: dict[Part, str] = {
    "receiving": N_("🔴 No updates are reaching me."),
    "handling": N_("🔴 One chat has waited minutes for its answer."),
    "disk": N_("🔴 I can’t write to the database."),
    "sending": N_("🔴 My messages aren’t getting through."),
}


@routes.command("status", N_("How the bot is doing"), kinds=("private",), owners_only=True)
async def status(scene: Scene, text: str) -> None:
    _ = scene._
    census = await take_census(scene.db)
    pulse = scene.world.pulse()
    uptime = timedelta(seconds=int(pulse.uptime))
    scene.say(
        paragraphs(
            lines(*(_(_STUCK[part]) for part in pulse.stuck)) or _("🟢 All is well."),
            lines(
                _(
                    "<b>Running for</b> {days} d {hours} h {minutes} min",
                    days=uptime.days,
                    hours=uptime.seconds // 3600,
                    minutes=uptime.seconds // 60 % 60,
                ),
                _("Updates received: {n}", n=pulse.updates),
                _("Messages sent: {n}", n=pulse.sent),
                _("Flood waits: {n}", n=pulse.flood_waits),
                _("Errors: {n}", n=pulse.set_aside),
            ),
            lines(
                _("<b>Now</b>"),
                _("Games in progress: {n}", n=sum(census.live_games.values())),
                _("Messages waiting: {n}", n=pulse.outbox),
                _("Longest wait: {n} s", n=round(pulse.outbox_age)) if pulse.outbox else None,
            ),
            lines(
                _("<b>All time</b>"),
                _("Chats: {n}", n=census.chats),
                _("Games: {n}", n=census.games),
                _("Words learned: {n}", n=census.learned_words),
                _("Database: {size} MB", size=round(census.size / 1e6, 1)),
            ),
        )
    )


@routes.command("ban", N_("Ignore a person or a group"), owners_only=True)
async def ban(scene: Scene, text: str) -> None:
    _ = scene._
    who = _meant(scene, text)
    if not who:
        raise Refusal(
            _("Reply to someone’s message with /ban, or give a numeric id: <code>/ban 12345</code>")
        )
    if who in scene.world.owners or who == scene.world.telegram.me.id:
        raise Refusal(_("I can’t ban an owner or myself."))
    scene.write(bans.ban(who, scene.now))
    log.info("Owner %d bans %d.", scene.user.id, who)
    scene.say(_("🚫 I now ignore {id} everywhere. To undo: <code>/unban {id}</code>", id=who))


@routes.command("unban", N_("Lift a ban, or list them"), owners_only=True)
async def unban(scene: Scene, text: str) -> None:
    _ = scene._
    who = _meant(scene, text)
    if not who:
        raise Refusal(await _ban_list(scene))
    if not bans.is_banned(scene.db, who):
        raise Refusal(_("{id} isn’t banned.", id=who))
    scene.write(bans.lift(who))
    log.info("Owner %d lifts the ban on %d.", scene.user.id, who)
    scene.say(_("✅ {id} can play again.", id=who))


async def _ban_list(scene: Scene) -> str:
    _ = scene._
    usage = _("Reply to someone’s message with /unban, or give their numeric id.")
    if not scene.private:
        return usage
    banned = await bans.newest_first(scene.db)
    if not banned:
        return _("Nobody is banned.")
    ids = joined(", ", map(str, banned[:BANS_SHOWN]))
    return paragraphs(lines(_("Banned, newest first ({n} in all):", n=len(banned)), ids), usage)


def _meant(scene: Scene, text: str) -> int:
    """The id that is typed or, with none, the author of the message replied to; else 0."""
    if text:
        typed = re.fullmatch(r"([-−–]?)([0-9]{1,18})[.,]?", text)
        return int(typed[2]) * (-1 if typed[1] else 1) if typed else 0
    quoted = scene.event.quoted if isinstance(scene.event, Said) else None
    return quoted.author if quoted else 0
