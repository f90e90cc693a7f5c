"""/settings and /language. Features add their own settings with `Routes.setting`."""

from collections.abc import Callable

from bot.chat.buttons import ButtonData, ChangeSetting, ChooseLanguage
from bot.chat.house_rules import count_members
from bot.chat.menus import set_own_menu
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.setting_types import Switch, ticked
from bot.chat.welcome import greeting
from bot.events import Pressed
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import in_rows
from wordlists.languages import LANGUAGES, find_language

routes = Routes()


routes.setting(Switch("colour_blind", N_("Colour-blind tiles 🟧🟦")))


@routes.command("settings", N_("Change how we play here"), new_paragraph=True, for_admins=True)
async def settings(scene: Scene, _text: str) -> None:
    await scene.require_admin()
    await count_members(scene)
    _show_settings(scene)


@routes.command("language", N_("Change the language"), button=ChooseLanguage, for_admins=True)
async def language(scene: Scene, name: str) -> None:
    await scene.require_admin()
    if not name:
        _show_languages(scene, ChooseLanguage)
    elif chosen := find_language(name):
        scene.change_chat(language=chosen.code)
        await set_own_menu(scene)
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
    setting = INSTALLED.settings.get(name)
    if name == "language":
        scene.change_chat(language=value)
        await set_own_menu(scene)
    elif setting and (changes := setting.changes(scene, value)):
        scene.change_preferences(**changes)
    if setting and (page := setting.page(scene, value)):
        text, buttons = page
        scene.menu(text, [*buttons, [ChangeSetting("back").button(scene._("« Settings"))]])
    else:
        _show_settings(scene)


def _show_languages(scene: Scene, data_for: Callable[[str], ButtonData]) -> None:
    buttons = [
        data_for(code).button(ticked(f"{each.flag} {each.name}", code == scene.chat.language))
        for code, each in LANGUAGES.items()
    ]
    scene.menu(scene._("🌐 Which language shall we play in?"), in_rows(buttons, 2))


def _show_settings(scene: Scene) -> None:
    every, language = INSTALLED.settings.values(), LANGUAGES[scene.chat.language]
    scene.menu(
        paragraphs(scene._("⚙️ <b>Settings</b>"), lines(*(one.describe(scene) for one in every))),
        [
            *(row for one in every for row in one.buttons(scene)),
            [ChangeSetting("language").button(f"{language.flag} {language.name}")],
        ],
    )
