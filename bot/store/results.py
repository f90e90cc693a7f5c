"""How each player fared in each finished game, and what that adds up to."""

import json
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.store.database import Database, Write
from bot.store.games import Record
from bot.store.standings import DAILY_CAP, POINTS_TODAY, periods

_DAILY = "daily"
"""The origin of games that pay beyond the day's cap. A subscription can have puzzles of its own,
so even these stop at twice the cap."""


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
