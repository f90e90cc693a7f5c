"""How a guessing game ends: the verdict, the scores and the grid to share."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.chat.buttons import ButtonData
from bot.chat.scene import Scene
from bot.chat.table import Table
from bot.games.guessing import board
from bot.games.guessing.display import Display
from bot.games.guessing.race_state import RACE, RACE_PROGRESS
from bot.games.guessing.round import Round
from bot.locales.speaker import bold, joined, lines, paragraphs
from bot.messages import Button, plain_text
from bot.store.results import Result

EARNERS_SHOWN = 20
SHARED_ROWS = 12
"""A copy button holds 256 characters."""


@dataclass(frozen=True)
class Analyse(ButtonData, prefix="analyse"):
    game_id: int


def finish(game: Display, table: Table, state: Round) -> None:
    report_to_race(game, table, state, done=True)
    grid = "\n".join(game.tiles(table, state.secret, guess.text) for guess in state.guesses)
    scores = _scores(game, table, state)
    kind = game.kind(state.rules)
    sealed = bool(state.race) and not state.solved
    verdict = (
        table._("I’ll tell you the answer when the race is over.")
        if sealed
        else lines(_verdict(game, table, state), kind.meaning(state.rules, state.secret))
    )
    table.finish(
        paragraphs(
            board.heading(table, state),
            board.rows(game, table, state),
            verdict,
            lines(board.hints(table, state), standings(table, scores)),
        ),
        scores,
        grid=grid,
        buttons=[
            [_share_button(table, state, grid), *analyse_button(table, table.record.id, state)]
            if state.guesses
            else [],
            [] if sealed else kind.look_up(table, state.rules, state.secret),
        ],
    )


def report_to_race(game: Display, table: Table, state: Round, *, done: bool) -> None:
    if state.race:
        last = state.guesses[-1].text if state.guesses else ""
        table.tell(
            state.race,
            RACE_PROGRESS,
            race=int(table.record.tag),
            user=table.place.chat,
            name=table.name(table.place.chat),
            tiles=last and game.tiles(table, state.secret, last),
            tries=len(state.guesses),
            solved=state.solved,
            done=done,
        )


def analyse_button(scene: Scene, game_id: int, state: Round) -> list[Button]:
    wanted = state.guesses and not state.race
    return [Analyse(game_id).button(scene._("🔬 Analyse"))] if wanted else []


def analyse_in_private_button(scene: Scene, game_id: int) -> Button:
    return Button(scene._("🔬 Analyse"), url=scene.world.telegram.me.link(f"a_{game_id}"))


def _verdict(game: Display, table: Table, state: Round) -> Markup:
    _ = table._
    if not state.solved:
        return game.kind(state.rules).revealed(table, state.rules, state.secret)
    secret = bold(game.kind(state.rules).shown(state.rules, state.secret))
    tries = len(state.guesses)
    if table.private:
        return _.plural(
            "🎉 {secret} it is! Solved in {n} try.",
            "🎉 {secret} it is! Solved in {n} tries.",
            tries,
            secret=secret,
        )
    return _("🎉 {secret} it is! Solved by {name}.", secret=secret, name=table.user.name)


def _scores(game: Display, table: Table, state: Round) -> list[Result]:
    """A shared board is won by all who guessed. A racer is scored by the race."""
    if table.record.origin == RACE:
        return []
    won = state.solved and not state.extra_tries
    tries = len(state.guesses) if won and table.private else 0
    return [
        Result(user, won, points, points * game.is_ranked(state.rules), tries)
        for user, points in state.points().items()
    ]


def standings(table: Table, scores: list[Result]) -> Markup | None:
    earners = sorted((score for score in scores if score.points), key=lambda score: -score.points)
    if not earners or table.earns_nothing:
        return None
    if table.private:
        return table._.plural("⭐ +{n} point", "⭐ +{n} points", earners[0].points)
    shown = (f"{table.name(score.user)} +{score.points}" for score in earners[:EARNERS_SHOWN])
    return "⭐ " + joined(" · ", shown)


def _share_button(table: Table, state: Round, grid: str) -> Button:
    score = f"{len(state.guesses) if state.solved else 'X'}/{state.tries + state.extra_tries}"
    title = plain_text(table.heading(score + "*" * state.rules.hard + "💡" * bool(state.hints)))
    rows = grid.split("\n")
    if len(rows) > SHARED_ROWS:
        rows = ["…", *rows[-SHARED_ROWS:]]
    # Without the game's emoji, which would read as a tile.
    return Button(table._("📋 Copy result"), copy="\n".join([title.partition(" ")[2], *rows]))
