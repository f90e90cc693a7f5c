"""Games that ended with neither a win nor a loss."""

from bot.store.database import Write


def add(user: int, game: str, streak: int) -> Write:
    """To follow the game's result. That has ended the winning `streak`, which this puts back."""
    sql = "UPDATE tallies SET draws = draws + 1, streak = ? WHERE user_id = ? AND game = ?"
    return Write(sql, (streak, user, game))
