"""How the bot is doing, as /status tells an owner. It writes nothing, so a full disk is no bar."""

from datetime import timedelta

from markupsafe import Markup

from bot.chat.world import World
from bot.core.health import Part
from bot.locales.speaker import N_, Speaker, lines, paragraphs
from bot.store.backup import DailyBackups
from bot.store.upkeep import take_census

_STUCK: dict[Part, str] = {
    "receiving": N_("🔴 No updates are reaching me."),
    "handling": N_("🔴 One chat has waited minutes for its answer."),
    "disk": N_("🔴 Trouble with the disk: {cause}."),
    "sending": N_("🔴 My messages aren’t getting through."),
}


async def report(world: World, _: Speaker) -> Markup:
    census, pulse = await take_census(world.db), world.pulse()
    uptime = timedelta(seconds=int(pulse.uptime))
    faults = [_(_STUCK[part], cause=cause) for part, cause in pulse.stuck.items()]
    if pulse.backup_failed:
        faults.append(_("🟠 The last backup failed."))
    return paragraphs(
        lines(lines(*faults) or _("🟢 All is well."), _newest_backup(world, _)),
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


def _newest_backup(world: World, _: Speaker) -> Markup:
    if not (folder := world.settings.backup_folder):
        return _("💾 Daily backups are off.")
    now = world.clock.now()
    if not (newest := DailyBackups(folder, world.db.secret()).newest(now)):
        return _("💾 No backup yet.")
    hours, minutes = divmod(int(max(0, now - newest.made_at)) // 60, 60)
    return _("💾 Newest backup: {hours} h {minutes} min ago", hours=hours, minutes=minutes)
