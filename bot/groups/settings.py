"""A group's rows in /settings: plain words, tidying, who starts games, and their topic."""

from markupsafe import Markup

from bot.chat.buttons import ChangeSetting
from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.chat.setting_types import Choice, Setting, Switch
from bot.locales.speaker import N_, lines
from bot.messages import Keyboard

routes = Routes()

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
