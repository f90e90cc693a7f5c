"""What reaches a running night from outside: typed controls, and the end of a round."""

from collections.abc import Awaitable, Callable
from functools import partial

from markupsafe import Markup

from bot.chat.game_steps import Step, game_of, live_game, play, state_of
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Outcome, Postscript, Table
from bot.games.chain import state as chain
from bot.games.night import rounds
from bot.games.night.game import CONTROLS
from bot.games.night.rounds import (
    BEGIN_ROUND,
    END_ROUND,
    ROUND_OVER,
    RoundDue,
    RoundOver,
    RoundTimeUp,
)
from bot.games.night.state import NAME, Night
from bot.locales.option_words import option_name
from bot.store import games
from bot.store.results import Scoring

routes = Routes()
# A round's places become the night's points, and the night is what counts.
routes.scoring(NAME, Scoring.NOWHERE)


@routes.divert(NAME)
async def control(scene: Scene, text: str) -> bool:
    """Such as /night skip."""
    if (action := option_name(text)) not in CONTROLS:
        return False
    night = next((game for game in games.live(scene.db, scene.place) if game.game == NAME), None)
    if not night:
        raise Refusal(scene._("There is no game night here. /night opens one."))
    await play(scene, night, lambda table, state: game_of(table.record).press(table, state, action))
    return True


async def _in_lobby(action: str, scene: Scene, _text: str) -> bool:
    """/join, /leave and /go are a night's, unless a word chain has the focus."""
    for record in games.live(scene.db, scene.place):
        if record.game == chain.NAME:
            break
        if record.game == NAME:
            await play(
                scene,
                record,
                lambda table, state: game_of(table.record).press(table, state, action),
            )
            return True
    return False


for _action in ("join", "leave", "go"):
    routes.divert(_action)(partial(_in_lobby, _action))


@routes.ending(NAME)
def report_round(table: Table, outcome: Outcome) -> Postscript:
    table.tell(
        table.place,
        ROUND_OVER,
        night=int(table.record.tag),
        round=table.record.id,
        scores=[(result.user, result.points) for result in outcome.results],
        stopped=table.stopped,
    )
    return Postscript(Markup(), play_goes_on=True)


async def _if_still_on(
    step: Callable[..., Awaitable[Night]], scene: Scene, note: RoundOver | RoundTimeUp
) -> None:
    if record := live_game(scene, note.night):
        night: Night = state_of(record)
        if night.round_id == note.round:
            await play(scene, record, partial(step, note), night)


async def _if_still_due(step: Step, scene: Scene, note: RoundDue) -> None:
    if record := live_game(scene, note.night):
        night: Night = state_of(record)
        if night.number == note.number and not (night.round_id or night.paused):
            await play(scene, record, step, night)


routes.note(BEGIN_ROUND)(partial(_if_still_due, rounds.begin_round))
routes.note(END_ROUND)(partial(_if_still_on, rounds.time_up))
routes.note(ROUND_OVER)(partial(_if_still_on, rounds.score_round))
routes.fallback(BEGIN_ROUND)(partial(_if_still_due, rounds.pass_round))
routes.fallback(END_ROUND)(partial(_if_still_on, rounds.drop_round))
routes.fallback(ROUND_OVER)(partial(_if_still_on, rounds.drop_round))
