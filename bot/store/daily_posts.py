"""What each subscription has posted, and how many played it."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bot.store.daily_puzzles import Edition
from bot.store.database import Database, Row, Write

Bars = list[tuple[str, int]]


class Turnout(NamedTuple):
    players: int
    newcomers: int
    solvers: int
    tries: int
    """The sum of the solvers' tries."""


@dataclass(frozen=True, slots=True)
class Post:
    token: str
    day: int
    edition: Edition
    posted_at: float
    chart: Bars | None = None
    """How the puzzle before it went, as first posted. None if that is yet to be counted."""
    shown: int = 0
    """A checksum of its caption, so that a recount that changes nothing sends nothing."""
    turnout: Turnout | None = None
    """Stored when the next post gives its answer."""


_SELECT = "SELECT * FROM daily_posts WHERE token = ?"


def find(db: Database, token: str, day: int) -> Post | None:
    return next(map(_post, db.all(f"{_SELECT} AND day = ?", token, day)), None)


def between(db: Database, token: str, first: int, last: int) -> list[Post]:
    sql = f"{_SELECT} AND day BETWEEN ? AND ? ORDER BY day"
    return list(map(_post, db.all(sql, token, first, last)))


def of_own(db: Database, edition: Edition) -> Post | None:
    """The post that brought one of a subscription's own puzzles."""
    sql = f"{_SELECT} AND game = ? AND language = ? AND number = ?"
    return next(map(_post, db.all(sql, edition.owner, *edition)), None)


def last_number(db: Database, edition: Edition) -> int:
    """Of the own puzzles in this edition's series; 0 before the first."""
    sql = "SELECT max(number) FROM daily_posts WHERE token = ? AND game = ? AND language = ?"
    return db.all(sql, edition.owner, edition.game, edition.language)[0][0] or 0


def answered_at(db: Database, chat: int, edition: Edition) -> float | None:
    """When a group or channel first gave this puzzle's answer, by following it with a post."""
    when: float | None = db.all(
        "SELECT min(later.posted_at) FROM subscriptions"
        " JOIN daily_posts AS post USING (token) JOIN daily_posts AS later USING (token)"
        " WHERE chat_id = ? AND (post.game, post.language, post.number) = (?, ?, ?)"
        " AND later.day > post.day",
        *(chat, *edition),
    )[0][0]
    return when


def days_posted(db: Database, token: str) -> list[int]:
    return [
        day for (day,) in db.all("SELECT day FROM daily_posts WHERE token = ? ORDER BY 1", token)
    ]


def save(post: Post) -> Write:
    chart = None if post.chart is None else json.dumps(post.chart)
    return Write(
        "REPLACE INTO daily_posts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            post.token,
            post.day,
            *post.edition,
            post.posted_at,
            chart,
            post.shown,
            *(post.turnout or [None] * 4),
        ),
    )


def forget_after(token: str, day: int) -> Write:
    return Write("DELETE FROM daily_posts WHERE token = ? AND day > ?", (token, day))


def _post(row: Row) -> Post:
    token, day, game, language, number, posted_at, chart, shown, *counts = row
    bars = None if chart is None else [(label, count) for label, count in json.loads(chart)]
    turnout = None if counts[0] is None else Turnout(*counts)
    return Post(token, day, Edition(game, language, number), posted_at, bars, shown, turnout)
