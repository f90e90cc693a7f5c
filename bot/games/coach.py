"""/analyse: the coach goes over a finished game of Wordle or Mastermind."""

from collections.abc import Sequence
from statistics import fmean

from markupsafe import Markup

from bot.chat.buttons import whole_number
from bot.chat.game_steps import state_of, table_of
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene, step_aside
from bot.chat.table import Table
from bot.games.guessing import board
from bot.games.guessing.game import FREE_PLAY, NIGHT, RACE, Analyse, GuessingGame
from bot.games.guessing.race import Race, analyse_in_private_button
from bot.games.guessing.round import Round, view
from bot.locales.speaker import lines, paragraphs
from bot.messages import Attachment
from bot.store import games
from bot.store.games import Record
from engines.solver import Verdict, review_codes, review_words
from wordlists.languages import LANGUAGES

routes = Routes()


@routes.command("analyze")
@routes.command("analyse")
async def analyse_last(scene: Scene, text: str) -> None:
    for record in games.finished(scene.db, scene.place):
        if isinstance(INSTALLED.games.get(record.game), Race):
            raise Refusal(
                scene._("Each racer played in private, so that is where I go over a race."),
                [[analyse_in_private_button(scene, record.id)]],
            )
        if record.origin == RACE or _played(record):
            await _analyse(scene, record)
            return
    raise Refusal(scene._("Finish a game of /wordle or /mastermind here, and I’ll go over it."))


@routes.button(Analyse)
async def analyse_pressed(scene: Scene, pressed: Analyse) -> None:
    record = games.find(scene.db, pressed.game_id)
    await _analyse(scene, record if record and record.place == scene.place else None)


@routes.link("a")
async def analyse_in_private(scene: Scene, game_id: str) -> None:
    """Ids can be guessed, so the link works only for those who played."""
    record = games.find(scene.db, whole_number(game_id) or 0)
    if not (record and scene.private and scene.user.id in record.seating.names):
        raise Refusal(scene._("I go over a game only with those who played it."))
    if isinstance(INSTALLED.games.get(record.game), Race):
        record = games.tagged(scene.db, scene.place.chat, RACE, str(record.id))
    await _analyse(scene, record)


def _played(record: Record) -> Round | None:
    """Only a guessing game that is over and has guesses to go over."""
    if record.live or not isinstance(INSTALLED.games.get(record.game), GuessingGame):
        return None
    state: Round = state_of(record)
    return state if state.guesses else None


async def _analyse(scene: Scene, record: Record | None) -> None:
    _, state = scene._, record and _played(record)
    if record and not state and record.origin == RACE and not record.live:
        raise Refusal(_("You made no guess in that race, so there is nothing to go over."))
    if not (record and state):
        raise Refusal(_("That button is out of date."))
    # The coach's choices give a secret away as surely as naming it.
    race = games.find(scene.db, int(record.tag)) if record.origin == RACE else None
    if race and race.live:
        raise Refusal(_("I’ll go over it with you when the race is over."))
    if record.origin not in FREE_PLAY and not scene.private:
        raise Refusal(
            _("Others may still be playing for this secret, so I’ll go over it in private."),
            [[analyse_in_private_button(scene, record.id)]],
        )
    step_aside(scene)
    scene.charge_heavy_work()
    table, verdicts = table_of(scene, record), await _review(scene, state)
    again = [] if record.origin == NIGHT else [[table.again_button()]]
    skill, luck = round(fmean(v.skill for v in verdicts)), round(fmean(v.luck for v in verdicts))
    averages = _("🧠 Skill {skill} · 🍀 Luck {luck}", skill=skill, luck=luck)
    has_picture = not state.rules.pegs and LANGUAGES[record.seating.language].drawable
    scene.say(_report(table, state, verdicts, averages), () if has_picture else again)
    if has_picture:
        picture = _picture(table, state, verdicts) | {"skill": skill, "luck": luck}
        scene.say(averages, again, attachment=Attachment("analysis", picture))


async def _review(scene: Scene, state: Round) -> list[Verdict]:
    rules, run = state.rules, scene.world.worker.run_slow
    game = (state.secret, [guess.text for guess in state.guesses], state.all_tries)
    if rules.symbols:
        return await run(review_codes, *game, rules.codes)
    return await run(review_words, *game, rules.language, rules.pegs, rules.hard, rules.pack)


def _report(table: Table, state: Round, verdicts: Sequence[Verdict], averages: Markup) -> Markup:
    _, shown = table._, state.rules.words.shown
    guesses = [
        lines(
            board.row(table, state.rules, each.guess, state.feedback(each.guess)),
            f"{each.before} → {each.after} · 🧠 {each.skill} · 🍀 {each.luck} · "
            f"🤖 {'✓' if each.best == each.guess else shown(each.best)}",
        )
        for each in verdicts
    ]
    notes = [
        _(
            "→ the possibilities before and after\n🧠 skill: 99 is the best guess there was\n"
            "🍀 luck: 50 is a usual outcome\n🤖 what I would have played"
        )
    ]
    if any(each.sampled for each in verdicts):
        notes.append(_("There were too many possibilities to try, so I used a sample."))
    if any(each.narrowed for each in verdicts):
        notes.append(_("There were too many guesses to try, so I narrowed them down."))
    if state.hints:
        notes.append(_("These figures leave out what the hints told you."))
    heading = board.heading(table, view(state, 0, counting=False))
    return paragraphs(lines(heading, averages), *guesses, lines(*notes))


def _picture(table: Table, state: Round, verdicts: Sequence[Verdict]) -> dict[str, object]:
    _, words = table._, state.rules.words
    rows = [
        {
            "guess": words.language.upper(each.guess),
            "tiles": state.feedback(each.guess),
            "left": _.plain("Possible: {before} → {after}", before=each.before, after=each.after),
            "advice": _.plain("My choice too")
            if each.best == each.guess
            else _.plain("My choice: {guess}", guess=words.shown(each.best)),
            "skill": each.skill,
            "luck": each.luck,
        }
        for each in verdicts
    ]
    return {
        "title": _.plain("Analysis"),
        "subtitle": f"{_.plain(table.game.title)} · {len(verdicts)}/{state.all_tries}",
        "skill_label": _.plain("Skill"),
        "luck_label": _.plain("Luck"),
        "colour_blind": table.chat.preferences.colour_blind,
        "rows": rows,
    }
