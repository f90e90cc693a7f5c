"""/start, deep links and /help."""

from typing import Any

from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import JOINED
from bot.locales.speaker import N_, bold, joined, lines, paragraphs
from bot.messages import Button, Keyboard, in_rows

routes = Routes()


def game_buttons(scene: Scene, action: str = "new") -> Keyboard:
    return in_rows(
        (
            Button(f"{game.emoji} {scene._.plain(game.title)}", f"{action}:{game.name}")
            for game in scene.world.routes.listed_games.values()
        ),
        2,
    )


@routes.command("start", N_("Choose a game"))
@routes.button("go")
async def start(scene: Scene, payload: str) -> None:
    prefix, _, rest = payload.partition("_")
    if follow := scene.world.routes.links.get(prefix):
        await follow(scene, rest)
    elif rest:
        raise Refusal(scene._("That link doesn’t lead anywhere."), game_buttons(scene))
    else:
        _greet(scene)


@routes.note(JOINED)
async def greet_group(scene: Scene, data: dict[str, Any]) -> None:
    if scene.chat.kind == "group" and data["was"] == "gone":
        _greet(scene)


def _greet(scene: Scene) -> None:
    _ = scene._
    today = [Button(_("📅 Puzzle of the day"), "daily:")]
    more = [Button(_("❓ Help"), "help:"), Button(_("🌐 Language"), "set:language")]
    invitation = Button(_("👥 Play in a group"), url=scene.world.telegram.me.link("hi", group=True))
    scene.say(
        paragraphs(
            _("🌙 Welcome to <b>Wordnight</b>! What shall we play?"),
            lines(
                *(
                    joined(" ", [game.emoji, f"/{game.name} —", _(game.summary)])
                    for game in scene.world.routes.listed_games.values()
                )
            ),
        ),
        [*game_buttons(scene), today, more, [invitation] if scene.private else []],
    )


@routes.command("help", N_("How to play"))
@routes.button("help")
async def explain(scene: Scene, topic: str) -> None:
    _ = scene._
    listed = scene.world.routes.listed_games
    wanted = topic.lower().lstrip("/")
    for game in listed.values():
        if wanted in (game.name, _.plain(game.title).lower()):
            buttons = [Button(_("▶️ Play"), f"new:{game.name}"), Button(_("« All help"), "help:")]
            heading = joined(" ", [game.emoji, bold(_(game.title))])
            scene.menu(paragraphs(heading, game.help(_)), [buttons])
            return
    unknown = wanted and wanted not in scene.world.routes.commands
    commands = [
        joined(" — ", [f"/{command.name}", _(command.summary)])
        for command in scene.world.routes.commands.values()
        if command.summary and scene.chat.kind in command.kinds
        if not command.owners_only or (scene.is_owner and scene.private)
    ]
    scene.menu(
        paragraphs(
            _("I have no help on “{topic}”, but here is all I can do.", topic=topic[:30])
            if unknown
            else None,
            lines(*commands),
            _("Tap a game for its rules and options."),
        ),
        game_buttons(scene, "help"),
    )
