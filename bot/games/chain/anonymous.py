"""An anonymous admin presses buttons as a person but writes as the group, and is one player."""

from contextlib import suppress

from bot.chat.table import Table
from bot.chat.world import Unanswered
from bot.events import User
from bot.games.chain.state import Chain


def may_be_up(table: Table, chain: Chain) -> bool:
    """Whether the writer is an anonymous admin, and the group has no seat under its own name."""
    return table.user.id == table.place.chat < 0 and table.user.id not in chain.players


async def recognise_writer(table: Table, chain: Chain) -> None:
    """On an admin's turn, a word in the group's name is taken to be theirs."""
    chat = table.place.chat
    if not chain.circle or not may_be_up(table, chain):
        return
    up = chain.circle.up
    with suppress(Unanswered):
        if up > 0 and up in table.seating.names and await table.world.telegram.is_admin(chat, up):
            table.seating.names.pop(chat, None)
            table.seating.active.discard(chat)
            table.user = User(up, table.name(up))
            table.seat()


async def recognise_presser(table: Table, asked: int) -> None:
    """Any admin may answer a question that was put to the group's name."""
    if asked == table.place.chat and await table.is_admin():
        table.user = User(asked, table.name(asked))
