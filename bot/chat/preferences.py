"""/settings and /language."""

from dataclasses import replace
from typing import Any, get_args

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.welcome import greeting
from bot.events import Pressed
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import Button, in_rows
from bot.store.chats import Opponent, Policy
from wordlists.languages import LANGUAGES, find_language

routes = Routes()

_POLICIES = {
    "trust": (N_("Trust"), N_("I accept and learn them at once")),
    "vote": (N_("Vote"), N_("another player confirms them")),
    "strict": (N_("Strict"), N_("I refuse them")),
}
_OPPONENTS = {"apprentice": N_("Apprentice"), "normal": N_("Normal"), "master": N_("Master")}


@routes.command("settings", N_("Change how we play here"))
async def settings(scene: Scene, _text: str) -> None:
    await scene.require_admin()
    _show_settings(scene)


@routes.command("language", N_("Change the language"))
@routes.button("language")
async def language(scene: Scene, name: str) -> None:
    await scene.require_admin()
    if not name:
        _show_languages(scene, "language")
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


@routes.button("set")
async def change(scene: Scene, data: str) -> None:
    """Buttons name the value to set, not a toggle, so that a double tap does no harm."""
    await scene.require_admin()
    name, _, value = data.partition(":")
    if name == "language" and value not in LANGUAGES:
        _show_languages(scene, "set:language")
        return
    if name == "language":
        scene.change_chat(language=value)
    elif changes := _changes(scene, name, value):
        scene.change_chat(preferences=replace(scene.chat.preferences, **changes))
    _show_settings(scene)


def _changes(scene: Scene, name: str, value: str) -> dict[str, Any]:
    topics, here = set(scene.chat.preferences.topics), {scene.place.topic}
    match name, value:
        case "policy", _ if value in get_args(Policy):
            return {name: value}
        case "opponent", _ if value in get_args(Opponent):
            return {name: value}
        case "plain_words" | "colour_blind", "on" | "off":
            return {name: value == "on"}
        case "topics", "add" | "remove" | "all" if not scene.private:
            chosen = {"add": topics | here, "remove": topics - here, "all": set()}[value]
            return {name: tuple(sorted(chosen))}
    return {}


def _show_languages(scene: Scene, prefix: str) -> None:
    buttons = [
        Button(_ticked(f"{each.flag} {each.name}", code == scene.chat.language), f"{prefix}:{code}")
        for code, each in LANGUAGES.items()
    ]
    scene.menu(scene._("🌐 Which language shall we play in?"), in_rows(buttons, 2))


def _show_settings(scene: Scene) -> None:
    _, chat, chosen = scene._, scene.chat, scene.chat.preferences
    language = LANGUAGES[chat.language]
    policies = [
        Button(_ticked(_.plain(label), policy == chat.policy), f"set:policy:{policy}")
        for policy, (label, _meaning) in _POLICIES.items()
        if policy != "vote" or not scene.private
    ]
    opponents = [
        Button(_ticked(_.plain(label), opponent == chosen.opponent), f"set:opponent:{opponent}")
        for opponent, label in _OPPONENTS.items()
    ]
    switches = [_switch(_.plain("Colour-blind tiles 🟧🟦"), "colour_blind", chosen.colour_blind)]
    if not scene.private:
        switches.append(
            _switch(_.plain("Plain words are moves"), "plain_words", chosen.plain_words)
        )
    scene.menu(
        paragraphs(
            _("⚙️ <b>Settings</b>"),
            lines(
                _("📖 Words I don’t know: {policy}.", policy=_(_POLICIES[chat.policy][1])),
                _("🤖 Word chain opponent: {name}", name=_(_OPPONENTS[chosen.opponent])),
                _describe_topics(scene),
            ),
        ),
        [
            policies,
            opponents,
            *in_rows([*switches, *_topic_buttons(scene)], 1),
            [Button(f"{language.flag} {language.name}", "set:language")],
        ],
    )


def _describe_topics(scene: Scene) -> str | None:
    if count := len(scene.chat.preferences.topics):
        return scene._.plural(
            "🧵 Games may start in {n} topic.", "🧵 Games may start in {n} topics.", count
        )
    return None


def _topic_buttons(scene: Scene) -> list[Button]:
    """Telegram gives bots no list of topics, so each is chosen from inside it."""
    _, topics = scene._, scene.chat.preferences.topics
    if not topics:
        only_here = Button(_("🧵 Games only in this topic"), "set:topics:add")
        return [only_here] if scene.place.topic else []
    allowed = scene.place.topic in topics
    label = ("✅ " if allowed else "⬜ ") + _.plain("Games in this topic")
    return [
        Button(label, f"set:topics:{'remove' if allowed else 'add'}"),
        Button(_("🧵 Games in every topic"), "set:topics:all"),
    ]


def _switch(label: str, name: str, on: bool) -> Button:
    return Button(f"{'✅' if on else '⬜'} {label}", f"set:{name}:{'off' if on else 'on'}")


def _ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label
