"""How each player fared in each finished game."""

from dataclasses import dataclass

from bot.store.database import Write
from bot.store.games import Record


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


def add(record: Record, game: str, result: Result, now: float) -> list[Write]:
    return [
        Write(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(record.id, result.user, record.place.chat, game, int(now), result.won),
                *(result.points, result.global_points, result.tries, result.chain_length),
            ),
        )
    ]
