"""Draws each puzzle once, and keeps it: everyone's, and a subscription's own."""

import asyncio
import hmac
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from weakref import WeakValueDictionary

from bot.chat.game import USUAL_PUZZLE, AnyListedGame, HasPuzzles, Puzzle, PuzzleOptions
from bot.chat.options import BUILT_IN
from bot.chat.routes import INSTALLED, Routes
from bot.chat.world import World
from bot.daily import days
from bot.store import daily_posts, daily_puzzles, packs
from bot.store.daily_puzzles import Drawn, Edition
from bot.store.database import Database
from bot.store.subscriptions import Subscription
from wordlists.words import Pack

_drawing: WeakValueDictionary[tuple[int, str, str], asyncio.Lock] = WeakValueDictionary()


def daily_games(routes: Routes) -> Mapping[str, AnyListedGame]:
    listed = routes.listed_games
    return {name: game for name, game in listed.items() if isinstance(game, HasPuzzles)}


def maker_of(routes: Routes, name: str) -> HasPuzzles:
    game = routes.games[name]
    if not isinstance(game, HasPuzzles):
        raise TypeError(f"{name} has no daily puzzle")
    return game


def next_edition(db: Database, subscription: Subscription, day: int) -> Edition:
    """What its post of this day is to bring."""
    each = subscription
    if not each.has_own_puzzle:
        return Edition(each.game, each.language, day)
    series = Edition(f"{each.game}@{each.token}", each.language, 0)
    return series._replace(day=daily_posts.last_number(db, series) + 1)


def pack_named(db: Database, chat: int, name: str, language: str) -> Pack | None:
    if name in BUILT_IN:
        return Pack(name)
    stored = packs.named(db, chat, name) if name else None
    return stored.pack if stored and stored.language == language else None


def options_with(subscription: Subscription, pack: Pack | None) -> PuzzleOptions:
    in_order = bool(subscription.in_order and pack and pack.entries)
    return PuzzleOptions(pack, in_order, subscription.length, bool(subscription.hard))


def options_of(world: World, subscription: Subscription) -> PuzzleOptions:
    """A pack that is gone, or has no word that fits any more, gives way to the dictionary."""
    each, maker = subscription, maker_of(INSTALLED, subscription.game)
    chosen = options_with(each, pack_named(world.db, each.chat_id, each.pack, each.language))
    plain = options_with(each, None)
    usable = (one for one in (chosen, plain) if maker.puzzles_in(each.language, one))
    return next(usable, replace(plain, length=0))


async def puzzle_of(world: World, edition: Edition) -> Puzzle:
    """A puzzle belongs to no chat, so it is committed here and not with the handler's effects."""
    if not (stored := daily_puzzles.find(world.db, edition)):
        async with _lock(world, edition):
            if not (stored := daily_puzzles.find(world.db, edition)):
                earlier = await daily_puzzles.answers(world.db, edition.game, edition.language)
                puzzle = await _draw(world, edition, earlier, USUAL_PUZZLE)
                until = days.over_everywhere(edition.day)
                is_past = world.clock.now() > days.over_everywhere(edition.day + 1)
                stored = Drawn(puzzle.answer, puzzle.data, until, for_archive=is_past)
                await world.db.commit([daily_puzzles.save(edition, stored)])
    return Puzzle(stored.answer, stored.data)


async def own_puzzle(
    world: World, subscription: Subscription, edition: Edition, *, another: bool = False
) -> Drawn:
    """The next of its own. A preview holds until the options or the pack change."""
    options = options_of(world, subscription)
    checksum = f"{zlib.crc32(ascii(options).encode()):x}"
    async with _lock(world, edition):
        stored = daily_puzzles.find(world.db, edition)
        is_current = stored and stored.options == checksum
        if stored and (stored.open_until or (is_current and not another)):
            return stored
        earlier = await daily_puzzles.answers(world.db, edition.game, edition.language)
        passed = [*stored.passed_over, stored.answer] if stored and is_current else []
        puzzle = await _draw(world, edition, [*earlier, *passed], options)
        if passed and puzzle.answer in (*earlier, *passed):
            # Every unused answer has been turned down, so they are offered again.
            passed = passed[-1:]
            puzzle = await _draw(world, edition, [*earlier, *passed], options)
        pack = options.pack.name if options.pack else ""
        drawn = Drawn(puzzle.answer, puzzle.data, pack=pack, options=checksum, passed_over=passed)
        await world.db.commit([daily_puzzles.save(edition, drawn)])
        return daily_puzzles.find(world.db, edition) or drawn


def meaning(world: World, edition: Edition, drawn: Drawn) -> str:
    """The pack's note or the dictionary's line; "" if there is neither."""
    return maker_of(INSTALLED, edition.game_name).meaning_of(Puzzle(drawn.answer, drawn.data))


def _lock(world: World, edition: Edition) -> asyncio.Lock:
    """One draw at a time from each list, so that each sees all the answers before it."""
    return _drawing.setdefault((id(world.db), edition.game, edition.language), asyncio.Lock())


async def _draw(
    world: World, edition: Edition, earlier: Sequence[str], options: PuzzleOptions
) -> Puzzle:
    random = Random(hmac.digest(world.db.secret(), str(edition).encode(), "sha256"))
    maker = maker_of(INSTALLED, edition.game_name)
    return await maker.draw_puzzle(world, edition.language, random, earlier, options=options)
