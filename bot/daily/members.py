"""Keeps people who have left a group out of its daily results."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from bot.chat.scene import Scene
from bot.chat.world import Unanswered
from bot.store import daily_members

SPARE = 5
"""Rows read beyond those to be shown, to take the places of people who have left."""


async def leavers(scene: Scene, users: Iterable[int]) -> set[int]:
    """For people who are about to be named. Whoever has left is not asked about again."""

    async def has_left(user: int) -> bool:
        with suppress(Unanswered):
            member = await scene.world.telegram.member(scene.place.chat, user)
            return member["status"] in ("left", "kicked") or not member.get("is_member", True)
        return False

    asked = [user for user in users if user != scene.user.id]
    answers = await asyncio.gather(*map(has_left, asked))
    gone = {user for user, left in zip(asked, answers, strict=True) if left}
    scene.write(*(daily_members.mark_gone(scene.place.chat, user) for user in gone))
    return gone


async def first_present(scene: Scene, ranked: list[int], wanted: int) -> tuple[list[int], set[int]]:
    """The first of these people who are still in the group, and the leavers met on the way."""
    present: list[int] = []
    gone: set[int] = set()
    while batch := ranked[len(present) + len(gone) : wanted + len(gone)]:
        gone |= await leavers(scene, batch)
        present += [user for user in batch if user not in gone]
    return present, gone
