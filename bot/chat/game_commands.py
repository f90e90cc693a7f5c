"""The commands, buttons and notes that every game gets from the host."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.chat import game_steps, talk
from bot.chat.buttons import AppMove, BuyHint, GameAction, NewGame, ShowBoard, StopGame, SwapGame
from bot.chat.game import AnyListedGame
from bot.chat.game_steps import game_of, live_game, play, require_unpaused, show
from bot.chat.options import Options
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import TIME_OUT, Table, TimeOut
from bot.chat.welcome import no_game
from bot.events import Pressed
from bot.store import games
from bot.store.games import OWN, Record
from bot.store.results import Scoring

DOUBLE_TAP_SECONDS = 10

routes = Routes()
routes.scoring(OWN, Scoring.GLOBAL)


def routes_for(game: AnyListedGame) -> Routes:
    own = Routes()
    own.games = {each.name: each for each in (game, *game.variants)}
    own.command(game.name)(partial(start, game))
    return own


async def start(game: AnyListedGame, scene: Scene, text: str) -> None:
    if await game.divert(scene, text):
        return
    options = Options(scene, text)
    rules = game.read_options(scene, options)
    options.finish()
    await game_steps.require_may_start(scene)
    await game.require_playable(scene, rules)
    game_steps.require_room(scene, OWN, NewGame(game.name, str(options)))
    variant = game.variant(rules)
    await game_steps.open_game(
        scene,
        variant,
        lambda table: variant.start(table, rules),
        language=options.chosen_language,
        options=str(options),
        pack=options.chosen_pack.name if options.chosen_pack else "",
    )


@routes.button(NewGame)
async def start_by_button(scene: Scene, pressed: NewGame) -> None:
    if not (game := INSTALLED.listed_games.get(pressed.game)):
        raise Refusal(scene._("That button is out of date."))
    await start(game, scene, pressed.options or "")


@routes.command("g")
async def move(scene: Scene, text: str) -> None:
    record = _in_focus(scene)
    if not text:
        raise Refusal(scene._("Put your move after the command, like this: /g WORD"))
    await talk.move_as_meant(scene, record, text)


@routes.button(AppMove)
async def move_in_app(scene: Scene, pressed: AppMove) -> None:
    if not (record := live_game(scene, pressed.game_id)):
        raise Refusal(scene._("That game is over."))
    await talk.move_as_meant(scene, record, pressed.text)


@routes.button(GameAction)
async def press(scene: Scene, pressed: GameAction) -> None:
    # A double tap finds the game over or the board replaced, which is not worth an alert.
    if not live_game(scene, pressed.game_id):
        scene.toast(scene._("That game is over."))
        return
    record = _pressed_game(scene, pressed.game_id)
    if pressed.version not in ("", str(record.seating.version)):
        scene.toast(scene._("That button is out of date."))
        if scene.private and record.seating.in_app:
            await show(scene, record)
        return
    await play(scene, record, partial(game_of(record).press, action=pressed.action))


@routes.command("hint")
async def hint(scene: Scene, _text: str) -> None:
    await _hint(scene, _in_focus(scene))


@routes.button(BuyHint)
async def hint_by_button(scene: Scene, pressed: BuyHint) -> None:
    record = _pressed_game(scene, pressed.game_id)
    message = scene.event.message_id if isinstance(scene.event, Pressed) else 0
    last_message, at = record.seating.hint_press
    if message == last_message and abs(scene.now - at) < DOUBLE_TAP_SECONDS:
        scene.toast(scene._("You have that hint already."))
        return
    record.seating.hint_press = (message, scene.now)
    await _hint(scene, record)


async def _hint(scene: Scene, record: Record) -> None:
    require_unpaused(scene, record)
    if scene.user.id not in (record.seating.starter, *record.seating.names):
        raise Refusal(scene._("Hints are for those who are playing. Make a move first!"))
    record.seating.hinted = True
    await play(scene, record, game_of(record).hint)


@routes.command("board")
async def board(scene: Scene, _text: str) -> None:
    await show(scene, _in_focus(scene))


@routes.button(ShowBoard)
async def board_by_button(scene: Scene, pressed: ShowBoard) -> None:
    await show(scene, _pressed_game(scene, pressed.game_id))


@routes.command("stop")
async def stop(scene: Scene, _text: str) -> None:
    await _stop(scene, _in_focus(scene))


@routes.button(StopGame)
async def stop_by_button(scene: Scene, pressed: StopGame) -> None:
    if record := live_game(scene, pressed.game_id):
        await _stop(scene, record)


@routes.button(SwapGame)
async def swap(scene: Scene, pressed: SwapGame) -> None:
    await game_steps.require_may_start(scene)
    if record := live_game(scene, pressed.game_id):
        await _stop(scene, record)
    if isinstance(scene.event, Pressed):
        # As an event of its own, which will find the old game gone.
        scene.effects.events.append(replace(scene.event, data=pressed.then, query_id=""))


async def _stop(scene: Scene, record: Record) -> None:
    await game_steps.require_may_end(scene, record)
    await game_steps.end(scene, record, stopped=True)


@routes.note(TIME_OUT)
async def time_out(scene: Scene, note: TimeOut) -> None:
    record = live_game(scene, note.game)
    if not record or record.seating.turn != note.turn:
        return
    if note.interrupted:
        await show(scene, record, full_turn=True)
        return

    async def step(table: Table, state: Any) -> Any:
        table.stop_clock()
        return await game_of(record).time_out(table, state)

    await play(scene, record, step)


def _in_focus(scene: Scene) -> Record:
    if record := games.in_focus(scene.db, scene.place):
        return record
    raise no_game(scene)


def _pressed_game(scene: Scene, game_id: int) -> Record:
    """Pressing a game's button brings it into focus."""
    if record := live_game(scene, game_id):
        require_unpaused(scene, record)
        game_steps.take_focus(scene, record)
        return record
    raise Refusal(scene._("That game is over."))
