"""A group's rows in /settings: whose words count, tidying, and who starts games, where and when."""

from markupsafe import Markup

from bot.chat import times
from bot.chat.buttons import ChangeSetting, whole_number
from bot.chat.house_rules import playing_hours, time_zone
from bot.chat.options import is_filler
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.setting_types import Choice, Setting, Switch
from bot.chat.zones import OFFERED_ZONES, label_with_time
from bot.locales.option_words import option_name
from bot.locales.speaker import N_, lines, paragraphs
from bot.messages import Keyboard
from bot.store import chats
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


class PlainWords(Choice):
    def changes(self, scene: Scene, value: str) -> dict[str, object]:
        if value not in self.labels(scene):
            return {}
        return (
            {"plain_words": False}
            if value == "nobody"
            else {"plain_words": True, "plain_from": value}
        )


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
