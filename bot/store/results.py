"""How each player fared in each game, and what that adds up to: tallies, boards and crowns."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import Enum, auto
from typing import NamedTuple

from bot.events import User
from bot.store.database import Database, Write
from bot.store.games import Record
from bot.store.names import shown_name

_DAILY = "daily"
"""The origin of games that pay beyond the day's cap. A subscription can have puzzles of its own,
so even these stop at twice the cap."""
GLOBAL = 0
ALL_GAMES = ""
ALL_TIME = "all"
LAST_WEEK, LAST_MONTH = "last week", "last month"
PAST_PERIODS = (LAST_WEEK, LAST_MONTH)
DAILY_CAP = 1000
"""Once a player has this many global points in a UTC day, only daily puzzles add more."""
POINTS_TODAY = (
    "coalesce((SELECT today_points FROM standings"
    " WHERE chat_id = 0 AND game = '' AND user_id = ? AND today = ?), 0)"
)
"""SQL for a player's global points, given their id and the number of the day."""

_BANNED = "(SELECT chat_id FROM bans)"


class Scoring(Enum):
    """Where a game's results count."""

    GLOBAL = auto()
    OWN_CHAT = auto()
    NOWHERE = auto()


@dataclass(frozen=True, slots=True)
class Result:
    user: int
    won: bool
    points: int
    global_points: int
    """The part of `points` that counts on the global board."""
    tries: int = 0
    """Of a guessing game that this player won."""
    chain_length: int = 0


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's results in one game, over all chats."""

    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    points: int = 0
    longest_chain: int = 0
    tries: dict[int, int] = field(default_factory=dict)
    """Wins, by the number of tries that they took."""
    draws: int = 0


def add(record: Record, game: str, result: Result, now: float) -> list[Write]:
    if result.user in record.seating.erased:
        return []
    # Anyone may be behind an anonymous admin or a channel.
    global_points = result.global_points if result.user > 0 else 0
    cap, numbers = DAILY_CAP * (2 if record.origin == _DAILY else 1), periods(now)
    return [
        Write(
            "INSERT INTO new_result VALUES (?, ?, ?, ?, ?, ?, ?,"
            f" max(0, min(?, ? - {POINTS_TODAY})), ?, ?, ?, ?, ?, ?, ?)",
            (
                *(record.id, result.user, record.place.chat, game, int(now), result.won),
                *(result.points, global_points, cap, result.user, numbers["today"]),
                *(result.tries, result.chain_length),
                record.seating.names.get(result.user, ""),
                *numbers.values(),
            ),
        )
    ]


def tallies(db: Database, user: int) -> dict[str, Tally]:
    rows = db.all(
        "SELECT game, tries, draws, played, won, streak, best_streak, points, longest_chain"
        " FROM tallies WHERE user_id = ?",
        user,
    )
    return {
        game: replace(Tally(*counts), tries=_by_tries(tries), draws=draws)
        for game, tries, draws, *counts in rows
    }


async def words_taught(db: Database, user: int) -> int:
    sql = "SELECT count(*) FROM learned_words WHERE user_id = ?"
    return int((await db.scan(sql, user))[0][0])


def _by_tries(stored: str) -> dict[int, int]:
    return {int(tries): wins for tries, wins in json.loads(stored).items()}


def add_draw(user: int, game: str, streak: int) -> Write:
    """To follow the game's result. That has ended the winning `streak`, which this puts back."""
    sql = "UPDATE tallies SET draws = draws + 1, streak = ? WHERE user_id = ? AND game = ?"
    return Write(sql, (streak, user, game))


def words_known(db: Database, user: int, language: str) -> dict[str, bool]:
    """Whether the player knew each word of a pack, when a quiz last asked it."""
    sql = "SELECT word, known FROM learner_words WHERE user_id = ? AND language = ?"
    return {word: bool(known) for word, known in db.all(sql, user, language)}


def note_known(user: int, language: str, word: str, known: bool) -> Write:
    return Write("REPLACE INTO learner_words VALUES (?, ?, ?, ?)", (user, language, word, known))


class Board(NamedTuple):
    chat: int
    game: str
    period: str
    """`ALL_TIME`, `LAST_WEEK`, `LAST_MONTH`, or a key of `periods`."""
    zone: tzinfo = UTC
    """Where a group's days begin. The global board is the same for everyone, so it keeps UTC."""


class Standing(NamedTuple):
    rank: int
    """Players with equal points share it."""
    user: int
    points: int
    name: str
    """Empty where this board may not name the player."""


def periods(now: float) -> dict[str, int]:
    """A number for each period that `now` lies in: by UTC, and with weeks from Monday."""
    day = datetime.fromtimestamp(now, UTC)
    return {
        "today": day.toordinal(),
        "week": day.toordinal() - day.weekday(),
        "month": day.year * 100 + day.month,
        "year": day.year,
    }


def days_of(period: str, now: float, zone: tzinfo) -> tuple[date, date]:
    """Its first day, and the day after its last."""
    today = datetime.fromtimestamp(now, zone).date()
    monday, first = today - timedelta(today.weekday()), today.replace(day=1)
    return {
        "today": (today, today + timedelta(1)),
        "week": (monday, monday + timedelta(7)),
        LAST_WEEK: (monday - timedelta(7), monday),
        "month": (first, (first + timedelta(31)).replace(day=1)),
        LAST_MONTH: ((first - timedelta(1)).replace(day=1), first),
        "year": (date(today.year, 1, 1), date(today.year + 1, 1, 1)),
    }[period]


def midnight(day: date, zone: tzinfo) -> float:
    return datetime.combine(day, time(), zone).timestamp()


async def leaders(
    db: Database, board: Board, now: float, limit: int = -1, user: int = 0
) -> tuple[list[Standing], Standing | None]:
    """The best, or with a `limit` of -1 everyone, and the nameless standing of `user`, if any.

    Banned players are on no board.
    """
    rows, key = _rows(board, now)
    own = await db.scan(f"SELECT points FROM ({rows}) WHERE user_id = ?", *key, user)
    own_points = own[0][0] if own else None
    # Running totals are left to their indexes, which spare reading all of them.
    kept = "MATERIALIZED" if _is_summed(board) else "NOT MATERIALIZED"
    # The last row has no player, and counts those ahead of `user`.
    *found, (_, ahead, _) = await db.scan(
        f"WITH board AS {kept} (SELECT * FROM ({rows}) WHERE user_id NOT IN {_BANNED})"
        " SELECT * FROM (SELECT user_id, points, iif(?1 OR named_globally, name, '')"
        f" FROM (SELECT * FROM board ORDER BY points DESC, user_id DESC LIMIT {limit})"
        " JOIN players USING (user_id)"
        " UNION ALL SELECT NULL, count(*), '' FROM board WHERE points > ?)"
        " ORDER BY user_id IS NULL, points DESC, user_id DESC",
        *key,
        own_points,
    )
    ranks: dict[int, int] = {}
    best = [
        Standing(ranks.setdefault(points, place), player, points, shown_name(name))
        for place, (player, points, name) in enumerate(found, 1)
    ]
    return best, None if own_points is None else Standing(ahead + 1, user, own_points, "")


def has_reached_cap(db: Database, user: int, now: float) -> bool:
    return bool(db.all(f"SELECT {POINTS_TODAY}", user, periods(now)["today"])[0][0] >= DAILY_CAP)


def is_named_globally(db: Database, user: int) -> bool:
    return bool(db.one("SELECT 1 FROM players WHERE user_id = ? AND named_globally", user))


def name_globally(user: User, named: bool) -> Write:
    return Write("REPLACE INTO players VALUES (?, ?, ?)", (user.id, user.name, named))


def crowns_of(db: Database, user: int) -> int:
    return db.value("SELECT count(*) FROM crowns WHERE user_id = ?", user, default=0)


def last_crowned_week(db: Database, chat: int) -> int:
    """A week is the ordinal of its Monday. It is 0 if the group has crowned nobody."""
    return db.value("SELECT week FROM crowned_weeks WHERE chat_id = ?", chat, default=0)


def crown(chat: int, week: int, winners: Iterable[int]) -> list[Write]:
    """A winner who has been erased since the board was read gets no row."""
    sql = "INSERT OR IGNORE INTO crowns SELECT user_id, ?, ? FROM players WHERE user_id = ?"
    return [
        Write("REPLACE INTO crowned_weeks VALUES (?, ?)", (chat, week)),
        *(Write(sql, (chat, week, winner)) for winner in winners),
    ]


def _is_summed(board: Board) -> bool:
    """Whether no running total fits it, so that its points come from a group's results."""
    has_own_days = board.zone != UTC and board.period != ALL_TIME
    return board.chat != GLOBAL and (has_own_days or board.period in PAST_PERIODS)


def _rows(board: Board, now: float) -> tuple[str, tuple[object, ...]]:
    """A query for the board's players and their points, and its parameters."""
    period, key = board.period, (board.chat, board.game)
    if period == ALL_TIME:
        return _totals("all"), key
    if _is_summed(board):
        start, end = (midnight(day, board.zone) for day in days_of(period, now, board.zone))
        sql = (
            "SELECT user_id, sum(points) AS points FROM results"
            " WHERE chat_id = ?1 AND chat_id < 0 AND ?2 IN ('', game)"
            " AND at >= ?3 AND at < ?4 AND points > 0 GROUP BY user_id"
        )
        return sql, (*key, start, end)
    if period not in PAST_PERIODS:
        return f"{_totals(period)} AND {period} = ?3", (*key, periods(now)[period])
    # Those who have not scored since still hold that period; the others have moved it aside.
    unit = period.removeprefix("last ")
    then = midnight(days_of(period, now, UTC)[0], UTC)
    sql = (
        f"{_totals(unit)} AND {unit} = ?3 UNION ALL"
        f" {_totals(f'last_{unit}')} AND {unit} = ?4 AND last_{unit}_points > 0"
    )
    return sql, (*key, periods(then)[unit], periods(now)[unit])


def _totals(column: str) -> str:
    return (
        f"SELECT user_id, {column}_points AS points FROM standings WHERE chat_id = ?1 AND game = ?2"
    )
