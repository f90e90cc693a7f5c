"""/settings and /language. Features add their own settings with `Routes.setting`."""

from collections.abc import Callable
from functools import partial

from bot.chat.buttons import ButtonData, ChangeSetting, ChooseLanguage, Start, back_to_menu
from bot.chat.game_steps import count_members
from bot.chat.routes import INSTALLED, Routes, Switch, ticked
from bot.chat.scene import Refusal, Scene
from bot.chat.welcome import greeting, set_own_menu
from bot.events import Pressed
from bot.locales.speaker import N_, joined, lines, option_name, paragraphs
from bot.messages import Button, Keyboard, Message, in_rows, keyboard
from wordlists.languages import LANGUAGES, find_language

_GROUP = "group"

routes = Routes()
routes.setting(Switch("colour_blind", N_("Colour-blind tiles 🟧🟦")))
routes.setting(Switch("count_answers", N_("Show how many answers still fit")))


@routes.command("settings")
async def settings(scene: Scene, _text: str) -> None:
    await scene.require_admin()
    await count_members(scene)
    _show_settings(scene)


@routes.command("language", button=ChooseLanguage)
async def language(scene: Scene, name: str) -> None:
    await scene.require_admin()
    if not name:
        _show_languages(scene, ChooseLanguage, Start().button(scene._("« Games")))
    elif chosen := find_language(option_name(name, scene.chat.language)):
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
        _show_languages(scene, partial(ChangeSetting, name), _back(scene))
        return
    if name == "language":
        scene.change_chat(language=value)
        await set_own_menu(scene)
    setting = INSTALLED.settings.get(name)
    if not setting or (setting.groups_only and scene.private):
        _show_settings(scene, of_group=name == _GROUP and not scene.private)
        return
    if changes := setting.changes(scene, value):
        scene.change_preferences(**changes)
    if page := setting.page(scene, value):
        text, buttons = page
        scene.menu(text, [*buttons, [_back(scene, to_group=setting.groups_only)]])
    else:
        _show_settings(scene, of_group=setting.groups_only)


def offer_languages(scene: Scene) -> None:
    """Tells a newcomer whose language is missing, before the answer to their first message."""
    if scene.private and scene.user.language and not find_language(scene.user.language):
        text = scene._("🌐 I don’t speak your language yet, sorry! Would one of these suit you?")
        offer = Message(scene.place, text, keyboard(_languages(scene, ChooseLanguage)))
        scene.effects.messages.insert(0, offer)


def _show_languages(scene: Scene, data_for: Callable[[str], ButtonData], back: Button) -> None:
    question = scene._("🌐 Which language shall we play in?")
    scene.menu(question, [*_languages(scene, data_for), [back]])


def _languages(scene: Scene, data_for: Callable[[str], ButtonData]) -> Keyboard:
    buttons = (
        data_for(code).button(ticked(f"{each.flag} {each.name}", code == scene.chat.language))
        for code, each in LANGUAGES.items()
    )
    return in_rows(buttons, 2)


def _show_settings(scene: Scene, *, of_group: bool = False) -> None:
    _, language = scene._, LANGUAGES[scene.chat.language]
    shown = [each for each in INSTALLED.settings.values() if each.groups_only == of_group]
    rows = [row for each in shown for row in each.buttons(scene)]
    if of_group:
        rows.append([_back(scene)])
    else:
        rows.insert(0, [ChangeSetting("language").button(f"{language.flag} {language.name} ›")])
        rows.append([] if scene.private else [ChangeSetting(_GROUP).button(_("👥 Group rules ›"))])
        rows.append([back_to_menu(_)])
    title = _("👥 <b>Group rules</b>") if of_group else _("⚙️ <b>Settings</b>")
    scene.menu(paragraphs(title, lines(*(each.describe(scene) for each in shown))), rows)


def _back(scene: Scene, *, to_group: bool = False) -> Button:
    if to_group:
        return ChangeSetting(_GROUP).button(scene._("« Group rules"))
    return ChangeSetting("back").button(scene._("« Settings"))
