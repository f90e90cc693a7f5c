"""A player's run of wins, for a game that ended with neither a win nor a loss."""

from bot.store.database import Write


def restore(user: int, game: str, streak: int) -> Write:
    """To follow the game's result, which ends the streak as any result but a win does."""
    sql = "UPDATE tallies SET streak = ? WHERE user_id = ? AND game = ?"
    return Write(sql, (streak, user, game))
