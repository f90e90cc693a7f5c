"""How much the database holds."""

from dataclasses import dataclass

from bot.store import games
from bot.store.database import Database


@dataclass(frozen=True)
class Census:
    chats: int
    games: int
    """Ever started."""
    live_games: dict[str, int]
    learned_words: int
    size: int
    """In bytes."""


async def take_census(db: Database) -> Census:
    live = await db.scan("SELECT game, count(*) FROM games WHERE live = 1 GROUP BY game")
    [(chats, words, size)] = await db.scan(
        "SELECT (SELECT count(*) FROM chats WHERE moved_to = 0),"
        " (SELECT count(*) FROM learned_words), page_count * page_size"
        " FROM pragma_page_count(), pragma_page_size()"
    )
    return Census(chats, games.last_id(db), dict(live), words, size)
