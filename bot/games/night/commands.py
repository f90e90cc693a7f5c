"""What reaches a running night from outside: typed controls, and the end of a round."""

from functools import partial

from markupsafe import Markup

from bot.chat.game_steps import live_game, play
from bot.chat.routes import Routes
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Outcome, Postscript, Table
from bot.games.night.game import CONTROLS
from bot.games.night.rounds import ROUND_OVER, RoundOver, score_round
from bot.games.night.state import NAME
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
    await play(scene, night, lambda table, state: table.game.press(table, state, action))
    return True


async def _in_lobby(action: str, scene: Scene, _text: str) -> bool:
    """/join, /leave and /go are word chain's, unless a night has the focus."""
    for record in games.live(scene.db, scene.place)[:1]:
        if record.game == NAME:
            await play(scene, record, lambda table, state: table.game.press(table, state, action))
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


@routes.note(ROUND_OVER)
async def go_on(scene: Scene, note: RoundOver) -> None:
    if record := live_game(scene, note.night):
        await play(scene, record, partial(score_round, note))
