"""Each player's one attempt at a puzzle of the day."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from bot.store.daily_puzzles import IS_EDITION, Edition, answers
from bot.store.database import Database, Row, Write

__all__ = ["Attempt", "Edition", "answers", "streaks"]

WhyPractice = Literal["", "seen", "answer_known", "answer_out", "no_move"]
"""Empty for a puzzle whose day had passed. The answer was posted before the attempt for
"answer_known", and during it for "answer_out"."""

_DAY = 86400


@dataclass(frozen=True, slots=True)
class Attempt:
    user_id: int
    game: str
    language: str
    day: int
    name: str
    ranked: bool
    zone: str
    """The time zone by which this was the day's puzzle."""
    begun_at: float
    streak_until: float
    """The last moment to begin the next day's puzzle in the way that this one was."""
    finished: bool = False
    won: bool = False
    tries: int = 0
    """0 in a game that does not count them."""
    seconds: int = 0
    hinted: bool = False
    grid: str = ""
    source: str = ""
    """The token of the group's or channel's subscription that the player came through."""
    days_off: int = 0
    """How many days after this one have no post there. They break no streak."""
    why_practice: WhyPractice = ""

    @property
    def edition(self) -> Edition:
        return Edition(self.game, self.language, self.day)


class Finishers(NamedTuple):
    """How many players ended a puzzle in one way."""

    won: bool
    tries: int
    minutes: int
    players: int


COLUMNS = [field.name for field in fields(Attempt)]
_SELECT = f"SELECT {', '.join(COLUMNS)} FROM daily_attempts"


def find_attempt(db: Database, user_id: int, edition: Edition) -> Attempt | None:
    row = db.one(f"{_SELECT} WHERE user_id = ? AND {IS_EDITION}", user_id, *edition)
    return Attempt(*row) if row else None


def latest_day(db: Database, user_id: int, game: str, at_most: int) -> int:
    """Of the newest puzzle played for rank; 0 if there is none."""
    sql = (
        "SELECT max(day) FROM daily_attempts WHERE user_id = ? AND game = ? AND day <= ? AND ranked"
    )
    return db.all(sql, user_id, game, at_most)[0][0] or 0


def attempts_up_to(db: Database, user_id: int, last: Edition, count: int) -> dict[int, Attempt]:
    """At `last` and the puzzles before it, by number."""
    rows = db.all(
        f"{_SELECT} WHERE user_id = ? AND game = ? AND language = ? AND day <= ? AND day > ?",
        *(user_id, *last, last.day - count),
    )
    return {row[3]: Attempt(*row) for row in rows}


def last_played(db: Database, user_id: int) -> Edition | None:
    """The last puzzle begun for rank."""
    sql = "SELECT game, language, day FROM daily_attempts WHERE user_id = ? AND ranked"
    row = db.one(f"{sql} ORDER BY begun_at DESC LIMIT 1", user_id)
    return Edition(*row) if row else None


def last_zone(db: Database, user_id: int) -> str | None:
    sql = "SELECT zone, max(begun_at) FROM daily_attempts WHERE user_id = ? AND ranked"
    zone: str | None = db.all(sql, user_id)[0][0]
    return zone


def add_attempt(attempt: Attempt) -> Write:
    """The key refuses a second one."""
    marks = ", ".join("?" * len(COLUMNS))
    return Write(f"INSERT INTO daily_attempts VALUES ({marks})", astuple(attempt))


def update_attempt(attempt: Attempt) -> Write:
    changing = ("ranked", "why_practice", "finished", "won", "tries", "seconds", "hinted", "grid")
    return Write(
        f"UPDATE daily_attempts SET {' = ?, '.join(changing)} = ?"
        f" WHERE user_id = ? AND {IS_EDITION}",
        (*(getattr(attempt, name) for name in changing), attempt.user_id, *attempt.edition),
    )


def change_origin(game_id: int, origin: str) -> Write:
    """For a running attempt that turns into practice."""
    return Write("UPDATE games SET origin = ? WHERE id = ?", (origin, game_id))


def prolong_streak(user_id: int, game: str, day: int, until: float) -> Write:
    return Write(
        "UPDATE daily_attempts SET streak_until = max(streak_until, ?)"
        " WHERE user_id = ? AND game = ? AND day = ?",
        (until, user_id, game, day),
    )


def excuse_days(source: str, edition: Edition, days_off: int, until: float) -> Write:
    """For those who played a subscription's post, if days without one came after it."""
    return Write(
        "UPDATE daily_attempts SET days_off = max(days_off, ?), streak_until = max(streak_until, ?)"
        f" WHERE {IS_EDITION} AND source = ?",
        (days_off, until, *edition, source),
    )


def streaks(
    db: Database, user_id: int, game: str, now: float, *, winning: Attempt | None = None
) -> tuple[int, int]:
    """The current and the best run of days solved, in any language.

    A chat's own puzzle is a series apart, with other numbers in each language. These are the
    longest runs of any series, or those of `winning`, an attempt whose win is not stored yet.
    """
    # An attempt from more than a day ahead was made while the bot's date was wrong.
    rows = db.all(
        "SELECT iif(instr(game, '@'), game || '/' || language, game) AS series,"
        " day, max(won OR day = ?3), min(finished), max(streak_until), max(days_off)"
        " FROM daily_attempts WHERE user_id = ?1 AND ranked AND begun_at < ?4"
        " AND (series = ?2 OR series GLOB ?2 || iif(?3 IS NULL, '@*', '/' || ?5))"
        " GROUP BY series, day ORDER BY series, day",
        *(user_id, game, winning and winning.day, now + _DAY, winning and winning.language),
    )
    runs = [(0, 0), *(_runs(days, now) for _series, days in groupby(rows, itemgetter(0)))]
    return max(current for current, _best in runs), max(best for _current, best in runs)


def _runs(days: Iterable[Row], now: float) -> tuple[int, int]:
    run = best = next_due = 0
    alive = False
    for _series, day, won, finished, streak_until, days_off in days:
        if won:
            run = run + 1 if day <= next_due else 1
            best, alive = max(best, run), now < streak_until
            next_due = max(next_due, day + 1 + days_off)
        else:
            # An attempt that is still going on holds the streak open, as long as a win would.
            alive = day <= next_due and not finished and now < streak_until
            next_due = min(next_due, day)
    return run * alive, best


def comparison(db: Database, attempt: Attempt) -> tuple[int, int, int]:
    """How many others have finished the puzzle, solved it, and solved it better than `attempt`.

    Any solve without a hint is better than one with.
    """
    measure = "tries" if attempt.tries else "seconds"
    [(others, solvers, better)] = db.all(
        f"SELECT count(*), total(won), total(won AND (hinted, {measure}) < (?, ?))"
        f" FROM daily_attempts WHERE {IS_EDITION} AND ranked = 1 AND finished = 1 AND user_id != ?",
        *(attempt.hinted, getattr(attempt, measure), *attempt.edition, attempt.user_id),
    )
    return others, int(solvers), int(better)


async def finishers(db: Database, edition: Edition, until: float) -> list[Finishers]:
    """Over the whole installation."""
    rows = await db.scan(
        "SELECT won, tries, iif(won AND NOT tries, seconds / 60, 0) AS minutes, count(*)"
        f" FROM daily_attempts WHERE {IS_EDITION} AND ranked = 1 AND finished = 1"
        " AND begun_at + seconds <= ? GROUP BY won, tries, minutes",
        *(*edition, until),
    )
    return [Finishers(*row) for row in rows]
