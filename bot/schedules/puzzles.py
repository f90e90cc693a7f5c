"""The words that a subscription may choose, and the drawing of each puzzle, once."""

import asyncio
import hmac
import zlib
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any
from weakref import WeakValueDictionary

from markupsafe import Markup

from bot.chat.buttons import new_token
from bot.chat.game import HasPuzzles
from bot.chat.options import packs_of
from bot.chat.puzzle import USUAL_PUZZLE, Draw, Puzzle, PuzzleOptions, words_in
from bot.chat.routes import INSTALLED
from bot.chat.scene import Refusal, Scene
from bot.chat.word_lists import some_of
from bot.chat.world import World
from bot.locales.speaker import Speaker, lines
from bot.packs.reading import MOST_PACKS, free_name
from bot.schedules import timing, wording
from bot.store import daily_puzzles, packs
from bot.store.daily_puzzles import Drawn, Edition
from bot.store.database import Database
from bot.store.packs import Summary
from bot.store.subscriptions import Subscription
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.words import Pack

LENGTHS = range(3, 10)

_MOST_NAMED = 15
_drawing: WeakValueDictionary[tuple[int, str, str], asyncio.Lock] = WeakValueDictionary()


def daily_games() -> dict[str, HasPuzzles[Any]]:
    listed = INSTALLED.listed_games.items()
    return {name: game for name, game in listed if isinstance(game, HasPuzzles)}


def usable_packs(db: Database, chat: int, admin: int) -> dict[str, Summary]:
    """The chat's packs and those that its admin made in private, by their names in the chat.

    An original stands in for the chat's copy of it.
    """
    there = packs.usable(db, chat)
    copies = {pack.source: name for name, pack in there.items() if pack.source}
    found = {}
    for pack in packs.of_chat(db, admin).values() if admin not in (0, chat) else ():
        if pack.token in copies or not pack.source:
            found[copies.get(pack.token) or free_name(pack.name, there)] = pack
    return found | {name: pack for name, pack in there.items() if name not in found}


def find_pack(db: Database, _: Speaker, chat: int, admin: int, name: str) -> tuple[str, Summary]:
    """With its name in the chat. `name` may also be # and its id."""
    known = usable_packs(db, chat, admin)
    for there, pack in known.items():
        if name in (there, f"#{pack.id}"):
            if pack.chat == admin and len({*packs.of_chat(db, chat), there}) > MOST_PACKS:
                raise Refusal(_("A chat can have {most} packs. Delete one first.", most=MOST_PACKS))
            return there, pack
    raise Refusal(
        lines(
            _("This chat has no such pack. /packs shows how to make one."),
            _("You can use: {options}", options=" · ".join([*lexicon(_.language).themes, *known])),
        )
    )


def copy_pack(scene: Scene, plan: Subscription, original: Summary) -> None:
    """The chat keeps a copy, so that its posts go on if the original is deleted."""
    if original.chat not in (plan.chat_id, packs.EVERY_CHAT):
        scene.write(
            *packs.save(
                plan.chat_id,
                replace(packs.load(scene.db, original), name=plan.pack),
                language=original.language,
                maker=original.user,
                token=new_token(scene.random),
                source=original.token,
            )
        )


def options_of(db: Database, plan: Subscription, pack: Summary | None) -> PuzzleOptions:
    """A pack that is gone, or is now in another language, is left out."""
    words = Pack(plan.pack) if plan.pack in packs_of(plan.language) else None
    if pack and pack.language == plan.language:
        words = replace(packs.load(db, pack), name=plan.pack)
    in_order = bool(plan.in_order and words and words.entries)
    return PuzzleOptions(words, in_order, plan.length, bool(plan.hard))


def is_playable(db: Database, plan: Subscription, pack: Summary | None) -> bool:
    if not plan.is_puzzle:
        return True
    options = options_of(db, plan, pack)
    if plan.pack and not options.pack:
        return False
    return daily_games()[plan.game].puzzles_in(plan.language, options) > 0


def require_words(_: Speaker, game: str, language: str) -> None:
    """Refuses a language that lacks what the game needs for everyone's puzzle."""
    if not daily_games()[game].puzzles_in(language, USUAL_PUZZLE):
        title, name = _(INSTALLED.games[game].title), LANGUAGES[language].name
        raise Refusal(_("I have no “{name}” in {language}.", name=title, language=name))


def require_playable(db: Database, _: Speaker, plan: Subscription, pack: Summary | None) -> None:
    if is_playable(db, plan, pack):
        return
    if pack and pack.language != plan.language:
        language = LANGUAGES[pack.language].name
        reason = _("That pack is in another language ({language}).", language=language)
        raise Refusal(lines(reason, _("Name that language, or choose another pack.")))
    if not plan.has_own_puzzle:
        require_words(_, plan.game, plan.language)
    if not (lengths := _lengths(plan)):
        cure = _("It uses no words. Leave that out, or choose another game.")
    elif pack:
        cure = _(
            "Too few of its words have {letters} letters. Add some, or choose another game.",
            letters=_span(lengths),
        )
    else:
        cure = _("Choose other words, or leave the length out.")
    game, choice = _(INSTALLED.games[plan.game].title), wording.words(_, plan)
    reason = _("I can’t make a daily {game} with that: {choice}.", game=game, choice=choice)
    raise Refusal(lines(reason, cure))


def left_out(db: Database, _: Speaker, plan: Subscription, pack: Summary | None) -> Markup | None:
    """Names the pack's words that will never be posted, unless its list is a secret."""
    if not (pack and _lengths(plan)):
        return None
    lengths, letters_of = _lengths(plan), LANGUAGES[pack.language].letters_of
    entries = packs.load(db, pack).entries
    if not (unfit := [word for word, _note in entries if len(letters_of(word)) not in lengths]):
        return None
    count = _(
        "⚠️ Only words of {letters} letters fit, so I leave out {count} of {all}.",
        letters=_span(lengths),
        count=len(unfit),
        all=len(entries),
    )
    return lines(count, None if pack.secret else some_of(unfit, _MOST_NAMED))


def _lengths(plan: Subscription) -> range:
    usable = daily_games()[plan.game].pack_lengths
    return range(plan.length, plan.length + 1) if plan.length in usable else usable


def _span(lengths: range) -> str:
    return f"{lengths[0]}–{lengths[-1]}" if len(lengths) > 1 else str(lengths[0])


async def next_options(scene: Scene, plan: Subscription, admin: int = 0) -> PuzzleOptions:
    """For its next own puzzle. A pack with no word that fits gives way to the dictionary.

    The chat's copy of a pack follows the original for as long as its maker is an admin there.
    """
    db, game = scene.db, daily_games()[plan.game]
    pack = usable_packs(db, plan.chat_id, admin).get(plan.pack)
    original = packs.with_token(db, pack.source) if pack and pack.source else None
    if pack and original and not pack.secret and original.version != pack.version:
        is_followed = original.language == pack.language and original.user == pack.user
        if is_followed and await scene.administers(plan.chat_id, original.user):
            copy_pack(scene, plan, pack := original)
    chosen = options_of(db, plan, pack)
    plain = replace(chosen, pack=None, in_order=False)
    usable = (one for one in (chosen, plain) if game.puzzles_in(plan.language, one))
    return next(usable, replace(plain, length=0))


def puzzles_left(plan: Subscription, options: PuzzleOptions, answers: Sequence[str]) -> int:
    """How many more the pack gives without repeating a word."""
    letters_of = LANGUAGES[plan.language].letters_of
    used = set(map(letters_of, words_in(*answers)))
    entries = options.pack.entries if options.pack else ()
    unused = tuple(entry for entry in entries if letters_of(entry[0]) not in used)
    rest = replace(options, pack=Pack(plan.pack, unused))
    return daily_games()[plan.game].puzzles_in(plan.language, rest) if unused else 0


def next_edition(db: Database, plan: Subscription, day: int) -> Edition:
    """What its post of this day is to bring."""
    if not plan.has_own_puzzle:
        return Edition(plan.game, plan.language, day)
    series = Edition(f"{plan.game}@{plan.token}", plan.language, 0)
    return series._replace(day=daily_puzzles.last_number(db, series) + 1)


async def everyones_puzzle(world: World, edition: Edition) -> Drawn:
    """A puzzle belongs to no chat, so it is committed here and not with the handler's effects."""
    async with _lock(world, edition):
        if not (drawn := daily_puzzles.find(world.db, edition)):
            earlier = await daily_puzzles.answers(world.db, edition.game, edition.language)
            puzzle = await _draw(world, edition, earlier, USUAL_PUZZLE)
            over_everywhere = timing.moment(edition.day + 1, "UTC-12:00")
            is_past = world.clock.now() > over_everywhere + 86400
            drawn = Drawn(puzzle.answer, puzzle.data, over_everywhere, for_archive=is_past)
            await world.db.commit([daily_puzzles.save(edition, drawn)])
        return drawn


async def own_puzzle(
    world: World, edition: Edition, options: PuzzleOptions, *, another: bool = False
) -> Drawn:
    """The next of a subscription's own. A preview holds until the options or the pack change."""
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


def _lock(world: World, edition: Edition) -> asyncio.Lock:
    """One draw at a time from each list, so that each sees all the answers before it."""
    return _drawing.setdefault((id(world.db), edition.game, edition.language), asyncio.Lock())


async def _draw(
    world: World, edition: Edition, earlier: Sequence[str], options: PuzzleOptions
) -> Puzzle:
    random = Random(hmac.digest(world.db.secret(), str(edition).encode(), "sha256"))
    game = daily_games()[edition.game_name]
    return await game.draw_puzzle(
        Draw(world, edition.language, random, words_in(*earlier), options)
    )
