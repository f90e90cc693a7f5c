"""The owners' screen, /status, and /ban and /unban. To anyone else, these do not exist."""

import asyncio
import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from markupsafe import Markup

from bot import events
from bot.chat.buttons import ButtonData, CommandButton, Pages, Start, back_to_menu
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.word_lists import cut
from bot.chat.world import Unanswered, World
from bot.core.health import Part
from bot.events import Note, NoteType, Place, Said
from bot.locales.speaker import N_, Speaker, bold, joined, lines, paragraphs
from bot.messages import Button, Keyboard, Style, in_rows
from bot.operating import owner_link
from bot.store import access, chats
from bot.store.backup import DailyBackups
from bot.store.upkeep import take_census

log = logging.getLogger(__name__)
routes = Routes()

PAGE = 8
LONGEST_NAME = 32


class Status(CommandButton, prefix="status"):
    pass


class ShowList(ButtonData, prefix="owned"):
    which: str
    page: int = 0


class Manage(ButtonData, prefix="manage"):
    """Does the action, if there is one, and shows the chat's card. The card leads `back`."""

    chat: int
    action: str
    back: str
    page: int = 0


@dataclass(frozen=True)
class Admitted:
    """An owner has allowed this chat."""


ADMITTED = NoteType("admitted", Admitted)
_LISTS = {
    "waiting": (N_("🙋 Asking to play"), N_("Nobody is waiting.")),
    "chats": (N_("👥 Groups and channels"), N_("I’m in no group or channel yet.")),
    "people": (N_("👑 Owners and guests"), ""),
    "bans": (N_("🚫 Bans"), N_("Nobody is banned.")),
}

_STUCK: dict[Part, str] = {
    "receiving": N_("🔴 No updates are reaching me."),
    "handling": N_("🔴 One chat has waited minutes for its answer."),
    "disk": N_("🔴 Trouble with the disk: {cause}."),
    "sending": N_("🔴 My messages aren’t getting through."),
}


@routes.command("status", button=Status, kinds=("private",), owners_only=True)
async def status(scene: Scene, text: str) -> None:
    _require_owner(scene)
    _ = scene._
    buttons = [
        ShowList(which).button(_(title), style="primary" if which == "waiting" else "")
        for which, (title, _empty) in _LISTS.items()
        if which != "waiting" or await _listed(scene.world, which)
    ]
    # The games are another feature, so their button is known here by its data alone.
    buttons.append(Button(_("🌍 Shared words"), "shared:"))
    scene.menu(await status_report(scene.world, _), in_rows([*buttons, back_to_menu(_)], 1))


@routes.link(owner_link.PREFIX)
async def become_owner(scene: Scene, rest: str) -> None:
    _ = scene._
    stamp = owner_link.usable_stamp(scene.world, f"{owner_link.PREFIX}_{rest}")
    if stamp and scene.private:
        # Committed at once, because another chat may be opening the same link at this instant.
        await scene.db.commit([access.use_link(stamp, scene.user.id)])
        log.info("User %d opened the link for an owner.", scene.user.id)
    if not (scene.private and scene.is_owner):
        raise Refusal(_(owner_link.SPENT))
    scene.say(
        _(
            "👑 You’re an owner of this bot. /status shows how I’m doing and where I am, and "
            "I’ll tell you here if anything goes wrong."
        ),
        [[Start().button(_("▶️ Play"), style="primary"), Status().button(_("📟 Status"))]],
    )


def _require_owner(scene: Scene) -> None:
    if not (scene.is_owner and scene.private):
        raise Refusal(scene._("That button is out of date."))


@routes.button(ShowList)
async def show_list(scene: Scene, pressed: ShowList) -> None:
    _require_owner(scene)
    _, which = scene._, pressed.which
    if which not in _LISTS:
        raise Refusal(_("That button is out of date."))
    title, empty = _LISTS[which]
    everyone = await _listed(scene.world, which)
    pages = Pages(len(everyone), PAGE, pressed.page)
    shown = everyone[pages.shown]
    found = await asyncio.gather(*(_look_up(scene.world, chat) for chat in shown))
    scene.menu(
        paragraphs(
            bold(_(title)),
            lines(*(_line(_, scene.world, each) for each in found)) if found else _(empty),
        ),
        [
            *([Manage(each.id, "", which, pressed.page).button(each.label)] for each in found),
            pages.buttons(lambda page: ShowList(which, page)),
            [Status().button(_("« Back"))],
        ],
    )


async def _listed(world: World, which: str) -> list[int]:
    match which:
        case "waiting":
            return [chat for chat in reversed(world.waiting) if _is_waiting(world, chat)]
        case "chats":
            return await access.groups_and_channels(world.db)
        case "people":
            return list(dict.fromkeys([*sorted(world.owners), *access.allowed_people(world.db)]))
        case _:
            return await access.newest_bans_first(world.db)


def _is_waiting(world: World, chat: int) -> bool:
    """Whether a private bot turns this chat away, for no other reason than that it is private."""
    db = world.db
    is_served = chat in world.owners or access.is_allowed(db, chat) or access.hosts_of(db, chat)
    is_shut_out = access.is_banned(db, chat) or (
        access.has_left(db, chat) and chat not in world.waiting
    )
    return world.settings.access == "invited" and not is_served and not is_shut_out


@dataclass(frozen=True)
class _Named:
    id: int
    name: str
    username: str
    is_channel: bool

    @property
    def label(self) -> str:
        return f"{'👤' if self.id > 0 else '📣' if self.is_channel else '👥'} {self.name}"


async def _look_up(world: World, chat: int) -> _Named:
    """Names are asked for and not stored, so they are never out of date or left behind."""
    db, found = world.db, {}
    # Telegram names no chat that the bot has left, and no person who never wrote to it.
    if chat in world.waiting or (
        not access.has_left(db, chat)
        and (chat < 0 or chats.find(db, chat) or access.is_allowed(db, chat))
    ):
        with suppress(Unanswered):
            found = await world.telegram.find_chat(chat)
    name = " ".join(str(found.get("title") or found.get("first_name") or chat).split())
    username = f"@{found['username']}" if "username" in found else ""
    return _Named(chat, cut(name, LONGEST_NAME), username, found.get("type") == "channel")


def _line(_: Speaker, world: World, named: _Named) -> Markup:
    code = Markup("<code>{}</code>").format(named.id)
    return joined(" · ", [named.label, named.username, code, _standing(_, world, named.id)])


def _standing(_: Speaker, world: World, chat: int) -> str | None:
    if chat in world.owners:
        return _("owner")
    if access.is_banned(world.db, chat):
        return _("banned")
    return _("not allowed yet") if _is_waiting(world, chat) else None


async def card(
    world: World, _: Speaker, chat: int, back: str = "waiting", page: int = 0
) -> tuple[Markup, Keyboard]:
    """One chat or person, and what an owner can do about them. A request to play is one too."""
    actions: list[Button] = []

    def offer(action: str, label: str, style: Style) -> None:
        actions.append(Manage(chat, action, back, page).button(label, style=style))

    heading = None
    if _is_waiting(world, chat):
        heading = _("🙋 Asking to play") if chat in world.waiting else None
        offer("allow", _("✅ Allow"), style="primary")
    if access.is_banned(world.db, chat):
        offer("unban", _("Lift the ban"), style="primary")
    elif chat not in world.owners:
        offer("ban", _("🚫 Ban"), style="danger")
    elif chat not in world.settings.owners and len(world.owners) > 1:
        offer("demote", _("Remove as owner"), style="danger")
    if chat < 0 and (chat in world.waiting or not access.has_left(world.db, chat)):
        offer("leave", _("🚪 Leave this chat"), style="danger")
    return (
        paragraphs(heading, _line(_, world, await _look_up(world, chat))),
        in_rows([*actions, ShowList(back, page).button(_("« Back"))], 1),
    )


@routes.button(Manage)
async def manage(scene: Scene, pressed: Manage) -> None:
    _require_owner(scene)
    _, chat, world = scene._, pressed.chat, scene.world
    if not pressed.action:
        scene.menu(*await card(world, _, chat, pressed.back, pressed.page))
        return
    named = await _look_up(world, chat)
    name = bold(named.name)
    buttons = [ShowList(pressed.back, pressed.page).button(_("« Back"))]
    match pressed.action:
        case "allow":
            _allow(scene, named)
            done = _("✅ {name} can play now.", name=name)
        case "ban":
            _ban(scene, chat)
            done = _("🚫 I now ignore {name}.", name=name)
            undo = Manage(chat, "unban", pressed.back, pressed.page)
            buttons.insert(0, undo.button(_("Lift the ban")))
        case "unban":
            _unban(scene, chat)
            done = _("The ban on {name} is lifted.", name=name)
        case "leave" if chat < 0:
            await _leave(scene, chat)
            done = _("🚪 I’ve left {name}.", name=name)
        case "demote" if chat not in world.settings.owners and len(world.owners) > 1:
            scene.write(access.remove_owner(chat))
            log.info("Owner %d removes the owner %d.", scene.user.id, chat)
            done = _("{name} is no longer an owner.", name=name)
        case _:
            raise Refusal(_("That button is out of date."))
    scene.menu(done, in_rows(buttons, 1))


def _allow(scene: Scene, named: _Named) -> None:
    """The chat is told, and gets what it asked for if that was a link or the bot's arrival."""
    chat, request = named.id, scene.world.waiting.get(named.id)
    if access.is_banned(scene.db, chat):
        raise Refusal(scene._("Lift the ban first."))
    if access.is_allowed(scene.db, chat):
        return
    scene.write(access.allow(chat))
    log.info("Owner %d allows %d.", scene.user.id, chat)
    if request and events.JOINED.read(request):
        scene.effects.events.append(request)
    elif not named.is_channel:
        # The one who asked is named, because a new chat is spoken to in their language.
        place, user = (request.place, request.user) if request else (Place(chat), scene.user)
        scene.effects.events.append(Note(place=place, user=user, name=ADMITTED.name))
        if isinstance(request, Said) and request.command == "start" and request.text:
            scene.effects.events.append(request)


def require_served(scene: Scene, chat: int) -> None:
    """Call before planning posts for another chat. An owner who plans them allows it thereby."""
    if chat < 0 and scene.is_owner:
        scene.write(access.allow(chat))
    if access.is_banned(scene.db, chat) or (_is_waiting(scene.world, chat) and not scene.is_owner):
        raise Refusal(scene._("I can’t post there until the bot’s owner allows it."))


@routes.note(ADMITTED)
async def welcome(scene: Scene, _note: Admitted) -> None:
    _ = scene._
    scene.say(_("🎉 You’re in!"), [[Start().button(_("▶️ Play"), style="primary")]])


async def _leave(scene: Scene, chat: int) -> None:
    try:
        await scene.world.telegram.leave(chat)
    except Unanswered:
        raise Refusal(scene._("Telegram didn’t answer. Please try again.")) from None
    log.info("Owner %d has the bot leave %d.", scene.user.id, chat)
    scene.world.waiting.pop(chat, None)
    if chat in await access.groups_and_channels(scene.db):
        scene.write(access.mark_left(chat), access.disallow(chat))


async def note_arrival(scene: Scene, _note: object) -> None:
    """Who added the bot is noted while it is open too, in case it becomes private."""
    if not scene.private and scene.event.chat_kind:
        scene.write(access.mark_joined(scene.chat.id))
        if scene.is_owner:
            scene.write(access.allow(scene.chat.id))


routes.note(events.JOINED)(note_arrival)
routes.note(events.ANNOUNCED)(note_arrival)


@routes.note(events.UNREACHABLE)
async def note_departure(scene: Scene, note: events.Unreachable) -> None:
    if not scene.private and note.reason == "gone":
        scene.write(access.mark_left(scene.chat.id))


@routes.command("ban", owners_only=True)
async def ban(scene: Scene, text: str) -> None:
    _ = scene._
    who = _meant(scene, text)
    if not who:
        raise Refusal(
            _("Reply to someone’s message with /ban, or give a numeric id: <code>/ban 12345</code>")
        )
    _ban(scene, who)
    scene.say(_("🚫 I now ignore {id} everywhere. To undo: <code>/unban {id}</code>", id=who))


@routes.command("unban", owners_only=True)
async def unban(scene: Scene, text: str) -> None:
    _ = scene._
    if who := _meant(scene, text):
        _unban(scene, who)
        scene.say(_("✅ {id} can play again.", id=who))
    elif scene.private:
        await show_list(scene, ShowList("bans"))
    else:
        raise Refusal(_("Reply to someone’s message with /unban, or give their numeric id."))


def _ban(scene: Scene, who: int) -> None:
    if who in scene.world.owners or who == scene.world.telegram.me.id:
        raise Refusal(scene._("I can’t ban an owner or myself."))
    scene.write(access.ban(who, scene.now))
    log.info("Owner %d bans %d.", scene.user.id, who)


def _unban(scene: Scene, who: int) -> None:
    if not access.is_banned(scene.db, who):
        raise Refusal(scene._("{id} isn’t banned.", id=who))
    scene.write(access.lift_ban(who))
    log.info("Owner %d lifts the ban on %d.", scene.user.id, who)


def _meant(scene: Scene, text: str) -> int:
    """The id that is typed or, with none, the author of the message replied to; else 0."""
    if text:
        typed = re.fullmatch(r"([-−–]?)([0-9]{1,18})[.,]?", text)
        return int(typed[2]) * (-1 if typed[1] else 1) if typed else 0
    return scene.replied_to


async def status_report(world: World, _: Speaker) -> Markup:
    """It writes nothing, so a full disk is no bar."""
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
