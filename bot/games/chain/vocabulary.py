"""What a chat has taught the bot: looking it up, adding to it, and playing from it."""

from random import Random
from typing import NamedTuple

from bot.chat.game_steps import state_of
from bot.chat.scene import Scene
from bot.events import User
from bot.games.chain import review
from bot.games.chain.offer import Offer
from bot.games.chain.state import NAME, Chain
from bot.games.chain.wording import spellings
from bot.store import games, shared_words, words
from bot.store.shared_words import Acceptance
from bot.store.words import Grounds, Lesson, Search
from engines.chain.judge import Verdict
from engines.chain.opponents import Opponent, Position, reply
from engines.chain.stock import stock_of
from wordlists.language import capitals
from wordlists.words import Words


class Learning(NamedTuple):
    is_new: bool = False
    """Whether the bot has learned the word just now."""
    spread: bool = False
    """Whether the word has taken a step towards being shared."""


def standing(scene: Scene, source: Words, offer: Offer) -> Grounds | None:
    """Why this chat already counts it as a word, if it does."""
    if offer.is_impossible or (source.is_closed and offer.verdict is not Verdict.WORD):
        return None
    if offer.verdict is Verdict.WORD or shared_words.is_shared(scene.db, source.key, offer.word):
        return "dictionary"
    lesson = words.find(scene.db, scene.place.chat, source.key, offer.word)
    return lesson.grounds if lesson else None


def learn(
    scene: Scene,
    source: Words,
    offer: Offer,
    *,
    grounds: Grounds,
    teacher: User,
    pupil: Opponent | None,
) -> Learning:
    """Takes note of an accepted word.

    The `pupil` is the opponent that heard it in a game. With none, it is taught to them all.
    """
    db, chat, key, word = scene.db, scene.place.chat, source.key, offer.word
    hearer, shared = pupil or Opponent.APPRENTICE, shared_words.is_shared(db, key, word)
    if not hearer.would_learn(source, word) or (shared and hearer is not Opponent.APPRENTICE):
        return Learning()
    if shared_words.is_vetoed(db, key, word):
        return Learning()
    new, spread = not words.find(db, chat, key, word), False
    if new:
        spelling = "" if offer.shown == capitals(word) else offer.shown
        lesson = Lesson(word, teacher.id, teacher.name, grounds, spelling)
        for_all = not pupil or Opponent.NORMAL.would_learn(source, word)
        scene.write(
            words.learn(chat, key, lesson, scene.now, "anyone" if for_all else "apprentice")
        )
    # Someone speaking as a group or channel could be the same person in all three chats.
    if teacher.id > 0 and not (shared or source.pack or Opponent.NORMAL.has(source, word)):
        spread = not shared_words.has_accepted(db, key, word, chat, teacher.id)
        acceptance = Acceptance(key, word, chat, teacher.id, voted=grounds == "vote")
        scene.write(*shared_words.accept(acceptance, offer.verdict is Verdict.WORD))
        if shared_words.may_spread(db, key, word) and review.needs_approval(source, word):
            review.alert_owners(scene)
    return Learning(new, spread)


def apprentice_size(scene: Scene, source: Words) -> int:
    """How many words this chat's apprentice had when the event began."""
    return len(stock_of(source).first_words) + words.count(scene.db, scene.place.chat, source.key)


def recent_words(scene: Scene, source: Words) -> str:
    """What the bot has said lately, as the last game here with these words handed it on."""
    for record in games.finished(scene.db, scene.place):
        played = record.game, record.seating.language, record.seating.pack
        if played == (NAME, source.language.code, source.pack.name if source.pack else ""):
            try:
                return str(state_of(record).recent)
            except ValueError:  # A damaged game must not keep the next from starting.
                break
    return ""


def position(scene: Scene, chain: Chain) -> Position:
    db, chat, source, demands = scene.db, scene.place.chat, chain.source, chain.demands
    prefixes = {
        letter
        for start in demands.starts
        if start
        for letter in spellings(chain.language, start[0])
    }
    spent, pivot = chain.spent, scene.random.choice(chain.language.alphabet)
    starts = tuple(sorted(prefixes)) or ("",)
    used = [word for word in spent if word.startswith(starts)]
    search = Search(source.key, starts, demands.min_length, used, pivot)
    taught = words.taught_answers(db, chat, search)
    apprentice = chain.opponent is Opponent.APPRENTICE
    return Position(
        chain.code,
        chain.rules,
        demands,
        spent,
        taught=taught,
        shared=[
            word
            for word, approved in words.shared_answers(db, search).items()
            if approved or not review.needs_approval(source, word)
        ],
        fresh=words.fresh_answers(db, chat, search, apprentice=apprentice) if taught else (),
        recent=chain.recent.split(),
        pack=chain.pack,
    )


async def think(scene: Scene, opponent: Opponent, seen: Position) -> str | None:
    if opponent is not Opponent.MASTER:
        return reply(opponent, seen, scene.random)
    random = Random(scene.random.random())
    return await scene.world.worker.run(reply, opponent, seen, random)
