"""Draws each day's puzzle once, and keeps it."""

import asyncio
import hmac
from collections.abc import Mapping
from random import Random
from weakref import WeakValueDictionary

from bot.chat.game import AnyListedGame, HasPuzzles, Puzzle
from bot.chat.routes import Routes
from bot.chat.world import World
from bot.store import daily
from bot.store.daily import Edition

_drawing: WeakValueDictionary[tuple[int, str, str], asyncio.Lock] = WeakValueDictionary()


def daily_games(routes: Routes) -> Mapping[str, AnyListedGame]:
    listed = routes.listed_games
    return {name: game for name, game in listed.items() if isinstance(game, HasPuzzles)}


def maker_of(world: World, edition: Edition) -> HasPuzzles:
    game = world.routes.games[edition.game]
    if not isinstance(game, HasPuzzles):
        raise TypeError(f"{edition.game} has no daily puzzle")
    return game


async def puzzle_of(world: World, edition: Edition) -> Puzzle:
    """A puzzle belongs to no chat, so it is committed here and not with the handler's effects."""
    db = world.db
    if not (stored := daily.find_puzzle(db, edition)):
        # One draw at a time from each list, so that each sees all the answers before it.
        async with _drawing.setdefault((id(db), edition.game, edition.language), asyncio.Lock()):
            stored = daily.find_puzzle(db, edition)
            if not stored:
                return await _draw(world, edition)
    return Puzzle(*stored)


async def _draw(world: World, edition: Edition) -> Puzzle:
    db = world.db
    random = Random(hmac.digest(db.secret(), str(edition).encode(), "sha256"))
    earlier = await daily.answers(db, edition.game, edition.language)
    puzzle = await maker_of(world, edition).draw_puzzle(world, edition.language, random, earlier)
    await db.commit([daily.add_puzzle(edition, puzzle.answer, puzzle.data)])
    return puzzle
