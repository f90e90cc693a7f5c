"""Gathers the players of a game before it begins: the panel, /join, /leave, /extend and /go.

A game with a lobby keeps a `Lobby` in its state. Its `press` gives the actions in `CHANGES` to
`change` and shows the result, and begins the game on "go" or when the clock runs down.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat.game_steps import game_of, play
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.locales.speaker import joined, lines, paragraphs
from bot.messages import Button, in_rows
from bot.store import games

routes = Routes()

SECONDS, EXTENSION, LONGEST = 60, 30, 300
CHANGES = ("join", "leave", "extend")
_NAMES_SHOWN = 50


class HasLobby:
    """Marks a game whose `press` gets /join, /leave, /extend and /go as actions of those names."""


@dataclass(frozen=True)
class Lobby:
    players: tuple[int, ...] = ()
    """In the order in which they joined."""
    latest_start: float = 0
    """The time past which the wait cannot be extended."""


def open_lobby(table: Table, seconds: float = SECONDS) -> Lobby:
    """Starts the clock, and seats the host. A game that a timer has opened has no host yet."""
    table.start_clock(seconds)
    lobby = Lobby(latest_start=table.now + LONGEST)
    return join(table, lobby) if table.seating.starter else lobby


def change(table: Table, lobby: Lobby, action: str) -> Lobby:
    if action == "leave":
        return remove(table, lobby, table.user.id)
    if action == "extend":
        return _extend(table, lobby)
    lobby = join(table, lobby)
    table.toast(table._("You’re in!"))
    return lobby


def join(table: Table, lobby: Lobby) -> Lobby:
    if table.user.id in lobby.players:
        raise Refusal(table._("You’re in already."))
    table.seat()
    table.seating.starter = table.seating.starter or table.user.id
    return replace(lobby, players=(*lobby.players, table.user.id))


def remove(table: Table, lobby: Lobby, player: int) -> Lobby:
    return replace(lobby, players=without(table, lobby.players, player))


def without(table: Table, players: Sequence[int], leaver: int) -> tuple[int, ...]:
    """The players who stay, before the game or during it. A host hands over to the first."""
    _require_seat(table, players, leaver)
    others = tuple(player for player in players if player != leaver)
    if leaver == table.seating.starter:
        table.seating.starter = others[0] if others else 0
    return others


async def require_host(table: Table) -> None:
    """Once the host has left the chat, any player may act in their place."""
    host, user = table.seating.starter, table.user.id
    if user == host or await table.is_admin():
        return
    if user not in table.seating.names or not await table.has_left(table.place.chat, host):
        raise Refusal(table._("Only the player who opened the lobby, or an admin, can do that."))


def show(
    table: Table, lobby: Lobby, about: str, *, guest: str = "", buttons: Sequence[Button] = ()
) -> None:
    """`about` says what will be played. A `guest`, such as the bot, is named after the players."""
    _, hidden = table._, len(lobby.players) - _NAMES_SHOWN
    names = [*map(table.name, lobby.players[:_NAMES_SHOWN]), f"+{hidden}" if hidden > 0 else guest]
    left = math.ceil(table.seconds_left())
    call = _.plural("We start in {n} second. /join in!", "We start in {n} seconds. /join in!", left)
    if left > 60 and left % 60 == 0:
        call = _("We start in {minutes} min. /join in!", minutes=left // 60)
    seated = joined(" ", ["👥", joined(", ", names)]) if any(names) else None
    choices = [
        table.button(_("🙋 Join"), "join", lasting=True, style="primary"),
        table.button(_("🚪 Leave"), "leave", lasting=True),
        *buttons,
        table.button(_("⏳ More time"), "extend", lasting=True),
        table.button(_("▶️ Start now"), "go", lasting=True),
    ]
    table.panel("lobby", paragraphs(about, lines(seated, call)), in_rows(choices, 2), ended=about)


def _extend(table: Table, lobby: Lobby) -> Lobby:
    _require_seat(table, lobby.players, table.user.id)
    left, most = table.seconds_left(), lobby.latest_start - table.now
    if most < left + 1:
        raise Refusal(table._("A lobby waits for five minutes at most."))
    table.start_clock(min(left + EXTENSION, most))
    return lobby


def _require_seat(table: Table, players: Sequence[int], player: int) -> None:
    if player not in players:
        raise Refusal(table._("You have no seat in this game."))


async def _press_by_command(action: str, scene: Scene, _text: str) -> None:
    live = games.live(scene.db, scene.place)
    # Whoever leaves during a game night's round leaves the night, which waits behind it.
    for record in reversed(live) if action == "leave" else live:
        if isinstance(game_of(record), HasLobby):
            await play(scene, record, partial(game_of(record).press, action=action))
            return
    raise Refusal(scene._("There is no lobby here. /chain classic opens one."))


for _action in (*CHANGES, "go"):
    routes.command(_action, kinds=("group",))(partial(_press_by_command, _action))
