"""What a chat has taught the bot: looking it up, adding to it, and playing from it."""

from collections.abc import Sequence
from random import Random

from bot.chat.scene import Scene
from bot.events import User
from bot.games.chain.state import Chain
from bot.store import shared_words, words
from bot.store.shared_words import Acceptance
from bot.store.words import Grounds, Lesson, Search
from engines.chain.judge import Verdict, look_up
from engines.chain.opponents import Opponent, Position, first_words, reply
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon


def standing(scene: Scene, code: str, word: str) -> Grounds | None:
    """Why this chat already counts it as a word, if it does."""
    if look_up(code, word) is Verdict.WORD or shared_words.is_shared(scene.db, code, word):
        return "dictionary"
    lesson = words.find(scene.db, scene.place.chat, code, word)
    return lesson.grounds if lesson else None


def learn(
    scene: Scene, code: str, word: str, grounds: Grounds, teacher: User, pupil: Opponent
) -> bool:
    """Takes note of an accepted word. Returns whether it is new to this opponent in this chat."""
    db, chat = scene.db, scene.place.chat
    shared = shared_words.is_shared(db, code, word)
    has_it = pupil.knows(code, word) or (shared and pupil is not Opponent.APPRENTICE)
    if has_it or shared_words.is_vetoed(db, code, word):
        return False
    new = not words.find(db, chat, code, word)
    if new:
        lesson = Lesson(word, teacher.id, teacher.name, grounds)
        scene.write(words.learn(chat, code, lesson, scene.now))
    # Someone speaking as a group or channel could be the same person in all three chats.
    if teacher.id > 0 and not shared and not Opponent.NORMAL.knows(code, word):
        acceptance = Acceptance(code, word, chat, teacher.id, voted=grounds == "vote")
        scene.write(*shared_words.accept(acceptance, look_up(code, word) is Verdict.WORD))
    return new


def apprentice_size(scene: Scene, code: str) -> int:
    """How many words this chat's apprentice had when the event began."""
    return len(first_words(code)) + words.count(scene.db, scene.place.chat, code)


def position(scene: Scene, chain: Chain) -> Position:
    language, demands, used = LANGUAGES[chain.code], chain.demands, chain.words
    prefixes = {
        letter for start in demands.starts if start for letter in spellings(language, start[0])
    }
    pivot = scene.random.choice(language.alphabet)
    search = Search(chain.code, sorted(prefixes) or [""], demands.min_length, used, pivot)
    taught = _sayable(chain.code, words.taught_answers(scene.db, scene.place.chat, search))
    shared = _sayable(chain.code, words.shared_answers(scene.db, search))
    return Position(chain.code, chain.rules, demands, used, taught, shared)


async def think(scene: Scene, opponent: Opponent, seen: Position) -> str | None:
    if opponent is not Opponent.MASTER:
        return reply(opponent, seen, scene.random)
    random = Random(scene.random.random())
    return await scene.world.worker.run(reply, opponent, seen, random)


def spellings(language: Language, letter: str) -> list[str]:
    """A link letter and those that link as it: a and ä."""
    return [letter, *(other for other, link in language.links_as.items() if link == letter)]


def _sayable(code: str, learned: Sequence[str]) -> list[str]:
    """A later release may block a word that was learned before it."""
    return [word for word in learned if word not in lexicon(code).blocked]
