"""/start, deep links and /help."""

from typing import Any

from markupsafe import Markup

from bot.chat.game import HasPuzzles
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.events import JOINED
from bot.locales.speaker import N_, bold, joined, lines, paragraphs
from bot.messages import Button, Keyboard, Message, in_rows, keyboard

routes = Routes()

_INVITED = "hi"
_DAILY_TOPICS = ("daily", "subscribe", "subscriptions", "unsubscribe")
_OPEN_A_PARAGRAPH = ("g", "teach", "join", "challenge", "stats", "settings")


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
    elif prefix == _INVITED and not scene.private:
        # The invitation link adds the bot and sends this too: one greeting serves both.
        scene.send(Message(scene.place, *greeting(scene), slot="welcome", mode="edit"))
    else:
        scene.say(*greeting(scene))


@routes.note(JOINED)
async def greet_group(scene: Scene, data: dict[str, Any]) -> None:
    if scene.chat.kind == "group" and data["was"] == "gone":
        scene.send(Message(scene.place, *greeting(scene), slot="welcome", mode="post"))


def greeting(scene: Scene) -> tuple[Markup, tuple[tuple[Button, ...], ...]]:
    _ = scene._
    today = [Button(_("📅 Puzzle of the day"), "daily:"), Button(_("🔔 Subscribe"), "sub:")]
    more = [Button(_("❓ Help"), "help:"), Button(_("🌐 Language"), "language:")]
    link = scene.world.telegram.me.link(_INVITED, group=True)
    invitation = [Button(_("👥 Play in a group"), url=link)] if scene.private else []
    return (
        paragraphs(
            _("🌙 Welcome to <b>Wordnight</b>! What shall we play?"),
            lines(
                *(
                    joined(" ", [game.emoji, f"/{game.name} —", _(game.summary)])
                    for game in scene.world.routes.listed_games.values()
                )
            ),
        ),
        keyboard([*game_buttons(scene), today, more, invitation]),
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
    if wanted in _DAILY_TOPICS:
        _explain_dailies(scene)
        return
    unknown = wanted and wanted not in scene.world.routes.commands
    scene.menu(
        paragraphs(
            _("I have no help on “{topic}”, but here is all I can do.", topic=topic[:30])
            if unknown
            else None,
            *_commands(scene),
            _("Tap a game for its rules and options."),
        ),
        [*game_buttons(scene, "help"), [Button(_("📅 Daily puzzles"), "help:daily")]],
    )


def _commands(scene: Scene) -> list[Markup]:
    groups: list[list[Markup]] = [[]]
    for command in scene.world.routes.commands.values():
        allowed = not command.owners_only or (scene.is_owner and scene.private)
        if command.summary and scene.chat.kind in command.kinds and allowed:
            if command.name in _OPEN_A_PARAGRAPH:
                groups.append([])
            groups[-1].append(joined(" — ", [f"/{command.name}", scene._(command.summary)]))
    return [lines(*group) for group in groups]


def _explain_dailies(scene: Scene) -> None:
    _ = scene._
    puzzles = [
        Button(f"{game.emoji} {_.plain(game.title)}", f"daily:{game.name}")
        for game in scene.world.routes.listed_games.values()
        if isinstance(game, HasPuzzles)
    ]
    scene.menu(
        paragraphs(
            _(
                "📅 <b>Daily puzzles</b>\n"
                "Everyone gets the same puzzle, and one go at it. Solve it day after day to build "
                "a streak. In a group, /daily shows how the others did."
            ),
            _(
                "To get one every day, here or in your channel:\n{here}\n{channel}",
                here=Markup("<code>/subscribe wordle 09:00 Berlin</code>"),
                channel=Markup("<code>/subscribe @yourchannel snake 6pm UTC+3 de</code>"),
            ),
            _("For a channel, add me there as an admin and send me the command in private."),
        ),
        [puzzles, [Button(_("🔔 Subscribe"), "sub:"), Button(_("« All help"), "help:")]],
    )
