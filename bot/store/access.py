"""Who owns the bot, and whom it serves."""

from bot.store.database import Database


def linked_owners(db: Database) -> frozenset[int]:
    """Those who opened a link of `wordnight setup`. `World.owners` adds those of the settings."""
    return frozenset(user for (user,) in db.all("SELECT id FROM owners"))
