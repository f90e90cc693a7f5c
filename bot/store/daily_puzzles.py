"""The puzzles of the day, each stored when it is first needed."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from bot.store.database import Database, Write

IS_EDITION = "game = ? AND language = ? AND day = ?"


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
