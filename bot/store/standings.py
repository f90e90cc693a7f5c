"""Leaderboards, and who has chosen to be named on the global one."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.events import User
from bot.store.database import Database, Write

GLOBAL = 0
ALL_GAMES = ""
ALL_TIME = "all"


class Board(NamedTuple):
    chat: int
    game: str
    period: str
    """`ALL_TIME`, or a key of `periods`."""


class Standing(NamedTuple):
    rank: int
    """Players with equal points share it."""
    user: int
    points: int
    name: str
    """Empty where this board may not name the player."""


def periods(now: float) -> dict[str, int]:
    """A number for each period that `now` lies in: by UTC, and with weeks from Monday."""
    date = datetime.fromtimestamp(now, UTC)
    return {
        "today": date.toordinal(),
        "week": date.toordinal() - date.weekday(),
        "month": date.year * 100 + date.month,
        "year": date.year,
    }


async def leaders(db: Database, board: Board, now: float, limit: int) -> list[Standing]:
    rows, key = _rows(board, now)
    best = await db.scan(
        f"SELECT user_id, points, iif(?1 OR named_globally, name, '')"
        f" FROM ({rows} ORDER BY points DESC, user_id DESC LIMIT {limit})"
        " JOIN players USING (user_id) ORDER BY points DESC, user_id DESC",
        *key,
    )
    scores = [points for _, points, _ in best]
    return [Standing(scores.index(points) + 1, user, points, name) for user, points, name in best]


async def standing_of(db: Database, board: Board, now: float, user: int) -> Standing | None:
    """Without a name. None for a player who has no points there."""
    rows, key = _rows(board, now)
    if not (own := db.one(f"{rows} AND user_id = ?", *key, user)):
        return None
    [(ahead,)] = await db.scan(f"SELECT count(*) FROM ({rows} AND points > ?)", *key, own[1])
    return Standing(ahead + 1, user, own[1], "")


def is_named_globally(db: Database, user: int) -> bool:
    return bool(db.one("SELECT 1 FROM players WHERE user_id = ? AND named_globally", user))


def name_globally(user: User, named: bool) -> Write:
    return Write("REPLACE INTO players VALUES (?, ?, ?)", (user.id, user.name, named))


def _rows(board: Board, now: float) -> tuple[str, tuple[object, ...]]:
    """A query for the board's players and their points, and its parameters."""
    sql = (
        f"SELECT user_id, {board.period}_points AS points FROM standings"
        " WHERE chat_id = ?1 AND game = ?2"
    )
    if board.period == ALL_TIME:
        return sql, (board.chat, board.game)
    return f"{sql} AND {board.period} = ?3", (board.chat, board.game, periods(now)[board.period])
