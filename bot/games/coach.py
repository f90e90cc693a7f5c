"""/analyse: the coach goes over a finished game of Wordle or Mastermind."""

from bot.chat.buttons import whole_number
from bot.chat.game_steps import state_of, table_of
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene, step_aside
from bot.games.coach_report import Report
from bot.games.guessing.ending import Analyse, analyse_in_private_button
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.race import Race, secret_in_play
from bot.games.guessing.race_state import RACE
from bot.games.guessing.round import Round
from bot.games.mastermind.codes import board_of
from bot.games.wordle import Wordle
from bot.locales.speaker import N_
from bot.store import games
from bot.store.games import OWN, Record
from engines.solver import Verdict, jobs

routes = Routes()


@routes.command("analyze")
@routes.command("analyse", N_("Go over the last game with the coach"))
async def analyse_last(scene: Scene, text: str) -> None:
    for record in games.finished(scene.db, scene.place):
        if _is_race(scene, record):
            raise Refusal(
                scene._("Each racer played in private, so that is where I go over a race."),
                [[analyse_in_private_button(scene, record.id)]],
            )
        if record.origin == RACE or _played(scene, record):
            await _analyse_chosen(scene, record)
            return
    raise Refusal(scene._("Finish a game of /wordle or /mastermind here, and I’ll go over it."))


@routes.button(Analyse)
async def analyse_pressed(scene: Scene, pressed: Analyse) -> None:
    record = games.find(scene.db, pressed.game_id)
    await _analyse_chosen(scene, record if record and record.place == scene.place else None)


@routes.link("a")
async def analyse_in_private(scene: Scene, game_id: str) -> None:
    """Ids can be guessed, so the link works only for those who played."""
    record = games.find(scene.db, whole_number(game_id) or 0)
    if not (record and scene.private and scene.user.id in record.seating.names):
        raise Refusal(scene._("I go over a game only with those who played it."))
    if _is_race(scene, record):
        record = games.tagged(scene.db, scene.place.chat, RACE, str(record.id))
    await _analyse_chosen(scene, record)


async def _analyse_chosen(scene: Scene, record: Record | None) -> None:
    if record and (found := _played(scene, record)):
        await _analyse(scene, record, *found)
    elif record and record.origin == RACE and not record.live:
        raise Refusal(scene._("You made no guess in that race, so there is nothing to go over."))
    else:
        raise Refusal(scene._("That button is out of date."))


def _is_race(scene: Scene, record: Record) -> bool:
    """The group's scoreboard, and not a runner's own game."""
    return isinstance(INSTALLED.games.get(record.game), Race)


def _played(scene: Scene, record: Record) -> tuple[GuessingGame, Round] | None:
    """Only a guessing game that is over and has guesses to go over."""
    game = INSTALLED.games.get(record.game)
    if record.live or not isinstance(game, GuessingGame):
        return None
    state: Round = state_of(record)
    return (game, state) if state.guesses else None


async def _analyse(scene: Scene, record: Record, game: GuessingGame, state: Round) -> None:
    _keep_secret(scene, record)
    step_aside(scene)
    scene.charge_heavy_work()
    tiles = isinstance(game, Wordle)
    report = Report(table_of(scene, record), game, state, await _review(scene, state, tiles=tiles))
    again = [[report.table.again_button()]]
    scene.say(report.text(), () if tiles else again)
    if tiles:
        scene.say(report.averages(), again, attachment=report.picture())


async def _review(scene: Scene, state: Round, *, tiles: bool) -> list[Verdict]:
    rules, run = state.rules, scene.world.worker.run_slow
    guesses, tries = [guess.text for guess in state.guesses], state.tries + state.extra_tries
    if rules.symbols:
        return await run(jobs.of_codes, state.secret, guesses, tries, board_of(rules))
    return await run(
        jobs.of_words,
        state.secret,
        guesses,
        tries,
        language=rules.language,
        pegs=not tiles,
        hard=rules.hard,
        pack=rules.pack,
    )


def _keep_secret(scene: Scene, record: Record) -> None:
    """The bot's choices give a secret away as surely as naming it."""
    _ = scene._
    if secret_in_play(scene, record):
        raise Refusal(_("I’ll go over it with you when the race is over."))
    if record.origin != OWN and not scene.private:
        raise Refusal(
            _("Others may still be playing for this secret, so I’ll go over it in private."),
            [[analyse_in_private_button(scene, record.id)]],
        )
