"""/settings and /language. Features add their own settings with `Routes.setting`."""

from collections.abc import Callable

from markupsafe import Markup

from bot.chat.button_data import ButtonData
from bot.chat.buttons import ChangeSetting, ChooseLanguage
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.setting_types import Setting, Switch, ticked
from bot.chat.welcome import greeting
from bot.events import Pressed
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import Keyboard, in_rows
from wordlists.languages import LANGUAGES, find_language

routes = Routes()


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
        if not topics:
            only_here = ChangeSetting(self.name, "add").button(_("🧵 Games only in this topic"))
            return [[only_here]] if scene.place.topic else []
        allowed = scene.place.topic in topics
        label = ("✅ " if allowed else "⬜ ") + _.plain("Games in this topic")
        return [
            [ChangeSetting(self.name, "remove" if allowed else "add").button(label)],
            [ChangeSetting(self.name, "all").button(_("🧵 Games in every topic"))],
        ]

    def read(self, scene: Scene, value: str) -> tuple[int, ...] | None:
        topics, here = set(scene.chat.preferences.topics), {scene.place.topic}
        chosen = {"add": topics | here, "remove": topics - here, "all": set()}.get(value)
        return None if chosen is None or scene.private else tuple(sorted(chosen))


routes.setting(Switch("colour_blind", N_("Colour-blind tiles 🟧🟦")))
routes.setting(Switch("plain_words", N_("Plain words are moves"), groups_only=True))
routes.setting(Topics("topics"))


@routes.command("settings", N_("Change how we play here"), new_paragraph=True)
async def settings(scene: Scene, _text: str) -> None:
    await scene.require_admin()
    _show_settings(scene)


@routes.command("language", N_("Change the language"), button=ChooseLanguage)
async def language(scene: Scene, name: str) -> None:
    await scene.require_admin()
    if not name:
        _show_languages(scene, ChooseLanguage)
    elif chosen := find_language(name):
        scene.change_chat(language=chosen.code)
        if isinstance(scene.event, Pressed):
            scene.menu(*greeting(scene))
        else:
            scene.say(joined(" ", [chosen.flag, scene._("From now on I speak English here.")]))
    else:
        known = ", ".join(f"{code} ({language.name})" for code, language in LANGUAGES.items())
        raise Refusal(
            scene._("I don’t speak “{name}”. Choose from: {known}", name=name[:30], known=known)
        )


@routes.button(ChangeSetting)
async def change(scene: Scene, pressed: ChangeSetting) -> None:
    await scene.require_admin()
    name, value = pressed.name, pressed.value or ""
    if name == "language" and value not in LANGUAGES:
        _show_languages(scene, lambda code: ChangeSetting(name, code))
        return
    setting = scene.world.routes.settings.get(name)
    if name == "language":
        scene.change_chat(language=value)
    elif setting and (stored := setting.read(scene, value)) is not None:
        scene.change_preferences(**{name: stored})
    _show_settings(scene)


def _show_languages(scene: Scene, data_for: Callable[[str], ButtonData]) -> None:
    buttons = [
        data_for(code).button(ticked(f"{each.flag} {each.name}", code == scene.chat.language))
        for code, each in LANGUAGES.items()
    ]
    scene.menu(scene._("🌐 Which language shall we play in?"), in_rows(buttons, 2))


def _show_settings(scene: Scene) -> None:
    every, language = scene.world.routes.settings.values(), LANGUAGES[scene.chat.language]
    scene.menu(
        paragraphs(scene._("⚙️ <b>Settings</b>"), lines(*(one.describe(scene) for one in every))),
        [
            *(row for one in every for row in one.buttons(scene)),
            [ChangeSetting("language").button(f"{language.flag} {language.name}")],
        ],
    )
