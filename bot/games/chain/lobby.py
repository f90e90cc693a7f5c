"""Gathering the players of a timed game: its panel, /join, /leave, /extend and /go."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.chat.game_steps import play
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.games.chain import boards, turns
from bot.games.chain.state import BOT, NAME, Chain
from bot.locales.speaker import N_, joined, lines, paragraphs
from bot.messages import in_rows
from bot.store import games
from engines.chain.circle import Circle
from engines.chain.opponents import Opponent

routes = Routes()

SECONDS, EXTENSION, LONGEST = 60, 30, 300
MOST_PLAYERS = 50

Action = Callable[[Table, Chain], Awaitable[Chain]]


def show(table: Table, chain: Chain) -> Chain:
    _, seats = table._, _seats(chain)
    labels = {
        "join": _("🙋 Join"),
        "leave": _("🚪 Leave"),
        "bot": _("🤖 Without the bot") if chain.opponent else _("🤖 With the bot"),
        "extend": _("⏳ More time"),
        "go": _("▶️ Start now"),
    }
    names = joined(", ", (boards.name(table, chain, seat) for seat in seats))
    left = math.ceil(table.seconds_left())
    about = paragraphs(boards.heading(table, chain), boards.rules(table, chain))
    table.panel(
        "lobby",
        paragraphs(
            about,
            lines(
                joined(": ", [f"👥 {len(seats)}/{MOST_PLAYERS}", names]),
                _.plural(
                    "We start in {n} second. /join in!", "We start in {n} seconds. /join in!", left
                ),
                _("/go starts now, and /leave gives up your seat."),
            ),
        ),
        in_rows((table.button(label, action, lasting=True) for action, label in labels.items()), 2),
        ended=about,
    )
    return chain


async def begin(table: Table, chain: Chain) -> Chain:
    people = list(chain.lobby or ())
    if len(_seats(chain)) < 2:
        table.finish(table._("Not enough players joined: a timed game takes two."))
        return chain
    table.random.shuffle(people)
    circle = Circle(_seats(replace(chain, lobby=tuple(people))))
    order = joined(" → ", (boards.name(table, chain, seat) for seat in circle.seats))
    shown = None if chain.rules.chaos or table.private else order
    if table.private or chain.is_round:  # No lobby has given the rules.
        lead = paragraphs(boards.opening(table, chain), shown)
    else:
        lead = lines(boards.heading(table, chain), shown, table.reply_tip())
    return await turns.pass_turn(table, replace(chain, lobby=None), circle, [], lead)


async def join(table: Table, chain: Chain) -> Chain:
    if chain.circle and is_latecomer(table, chain):
        table.seat()
        table.say(table._("You’re in! I’ll call you when it’s your turn."))
        return replace(chain, circle=chain.circle.joined_by(table.user.id))
    joined_so_far = _waiting(table, chain)
    if table.user.id in joined_so_far:
        raise Refusal(table._("You’re in already."))
    _require_free_seat(table, chain)
    table.seat()
    table.toast(table._("You’re in!"))
    return show(table, replace(chain, lobby=(*joined_so_far, table.user.id)))


def is_latecomer(table: Table, chain: Chain) -> bool:
    """Whether this is a game night's timed round, with room for a user who has had no seat."""
    has_room = 0 < len(chain.seated) < MOST_PLAYERS
    is_new = table.user.id > 0 and table.user.id not in chain.players
    return chain.is_round and has_room and is_new


async def leave(table: Table, chain: Chain) -> Chain:
    return await unseat(table, chain, table.user.id)


async def unseat(table: Table, chain: Chain, player: int) -> Chain:
    circle = chain.circle
    if player not in chain.seated:
        raise Refusal(table._("You have no seat in this game."))
    if not circle:
        others = tuple(seat for seat in _waiting(table, chain) if seat != player)
        return show(table, replace(chain, lobby=others))
    after = circle.after_leaving(player, chain.rules, table.random)
    if after.over or after.up != circle.up:
        return await turns.pass_turn(table, chain, after, [])
    # The running turn keeps its clock.
    table.say(table._("🚪 Out: {names}", names=table.name(player)))
    return replace(chain, circle=after)


async def seat_bot(table: Table, chain: Chain) -> Chain:
    await _require_host(table, chain)
    if chain.opponent:
        return show(table, replace(chain, opponent=None))
    _require_free_seat(table, chain)
    return show(table, replace(chain, opponent=usual_opponent(table)))


def usual_opponent(scene: Scene) -> Opponent:
    """For a timed game, which the apprentice would lose at its first turn."""
    usual = Opponent(scene.chat.preferences.opponent)
    return Opponent.NORMAL if usual is Opponent.APPRENTICE else usual


async def extend(table: Table, chain: Chain) -> Chain:
    if table.user.id not in _waiting(table, chain):
        raise Refusal(table._("You have no seat in this game."))
    # A lobby that was opened by release 1.0.0 has no such time yet.
    latest, left = chain.latest_start or table.now + LONGEST - SECONDS, table.seconds_left()
    if latest - table.now < left + 1:
        raise Refusal(table._("A lobby waits for five minutes at most."))
    table.start_clock(min(left + EXTENSION, latest - table.now))
    return show(table, replace(chain, latest_start=latest))


async def go(table: Table, chain: Chain) -> Chain:
    await _require_host(table, chain)
    if len(_seats(chain)) < 2:
        raise Refusal(table._("It takes two. Wait for another player, or let me take a seat."))
    return await begin(table, chain)


ACTIONS: dict[str, Action] = {
    "join": join,
    "leave": leave,
    "bot": seat_bot,
    "extend": extend,
    "go": go,
}


async def _command(action: Action, scene: Scene, _text: str) -> None:
    live = games.live(scene.db, scene.place)
    if not live or live[0].game != NAME:
        raise Refusal(scene._("There is no lobby here. /chain classic opens one."))
    await play(scene, live[0], action)


for _name, _summary in (
    ("join", N_("Take a seat in a timed word chain")),
    ("leave", N_("Give up your seat")),
    ("go", N_("Start the timed game now")),
    ("extend", ""),
):
    # The lobby has a button for each, so they stay out of Telegram's command menu.
    routes.command(_name, _summary, kinds=("group",), new_paragraph=_name == "join", in_menu=False)(
        partial(_command, ACTIONS[_name])
    )


def _seats(chain: Chain) -> tuple[int, ...]:
    return (*(chain.lobby or ()), *([BOT] if chain.opponent else []))


def _waiting(table: Table, chain: Chain) -> tuple[int, ...]:
    if chain.circle:
        raise Refusal(table._("The game has begun already."))
    if chain.lobby is None:
        raise Refusal(table._("This game needs no seat: just play the next word!"))
    return chain.lobby


def _require_free_seat(table: Table, chain: Chain) -> None:
    if len(_seats(chain)) >= MOST_PLAYERS:
        raise Refusal(table._("All the seats are taken."))


async def _require_host(table: Table, chain: Chain) -> None:
    """The host is whoever has waited longest: at first, the one who opened the lobby."""
    host = _waiting(table, chain)[:1]
    if table.user.id not in (*host, table.seating.starter) and not await table.is_admin():
        raise Refusal(table._("Only the player who opened the lobby, or an admin, can do that."))
