"""What a group's admins control: whose words count, where and when games start, and who plays."""

from markupsafe import Markup

from bot.chat import times
from bot.chat.buttons import ButtonData, ChangeSetting, Help, Pages, whole_number
from bot.chat.game_steps import game_of, play, playing_hours, state_of, time_zone
from bot.chat.options import is_filler
from bot.chat.routes import Choice, Routes, Setting, Switch
from bot.chat.scene import Refusal, Scene
from bot.chat.times import OFFERED_ZONES, label_with_time
from bot.locales.speaker import N_, lines, option_name, paragraphs
from bot.messages import Keyboard, in_rows
from bot.store import chats, games
from bot.store.games import Record
from wordlists.languages import LANGUAGES

routes = Routes()

_ALWAYS, _ZONES = "always", "zones"
_USUAL_STARTS = (7, 9, 12, 18, 20, 22)
_MOVERS = {
    "everyone": N_("Everyone’s words count"),
    "players": N_("Only earlier players’ words"),
    "nobody": N_("Only replies and /g count"),
}
_WHOSE = {
    "everyone": N_("💬 Plain words are moves, from everyone."),
    "players": N_("💬 Plain words are moves, from those who have played here."),
    "nobody": N_("💬 Plain words are never moves: reply to me, or use {command}."),
}
MOST_BARRED = 90
"""Their list is read with every move."""


class PlainWords(Choice):
    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        if value not in self.labels(scene):
            return {}
        if value == "nobody":
            return {"plain_words": False}
        return {"plain_words": True, "plain_from": value}


def _whose_words(scene: Scene) -> Markup:
    _, movers, me = scene._, scene.chat.plain_movers, scene.world.telegram.me
    unheard = movers != "nobody" and not me.reads_groups
    return lines(
        _(_WHOSE[movers], command=me.move_command),
        _("⚠️ They reach me only if I am an admin here.") if unheard else None,
    )


class Topics(Setting):
    """Telegram gives bots no list of topics, so each is chosen from inside it."""

    def describe(self, scene: Scene) -> Markup | None:
        if count := len(scene.chat.preferences.topics):
            return scene._.plural(
                "🧵 Games may start in {n} topic.", "🧵 Games may start in {n} topics.", count
            )
        return None

    def buttons(self, scene: Scene) -> Keyboard:
        _, topics = scene._, scene.chat.preferences.topics
        if not topics and scene.place.topic <= 0:
            return [[ChangeSetting(self.name, "how").button(_("🧵 A topic for games"))]]
        if not topics:
            return [[ChangeSetting(self.name, "add").button(_("🧵 Games only in this topic"))]]
        allowed = scene.place.topic in topics
        label = ("✅ " if allowed else "⬜ ") + _.plain("Games in this topic")
        return [
            [ChangeSetting(self.name, "remove" if allowed else "add").button(label)],
            [ChangeSetting(self.name, "all").button(_("🧵 Games in every topic"))],
        ]

    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        topics, here = set(scene.chat.preferences.topics), {scene.place.topic}
        chosen = {"add": topics | here, "remove": topics - here, "all": set()}.get(value)
        return {} if chosen is None else {self.name: tuple(sorted(chosen))}

    def page(self, scene: Scene, value: str) -> tuple[Markup, Keyboard] | None:
        how = scene._(
            "🧵 A group with topics can keep its games in one of them. Open that topic, send "
            "/settings there, and tap “Games only in this topic”."
        )
        return (how, []) if value == "how" else None


class Hours(Setting):
    """Its buttons carry a first hour ("18"), then a span ("18-23"), or a time zone.

    The number of a page follows a space.
    """

    def describe(self, scene: Scene) -> Markup | None:
        return _summary(scene) if scene.chat.preferences.hours else None

    def buttons(self, scene: Scene) -> Keyboard:
        return [[ChangeSetting(self.name).button(scene._("🕒 Playing hours"))]]

    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        if value in OFFERED_ZONES:
            return {"zone": value}
        span, _rest = times.read_span(value, scene.chat.language)
        return {"hours": _hours(span)} if span or value == _ALWAYS else {}

    def page(self, scene: Scene, value: str) -> tuple[Markup, Keyboard] | None:
        _, (step, _space, number) = scene._, value.partition(" ")
        span, page = times.read_span(step, _.language)[0], whole_number(number) or 0
        if span and not chats.time_zone(scene.db, scene.chat):
            step = _ZONES

        def choose(value: object) -> ChangeSetting:
            return ChangeSetting(self.name, str(value))

        def turn(page: int) -> ChangeSetting:
            return choose(f"{step} {page}")

        if step == _ZONES:
            question = _("Which time zone is this group in? Each shows its time now.")
            rows = times.zone_buttons(scene, choose, turn, page)
            return paragraphs(question, _example(scene)), rows
        if step in map(str, range(24)):
            later = range(int(step) + 1, int(step) + 9)
            return _("🕒 And until when?"), times.hour_buttons(
                scene, lambda minute: choose(f"{step}-{minute // 60}"), turn, page, first=later
            )
        if step:
            return None
        starts = times.hour_buttons(
            scene, lambda minute: choose(minute // 60), turn, page, first=_USUAL_STARTS
        )
        others = [choose(_ALWAYS).button(_("At any time")), choose(_ZONES).button(_clock(scene))]
        text = paragraphs(lines(_summary(scene), _("From when may games start?")), _example(scene))
        return text, [*starts, others]


routes.setting(
    PlainWords(
        "plain_words",
        labels=lambda scene: _MOVERS,
        chosen=lambda scene: scene.chat.plain_movers,
        sentence=_whose_words,
        title=N_("💬 Whose words count"),
        groups_only=True,
    )
)
routes.setting(Switch("tidy", N_("Delete my old boards"), groups_only=True))
routes.setting(Switch("admins_start", N_("Only admins start games"), groups_only=True))
routes.setting(Topics("topics", groups_only=True))
routes.setting(Hours("hours", groups_only=True))


@routes.command("hours", kinds=("group",))
async def set_hours(scene: Scene, text: str) -> None:
    """A span, a time zone or both."""
    await scene.require_admin()
    _ = scene._
    text = "0-24" if option_name(text, _.language) == "off" else text
    span, rest = times.read_span(text, _.language)
    when = times.read_when(rest, _)
    small = LANGUAGES[_.language].words("time", "filler")
    strays = [word for word in map(str.lower, when.rest) if not (is_filler(word) or word in small)]
    if when.minute is not None or when.weekdays or strays:
        unknown = _("I can’t read “{text}” as hours or as one time zone.", text=rest.strip()[:40])
        raise Refusal(lines(unknown, _example(scene)))
    if span:
        scene.change_preferences(hours=_hours(span))
    if when.zone:
        scene.change_preferences(zone=when.zone)
    scene.say(lines(_summary(scene), _clock(scene), None if text else _example(scene)))


def _hours(span: tuple[int, int] | None) -> tuple[int, int] | None:
    """None for the whole day."""
    return span if span and span[0] != span[1] else None


def _clock(scene: Scene) -> str:
    return f"🌍 {label_with_time(time_zone(scene), scene.chat.language, scene.now)}"


def _summary(scene: Scene) -> Markup:
    if not scene.chat.preferences.hours:
        return scene._("🕒 Games may start at any time.")
    return scene._("🕒 Games start here only during {hours}.", hours=playing_hours(scene))


def _example(scene: Scene) -> Markup:
    return scene._("You can also type it: <code>/hours 18:30-23:00 Berlin</code>")


class RemovePlayer(ButtonData, prefix="remove"):
    game_id: int
    player: int


@routes.command("remove", kinds=("group",))
async def remove(scene: Scene, _text: str) -> None:
    await scene.require_admin()
    record, player = games.in_focus(scene.db, scene.place), scene.replied_to
    seats = _seats(scene, record)
    if not (record and seats):
        raise Refusal(scene._("There is no lobby or timed game here to take anyone out of."))
    if player in seats:
        await _unseat(scene, record, player)
        return
    buttons = (RemovePlayer(record.id, seat).button(_name(scene, seat)) for seat in seats)
    scene.say(scene._("Whom shall I take out?"), in_rows(buttons, 2), lifetime=120)


@routes.button(RemovePlayer)
async def remove_by_button(scene: Scene, pressed: RemovePlayer) -> None:
    await scene.require_admin()
    record = games.in_focus(scene.db, scene.place)
    if not record or record.id != pressed.game_id or pressed.player not in _seats(scene, record):
        raise Refusal(scene._("That button is out of date."))
    await _unseat(scene, record, pressed.player)


@routes.command("bar", kinds=("group",))
async def bar(scene: Scene, _text: str) -> None:
    await scene.require_admin()
    _, player, barred = scene._, scene.replied_to, scene.chat.preferences.barred
    if not player:
        raise Refusal(_("To bar someone, reply to a message of theirs with /bar."))
    if await _is_exempt(scene, player):
        raise Refusal(_("I can’t bar an admin or myself."))
    if len(barred) >= MOST_BARRED:
        raise Refusal(_("The list of barred people is full. Lift a bar in /settings first."))
    scene.change_preferences(barred=tuple(dict.fromkeys((*barred, player))))
    scene.say(
        _(
            "🚫 {name} is barred from this chat’s games. /unbar lifts that.",
            name=_name(scene, player),
        )
    )
    if (record := games.in_focus(scene.db, scene.place)) and player in _seats(scene, record):
        await _unseat(scene, record, player)


@routes.command("unbar", kinds=("group",))
async def unbar(scene: Scene, _text: str) -> None:
    await scene.require_admin()
    if changes := _BARRED.changes(scene, str(scene.replied_to)):
        scene.change_preferences(**changes)
        scene.say(scene._("✅ {id} can play again.", id=_name(scene, scene.replied_to)))
    else:
        scene.say(*_BARRED.page(scene, ""))


class Barred(Setting):
    def buttons(self, scene: Scene) -> Keyboard:
        label = scene._("🚫 Barred: {n}", n=len(scene.chat.preferences.barred))
        return [[ChangeSetting(self.name).button(label)]]

    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        barred = scene.chat.preferences.barred
        others = tuple(player for player in barred if str(player) != value)
        return {self.name: others} if others != barred else {}

    def page(self, scene: Scene, value: str) -> tuple[Markup, Keyboard]:
        _, barred = scene._, scene.chat.preferences.barred
        pages = Pages(len(barred), 8, whole_number(value.partition("page")[2]) or 0)
        buttons = (
            ChangeSetting(self.name, str(one)).button(_name(scene, one))
            for one in barred[pages.shown]
        )
        turns = pages.buttons(lambda number: ChangeSetting(self.name, f"page{number}"))
        text = _("🚫 Tap a name to let them play again.") if barred else _("Nobody is barred here.")
        how = _("To bar someone, reply to a message of theirs with /bar.")
        return paragraphs(text, how), [*in_rows(buttons, 2), turns]


routes.setting(_BARRED := Barred("barred", groups_only=True))


@routes.help_page(N_("👥 In a group"), "groups", "group", "bar", "unbar", "remove", "hours")
def explain(scene: Scene) -> None:
    _ = scene._
    scene.menu(
        paragraphs(
            _(
                "👥 <b>In a group</b>\nType a word that fits the game, and it is a move. I leave "
                "talk alone, so send a word like “thanks” after {command} or as a reply to me. I "
                "delete my old boards, and never your messages.",
                command=scene.world.telegram.me.move_command,
            ),
            _(
                "<b>For admins</b>\n/settings chooses whose words count, and who starts games, "
                "when and where. In reply to someone, /remove takes them out of a timed game, "
                "and /bar out of all games here."
            ),
        ),
        [[Help().button(_("« All help"))]],
    )


def _seats(scene: Scene, record: Record | None) -> list[int]:
    return list(game_of(record).seats(state_of(record))) if record else []


async def _unseat(scene: Scene, record: Record, player: int) -> None:
    await play(scene, record, lambda table, state: game_of(record).remove(table, state, player))


def _name(scene: Scene, player: int) -> str:
    return chats.player_name(scene.db, scene.place.chat, player) or f"#{player}"


async def _is_exempt(scene: Scene, player: int) -> bool:
    is_admin = player > 0 and await scene.administers(scene.place.chat, player)
    return is_admin or player in (scene.world.telegram.me.id, scene.place.chat, scene.user.id)
