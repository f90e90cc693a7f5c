"""Tells each runner, in their own chat, how a race ended."""

from dataclasses import replace

from markupsafe import Markup

from bot.chat.game_steps import game_of, play
from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.chat.table import Table
from bot.games.guessing import ending
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.race_state import (
    RACE,
    RACE_OVER,
    RaceOver,
)
from bot.games.guessing.round import Round
from bot.locales.speaker import lines
from bot.messages import Rank
from bot.store import games

routes = Routes()


@routes.note(RACE_OVER)
async def tell_runner_the_answer(scene: Scene, news: RaceOver) -> None:
    async def step(table: Table, state: Round) -> Round:
        state = replace(state, race=None)
        if table.record.live:
            table.say(_how_it_ended(table, news), rank=Rank.RESULT)
            return await game.stop(table, state)
        kind = game.kind(state.rules)
        answer = kind.explained(table, state.rules, state.secret)
        buttons = [
            ending.analyse_button(table, table.record.id, state),
            kind.look_up(table, state.rules, state.secret),
        ]
        table.say(lines(_how_it_ended(table, news), answer), buttons, rank=Rank.RESULT)
        return state

    record = games.tagged(scene.db, scene.place.chat, RACE, str(news.race))
    if record and isinstance(found := game_of(record), GuessingGame):
        game = found
        await play(scene, record, step)


def _how_it_ended(table: Table, news: RaceOver) -> Markup:
    _ = table._
    prize = _.plural(
        "⭐ You get +{n} point for place {place}.",
        "⭐ You get +{n} points for place {place}.",
        news.points,
        place=news.place,
    )
    if not news.place:  # The note was written by release 1.0.0.
        prize = _.plural("⭐ +{n} point", "⭐ +{n} points", news.points)
    return lines(
        _("🏁 The race is over."),
        *(_("🏆 {name} wins!", name=name) for name in news.winners),
        prize if news.points else None,
    )
