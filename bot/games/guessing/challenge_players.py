"""Gives each person one go at a challenge, whichever chat they have it in."""

from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table
from bot.store import challenges, games

CHALLENGE = "challenge"


def has_played(scene: Scene, token: str, who: int, *, apart_from: int = 0) -> bool:
    """Marks outlast /deleteme. The rest covers games from before there were marks."""
    own = games.tagged(scene.db, who, CHALLENGE, token)
    return (
        challenges.has_played(scene.db, token, who, apart_from=apart_from)
        or bool(own and own.id != apart_from)
        or challenges.has_attempted(scene.db, token, who)
    )


def admit(table: Table) -> None:
    """Before a guess or a hint in a group: refuses whoever may have seen the secret elsewhere."""
    if table.record.origin != CHALLENGE or table.private:
        return
    if has_played(table, table.record.tag, table.user.id, apart_from=table.record.id):
        raise Refusal(table._("You’ve had your go at this one, so leave it to the others!"))
    mark(table, table.user.id)


def mark(table: Table, *players: int) -> None:
    record = table.record
    table.write(
        *(
            challenges.mark_played(table.db, record.tag, one, record.id, table.now)
            for one in players
        )
    )
