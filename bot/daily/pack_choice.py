"""A subscription's words: which it may choose, copying a pack to it, and a pack running out."""

from dataclasses import replace
from typing import NamedTuple

from bot.chat.options import BUILT_IN
from bot.chat.routes import INSTALLED, Routes
from bot.chat.scene import Refusal, Scene
from bot.daily import puzzles, wording
from bot.daily.buttons import OpenPage
from bot.daily.notes import PACK_LOW, PackLow
from bot.events import Place
from bot.locales.speaker import Speaker, lines
from bot.packs.names import free_name
from bot.packs.reading import MOST_PACKS
from bot.packs.sharing import GIVEN
from bot.store import daily_puzzles, packs, subscriptions
from bot.store.daily import Edition
from bot.store.database import Database
from bot.store.packs import Summary
from bot.store.subscriptions import Subscription
from wordlists.languages import LANGUAGES
from wordlists.words import Pack

routes = Routes()

THEMES = ("animals", "food", "easy")


class Chosen(NamedTuple):
    """A theme, or a pack under the name that it has in the subscription's chat."""

    name: str
    stored: Summary | None = None


def available(db: Database, chat: int, owner: int) -> dict[str, Summary]:
    """The chat's packs and those that its admin made in private, by their names in the chat.

    An original stands in for the chat's copy of it, so that choosing it renews the copy.
    """
    there = packs.usable(db, chat)
    found = dict(there)
    made = packs.of_chat(db, owner).values() if owner > 0 and owner != chat else ()
    copies = {pack.source: name for name, pack in there.items() if pack.source}
    for pack in made:
        if pack.token in copies:
            found[copies[pack.token]] = pack
        elif not pack.source:
            found.setdefault(free_name(pack.name, there), pack)
    return found


def find(db: Database, _: Speaker, chat: int, owner: int, name: str) -> Chosen:
    """`name` is a theme's, a pack's, or # and a pack's id."""
    if name in BUILT_IN:
        return Chosen(name)
    known = available(db, chat, owner)
    for there, pack in known.items():
        if name in (there, f"#{pack.id}"):
            if _needs_copy(pack, chat) and len({*packs.of_chat(db, chat), there}) > MOST_PACKS:
                raise Refusal(_("A chat can have {most} packs. Delete one first.", most=MOST_PACKS))
            return Chosen(there, pack)
    raise Refusal(
        lines(
            _("This chat has no such pack. /packs shows how to make one."),
            _("You can use: {options}", options=" · ".join([*THEMES, *known])),
        )
    )


def is_playable(db: Database, games: Routes, wanted: Subscription, chosen: Chosen | None) -> bool:
    """`chosen` is its pack, where that may not be in its chat yet."""
    if not wanted.has_own_puzzle:
        return True
    if chosen and chosen.stored:
        pack: Pack | None = Pack(chosen.name, packs.entries(db, chosen.stored))
    else:
        pack = puzzles.pack_named(db, wanted.chat_id, wanted.pack, wanted.language)
    options = puzzles.options_with(wanted, pack)
    return bool(puzzles.maker_of(games, wanted.game).puzzles_in(wanted.language, options))


def require_playable(
    db: Database, games: Routes, _: Speaker, wanted: Subscription, chosen: Chosen | None
) -> None:
    if chosen and chosen.stored and chosen.stored.language != wanted.language:
        language = LANGUAGES[chosen.stored.language].name
        raise Refusal(_("That pack is in another language ({language}).", language=language))
    if not is_playable(db, games, wanted, chosen):
        raise Refusal(
            _(
                "I can’t make a daily {game} with that: {choice}.",
                game=_(games.games[wanted.game].title),
                choice=wording.words_choice(_, wanted),
            )
        )


def hand_over(scene: Scene, chosen: Chosen | None, place: Place) -> None:
    """Call before the subscription is sent to its chat, so that the copy is there first."""
    if chosen and chosen.stored and _needs_copy(chosen.stored, place.chat):
        scene.tell(place, GIVEN, pack=chosen.stored.id, giver=chosen.stored.user, quietly=True)


def _needs_copy(pack: Summary, chat: int) -> bool:
    return pack.chat not in (chat, packs.EVERY_CHAT)


async def warn_if_low(scene: Scene, subscription: Subscription, edition: Edition) -> None:
    """Once with a week's posts left, once at the last word, and once if the pack is gone."""
    db, each = scene.db, subscription
    today = daily_puzzles.find(db, edition)
    if not (today and each.pack and each.user_id) or each.pack in BUILT_IN:
        return
    before = daily_puzzles.find(db, edition._replace(day=edition.day - 1))
    has_changed = not before or before.options != today.options
    if today.pack:
        earlier = await daily_puzzles.answers(db, edition.game, edition.language)
        was_left, left = (_left(scene, each, used) for used in (earlier, [*earlier, today.answer]))
        week = each.weekdays.bit_count()
        is_due = (left <= week and (has_changed or was_left > week)) or left == 0 < was_left
    else:
        left, is_due = -1, has_changed
    if is_due:
        scene.tell(Place(each.user_id), PACK_LOW, token=each.token, pack=each.pack, left=left)


def _left(scene: Scene, subscription: Subscription, answers: list[str]) -> int:
    """How many more puzzles the pack gives without repeating a word."""
    options = puzzles.options_of(scene.world, subscription)
    letters_of = LANGUAGES[subscription.language].letters_of
    used = {letters_of(word) for answer in answers for word in answer.split(", ")}
    entries = options.pack.entries if options.pack else ()
    if not (unused := tuple(entry for entry in entries if letters_of(entry[0]) not in used)):
        return 0
    maker = puzzles.maker_of(INSTALLED, subscription.game)
    rest = replace(options, pack=Pack(subscription.pack, unused))
    return maker.puzzles_in(subscription.language, rest)


@routes.note(PACK_LOW)
async def tell_owner(scene: Scene, note: PackLow) -> None:
    _ = scene._
    if not (subscription := subscriptions.find(scene.db, note.token)):
        return
    if note.left < 0:
        news = _(
            "⚠️ I can’t use the pack “{name}” any more, so I post everyday words.", name=note.pack
        )
    elif note.left == 0:
        news = _("📦 The pack “{name}” is used up, so its words will come again.", name=note.pack)
    else:
        news = _.plural(
            "📦 The pack “{name}” has {n} puzzle left. Add words, or choose another.",
            "📦 The pack “{name}” has {n} puzzles left. Add words, or choose another.",
            note.left,
            name=note.pack,
        )
    pack = packs.of_chat(scene.db, subscription.chat_id).get(note.pack)
    if pack and pack.source and not pack.secret:
        news = lines(news, _("After you change the pack, tap it again under “Words”."))
    label = wording.label(_, INSTALLED, subscription)
    scene.say(
        lines(news, label, subscription.title),
        [[OpenPage(note.token, "words").button(_("🔤 Words"))]],
    )
