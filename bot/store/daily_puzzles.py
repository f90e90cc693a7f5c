"""The puzzles of the day, each stored when it is first needed, and the posts that brought them."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from bot.store.database import Database, Row, Write

IS_EDITION = "game = ? AND language = ? AND day = ?"
_POSTS = "SELECT * FROM daily_posts WHERE token = ?"

Bars = list[tuple[str, int]]


class Edition(NamedTuple):
    """Names one puzzle.

    For the puzzle that everyone gets, `game` is the game's name and `day` the date's number. For a
    subscription's own, `game` is `name@token`, and `day` counts that subscription's puzzles from 1.
    """

    game: str
    language: str
    day: int

    def __str__(self) -> str:
        return f"{self.game}/{self.language}/{self.day}"

    @classmethod
    def parse(cls, text: str) -> Self:
        game, language, day = text.split("/")
        return cls(game, language, int(day))

    @property
    def game_name(self) -> str:
        return self.game.partition("@")[0]

    @property
    def owner(self) -> str:
        """The token of the subscription whose own puzzle this is; "" for everyone's."""
        return self.game.partition("@")[2]


@dataclass(frozen=True, slots=True)
class Drawn:
    answer: str
    data: dict[str, Any]
    open_until: float | None = None
    """After this, nothing offers it for rank. None for an own puzzle that is not posted yet."""
    for_archive: bool = False
    """Whether it was drawn only after its day. Such a puzzle uses up no answer."""
    pack: str = ""
    options: str = ""
    """A checksum of what an own puzzle was drawn with."""
    passed_over: list[str] = field(default_factory=list)
    """The answers that a preview turned down."""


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


def find(db: Database, edition: Edition) -> Drawn | None:
    row = db.one(
        "SELECT answer, data, open_until, for_archive, pack, options, passed_over"
        f" FROM daily_puzzles WHERE {IS_EDITION}",
        *edition,
    )
    if not row:
        return None
    answer, data, open_until, for_archive, pack, options, passed = row
    return Drawn(
        answer, json.loads(data), open_until, for_archive, pack, options, json.loads(passed)
    )


async def answers(db: Database, game: str, language: str) -> list[str]:
    """In the order drawn, without previews and puzzles drawn for the archive."""
    rows = await db.scan(
        "SELECT answer FROM daily_puzzles WHERE game = ? AND language = ?"
        " AND open_until IS NOT NULL AND NOT for_archive ORDER BY rowid",
        *(game, language),
    )
    return [answer for (answer,) in rows]


def save(edition: Edition, drawn: Drawn) -> Write:
    """Replaces a preview, but never a puzzle that has been offered."""
    return Write(
        "INSERT INTO daily_puzzles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
        " answer = ?4, data = ?5, pack = ?8, options = ?9, passed_over = ?10"
        " WHERE open_until IS NULL",
        (
            *(*edition, drawn.answer, json.dumps(drawn.data), drawn.open_until),
            *(drawn.for_archive, drawn.pack, drawn.options, json.dumps(drawn.passed_over)),
        ),
    )


def is_open(db: Database, edition: Edition, now: float) -> bool:
    sql = f"SELECT 1 FROM daily_puzzles WHERE {IS_EDITION} AND open_until > ?"
    return bool(db.one(sql, *edition, now))


def keep_open(edition: Edition, until: float) -> Write:
    return Write(
        "UPDATE daily_puzzles SET open_until = ?1"
        f" WHERE {IS_EDITION} AND coalesce(open_until, 0) < ?1",
        (until, *edition),
    )


def find_post(db: Database, token: str, day: int) -> Post | None:
    return next(map(_post, db.all(f"{_POSTS} AND day = ?", token, day)), None)


def posts_between(db: Database, token: str, first: int, last: int) -> list[Post]:
    sql = f"{_POSTS} AND day BETWEEN ? AND ? ORDER BY day"
    return list(map(_post, db.all(sql, token, first, last)))


def post_of_own(db: Database, edition: Edition) -> Post | None:
    """The post that brought one of a subscription's own puzzles."""
    sql = f"{_POSTS} AND game = ? AND language = ? AND number = ?"
    return next(map(_post, db.all(sql, edition.owner, *edition)), None)


def last_number(db: Database, edition: Edition) -> int:
    """Of the own puzzles in this edition's series; 0 before the first."""
    sql = "SELECT max(number) FROM daily_posts WHERE token = ? AND game = ? AND language = ?"
    return db.value(sql, edition.owner, edition.game, edition.language, default=0)


def answered_at(db: Database, chat: int, edition: Edition) -> float | None:
    """When a group or channel first gave this puzzle's answer, by following it with a post."""
    sql = (
        "SELECT min(later.posted_at) FROM subscriptions"
        " JOIN daily_posts AS post USING (token) JOIN daily_posts AS later USING (token)"
        " WHERE chat_id = ? AND (post.game, post.language, post.number) = (?, ?, ?)"
        " AND later.day > post.day"
    )
    return db.value(sql, chat, *edition, default=None)


def days_posted(db: Database, token: str) -> list[int]:
    return [
        day for (day,) in db.all("SELECT day FROM daily_posts WHERE token = ? ORDER BY 1", token)
    ]


def save_post(post: Post) -> Write:
    chart = None if post.chart is None else json.dumps(post.chart)
    row = (post.token, post.day, *post.edition, post.posted_at, chart, post.shown)
    sql = "REPLACE INTO daily_posts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    return Write(sql, (*row, *(post.turnout or [None] * 4)))


def forget_posts_after(token: str, day: int) -> Write:
    return Write("DELETE FROM daily_posts WHERE token = ? AND day > ?", (token, day))


def _post(row: Row) -> Post:
    token, day, game, language, number, posted_at, chart, shown, *counts = row
    bars = None if chart is None else [(label, count) for label, count in json.loads(chart)]
    turnout = None if counts[0] is None else Turnout(*counts)
    return Post(token, day, Edition(game, language, number), posted_at, bars, shown, turnout)
