"""What the app changes in a chat: buttons that open it, and answers that go to it instead."""

from dataclasses import replace

from bot.chat.scene import Scene
from bot.chat.world import World
from bot.events import Said, from_app
from bot.messages import Button, Message, Rank, keyboard
from bot.store import inbox
from bot.store.timers import Timer

GAME_LINK = "g"
"""With a game's id, the start parameter that opens it."""
_PUZZLE_LINKS = frozenset({"d", "dn", "t", "r", "c"})
"""The deep links that lead to a daily, a race or a challenge."""
_BUTTONS = frozenset(
    {"g", "move", "hint", "stop", "new", "swap", "board", "analyse"}
    | {"daily", "dplay", "archive", "dname"}
)
"""The prefixes of the buttons that are for playing. All others belong to the chat alone."""


def may_press(data: str) -> bool:
    prefix, _, rest = data.partition(":")
    return _is_puzzle_link(rest) if prefix == "go" else prefix in _BUTTONS


def linked_puzzle(world: World, button: Button) -> str:
    """The payload of the button's deep link, if the app can follow it."""
    payload = button.url.removeprefix(world.telegram.me.link(""))
    return payload if _is_puzzle_link(payload) else ""


def _is_puzzle_link(payload: str) -> bool:
    return payload.partition("_")[0] in _PUZZLE_LINKS and payload != "c_new"


def adapt(scene: Scene) -> None:
    """For a handled scene of a bot that has the app."""
    effects, asked = scene.effects, from_app(scene.event)
    if asked and effects.game:
        scene.write(inbox.note_game(asked, effects.game))
    messages, effects.messages = effects.messages, []
    for message in messages:
        if not (asked and message.place == scene.place and _stays_in_app(message)):
            effects.messages.append(_with_way_in(scene, message))
            continue
        effects.for_app.append(message)
        if due := message.deadline:  # The app shows the turn at once, so its clock starts now.
            effects.timers.append((Timer(due.key, scene.now + due.seconds, due.note), "turn"))


def _stays_in_app(message: Message) -> bool:
    """A private chat gets results only. A group gets all but the questions put to the player."""
    if message.place.private:
        return not (message.rank is Rank.RESULT and message.mode == "send")
    return message.rank is Rank.REPLY and bool(message.buttons)


def _with_way_in(scene: Scene, message: Message) -> Message:
    """The other buttons stay, since the chat is complete without the app."""
    world, rows = scene.world, message.buttons
    start = next(filter(None, (linked_puzzle(world, one) for row in rows for one in row)), "")
    kind, game_id, *_ = f"{message.slot}/".split("/")
    is_board = message.rank is Rank.BOARD and kind == "game"
    # A private chat keeps every board, so those that answer a typed move go without the button.
    is_typed = scene.private and isinstance(scene.event, Said) and not scene.event.command
    if not start and is_board and not is_typed and message.mode != "amend":
        start = f"{GAME_LINK}_{game_id}"
    if not start or not (message.place.private or world.telegram.me.has_app):
        return message
    label = scene._("📱 Play in the app")
    if message.place.private:
        button = Button(label, app=f"{world.settings.app_url}?start={start}")
    else:
        button = Button(label, url=world.telegram.me.app_link(start))
    return replace(message, buttons=keyboard([*rows, [button]] if is_board else [[button], *rows]))
