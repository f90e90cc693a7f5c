"""The puzzles of the day, and each player's one attempt at them."""

import json
from dataclasses import astuple, dataclass, fields
from typing import Any, NamedTuple, Self

from bot.store.database import Database, Write


class Edition(NamedTuple):
    """Names one puzzle."""

    game: str
    language: str
    day: int

    def __str__(self) -> str:
        return f"{self.game}/{self.language}/{self.day}"

    @classmethod
    def parse(cls, text: str) -> Self:
        game, language, day = text.split("/")
        return cls(game, language, int(day))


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

    @property
    def edition(self) -> Edition:
        return Edition(self.game, self.language, self.day)


class Finishers(NamedTuple):
    """How many players ended a puzzle in one way."""

    won: bool
    tries: int
    minutes: int
    players: int


_COLUMNS = [field.name for field in fields(Attempt)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM daily_attempts"
_EDITION = "game = ? AND language = ? AND day = ?"
# Those who came through the chat's links, those who have scored there, and whoever is asking.
_OF_MEMBERS = (
    "FROM (SELECT user_id FROM daily_members WHERE chat_id = ?1"
    " UNION SELECT user_id FROM standings WHERE chat_id = ?1 UNION SELECT ?2)"
    f" CROSS JOIN daily_attempts USING (user_id) WHERE {_EDITION} AND ranked"
)


def find_puzzle(db: Database, edition: Edition) -> tuple[str, dict[str, Any]] | None:
    """Its answer and data."""
    row = db.one(f"SELECT answer, data FROM daily_puzzles WHERE {_EDITION}", *edition)
    return (row[0], json.loads(row[1])) if row else None


async def answers(db: Database, game: str, language: str) -> list[str]:
    """In the order drawn."""
    sql = "SELECT answer FROM daily_puzzles WHERE game = ? AND language = ? ORDER BY rowid"
    return [answer for (answer,) in await db.scan(sql, game, language)]


def add_puzzle(edition: Edition, answer: str, data: dict[str, Any]) -> Write:
    return Write(
        "INSERT OR IGNORE INTO daily_puzzles VALUES (?, ?, ?, ?, ?)",
        (*edition, answer, json.dumps(data)),
    )


def find_attempt(db: Database, user_id: int, edition: Edition) -> Attempt | None:
    row = db.one(f"{_SELECT} WHERE user_id = ? AND {_EDITION}", user_id, *edition)
    return Attempt(*row) if row else None


def latest_attempt(db: Database, user_id: int, game: str) -> Attempt | None:
    """The ranked one at the newest puzzle."""
    sql = f"{_SELECT} WHERE user_id = ? AND game = ? AND ranked ORDER BY day DESC LIMIT 1"
    row = db.one(sql, user_id, game)
    return Attempt(*row) if row else None


def last_zone(db: Database, user_id: int) -> str | None:
    sql = "SELECT zone, max(begun_at) FROM daily_attempts WHERE user_id = ? AND ranked"
    zone: str | None = db.all(sql, user_id)[0][0]
    return zone


def add_attempt(attempt: Attempt) -> Write:
    """The key refuses a second one."""
    marks = ", ".join("?" * len(_COLUMNS))
    return Write(f"INSERT INTO daily_attempts VALUES ({marks})", astuple(attempt))


def finish_attempt(attempt: Attempt) -> Write:
    return Write(
        "UPDATE daily_attempts SET finished = 1, won = ?, tries = ?, seconds = ?, hinted = ?,"
        f" grid = ? WHERE user_id = ? AND {_EDITION}",
        (
            *(attempt.won, attempt.tries, attempt.seconds, attempt.hinted, attempt.grid),
            *(attempt.user_id, attempt.game, attempt.language, attempt.day),
        ),
    )


def streaks(
    db: Database, user_id: int, game: str, now: float, *, winning: Attempt | None = None
) -> tuple[int, int]:
    """The current and the best run of days solved, in any language.

    `winning` is an attempt whose win is not stored yet.
    """
    days = db.all(
        "SELECT day, max(won OR day = ?), min(finished), max(streak_until) FROM daily_attempts"
        " WHERE user_id = ? AND game = ? AND ranked GROUP BY day ORDER BY day",
        *(winning.day if winning else None, user_id, game),
    )
    run = best = 0
    last_won, alive = None, False
    for day, won, finished, streak_until in days:
        if won:
            run = run + 1 if last_won == day - 1 else 1
            best, last_won, alive = max(best, run), day, now < streak_until
        else:
            # An attempt that is still going on holds the streak open, as long as a win would.
            alive = last_won == day - 1 and not finished and now < streak_until
    return run * alive, best


async def finishers(db: Database, edition: Edition, until: float) -> list[Finishers]:
    """Over the whole installation."""
    rows = await db.scan(
        "SELECT won, tries, iif(won AND NOT tries, seconds / 60, 0) AS minutes, count(*)"
        f" FROM daily_attempts WHERE {_EDITION} AND ranked = 1 AND finished = 1"
        " AND begun_at + seconds <= ? GROUP BY won, tries, minutes",
        *(*edition, until),
    )
    return [Finishers(*row) for row in rows]


def add_member(chat: int, user_id: int) -> Write:
    return Write("INSERT OR IGNORE INTO daily_members VALUES (?, ?)", (chat, user_id))


def chats_of(db: Database, user_id: int) -> list[int]:
    sql = (
        "SELECT chat_id FROM daily_members WHERE user_id = ?1"
        " UNION SELECT chat_id FROM standings WHERE user_id = ?1 AND chat_id < 0"
    )
    return [chat for (chat,) in db.all(sql, user_id)]


async def turnout(db: Database, chat: int, edition: Edition, asker: int = 0) -> tuple[int, int]:
    """How many of a chat's members have begun the puzzle, and how many have solved it."""
    sql = f"SELECT count(*), sum(won) {_OF_MEMBERS}"
    [(players, solvers)] = await db.scan(sql, chat, asker, *edition)
    return players, solvers or 0


async def standings(
    db: Database, chat: int, edition: Edition, limit: int, asker: int = 0
) -> list[Attempt]:
    """A chat's members, the best first: unhinted, then by tries, then by time."""
    rows = await db.scan(
        f"SELECT {', '.join(_COLUMNS)} {_OF_MEMBERS}"
        " ORDER BY won DESC, finished, hinted, tries, seconds, begun_at LIMIT ?",
        *(chat, asker, *edition, limit),
    )
    return [Attempt(*row) for row in rows]
