"""The state of a race, its prizes, and the scoreboard that the group watches."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from bot.chat.table import Table
from bot.events import NoteType
from bot.games.guessing import board
from bot.games.guessing.line_width import Credited, credited_rows
from bot.games.guessing.round import Rules
from bot.games.guessing.tiles import coloured
from bot.locales.speaker import lines, minutes_and_seconds
from bot.store.results import Result

RACE = "race"
RUNNERS_SHOWN = 30
PRIZES = (20, 15, 12, 10)
"""By finishing place; the last is for anyone else who solves it."""
_MEDALS = ("🥇", "🥈", "🥉", "✅")


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A runner's news, for the group."""

    race: int
    user: int
    name: str
    tiles: str
    tries: int
    solved: bool
    done: bool


@dataclass(frozen=True, kw_only=True)
class RaceOver:
    """The group's news, for a runner."""

    race: int
    winners: Sequence[str] = ()
    points: int = 0
    place: int = 0


RACE_PROGRESS = NoteType("race_progress", Progress)
RACE_OVER = NoteType("race_over", RaceOver)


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
class RaceState:
    rules: Rules
    secret: str
    token: str
    """In the link, so that a stranger cannot join by counting game ids."""
    runners: dict[int, Runner]
    ranked: bool = True
    """Whether its rules allow global points."""
    removed: tuple[int, ...] = ()
    """Runners whom an admin has taken out."""

    def order(self) -> list[tuple[int, Runner]]:
        return sorted(self.runners.items(), key=lambda entry: entry[1].standing)

    @property
    def is_contested(self) -> bool:
        """Someone who joins and never guesses is no rival."""
        return sum(bool(runner.tries) for runner in self.runners.values()) > 1

    @property
    def is_decided(self) -> bool:
        """A runner without a rival waits for one, or for the clock."""
        return self.is_contested and all(runner.done for runner in self.runners.values())

    def scores(self) -> list[Result]:
        """For those who guessed at all, the best first."""
        return [
            _score(user, runner, place, ranked=self.ranked and self.is_contested)
            for place, (user, runner) in enumerate(self.order())
            if runner.tries
        ]


def _score(user: int, runner: Runner, place: int, ranked: bool) -> Result:
    points = PRIZES[min(place, len(PRIZES) - 1)] * runner.solved
    won = runner.solved and place == 0
    return Result(user, won, points, global_points=points * ranked, tries=runner.tries * won)


def heading(table: Table, state: RaceState) -> Markup:
    return table.heading(board.special_rule(table, state.rules))


def scoreboard(table: Table, state: RaceState) -> Markup:
    rows = []
    for place, (user, runner) in enumerate(state.order()[:RUNNERS_SHOWN]):
        badge = _MEDALS[min(place, 3)] if runner.solved else "❌" if runner.done else "🏃"
        tiles = coloured(table, runner.tiles)
        row = " ".join(filter(None, [badge, tiles, f"{runner.tries}/{state.rules.tries}"]))
        time = f" · {minutes_and_seconds(runner.seconds)}" if runner.solved else ""
        rows.append(Credited(row, table.name(user), time))
    hidden = len(state.runners) - RUNNERS_SHOWN
    return lines(*credited_rows(rows), f"… +{hidden}" if hidden > 0 else None)
