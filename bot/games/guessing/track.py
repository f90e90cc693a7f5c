"""The state of a race, its prizes, and the scoreboard that the group watches."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.chat.table import Table
from bot.games.guessing import board
from bot.games.guessing.round import Rules
from bot.locales.speaker import joined, lines
from bot.store.results import Result

RUNNERS_SHOWN = 30
PRIZES = (20, 15, 12, 10)
"""By finishing place; the last is for anyone else who solves it."""
_MEDALS = ("🥇", "🥈", "🥉", "✅")


@dataclass(frozen=True, slots=True)
class Runner:
    started: float
    seconds: float = 0
    tiles: str = ""
    tries: int = 0
    solved: bool = False
    done: bool = False

    @property
    def standing(self) -> tuple[float, ...]:
        """Solvers by fewest tries and then least time; those still running; those who are out."""
        return (0, self.tries, self.seconds) if self.solved else (1 + self.done, self.started)


@dataclass(frozen=True, slots=True)
class Track:
    rules: Rules
    secret: str
    token: str
    """In the link, so that a stranger cannot join by counting game ids."""
    runners: dict[int, Runner]

    def order(self) -> list[tuple[int, Runner]]:
        return sorted(self.runners.items(), key=lambda entry: entry[1].standing)

    def scores(self) -> list[Result]:
        """For those who guessed at all."""
        return [
            _score(user, runner, place, contested=len(self.runners) > 1)
            for place, (user, runner) in enumerate(self.order())
            if runner.tries
        ]


def _score(user: int, runner: Runner, place: int, contested: bool) -> Result:
    points = PRIZES[min(place, len(PRIZES) - 1)] * runner.solved
    won = runner.solved and place == 0
    return Result(user, won, points, points * contested, runner.tries * won)


def heading(table: Table, state: Track) -> Markup:
    return table.heading(board.special_rule(table, state.rules))


def scoreboard(table: Table, state: Track) -> Markup:
    rows = []
    for place, (user, runner) in enumerate(state.order()[:RUNNERS_SHOWN]):
        badge = _MEDALS[min(place, 3)] if runner.solved else "❌" if runner.done else "🏃"
        minutes, seconds = divmod(round(runner.seconds), 60)
        details = [
            joined(" ", [badge, runner.tiles, f"{runner.tries}/{state.rules.tries}"]),
            table.name(user),
            f"{minutes}:{seconds:02}" if runner.solved else None,
        ]
        rows.append(joined(" · ", details))
    hidden = len(state.runners) - RUNNERS_SHOWN
    return lines(*rows, f"… +{hidden}" if hidden > 0 else None)
