"""What a chat has taught the bot: voting on it, adding to it, taking it back, and playing it."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from bot.chat.game_steps import state_of
from bot.chat.scene import Refusal, Scene
from bot.events import NoteType, Place, User
from bot.games.chain import judging, wording
from bot.games.chain.judging import Offer, Outcome
from bot.games.chain.state import NAME, Chain, Undo
from bot.locales.speaker import lines
from bot.store import access, games, shared_words, timers, words
from bot.store.shared_words import Acceptance
from bot.store.words import Grounds, Lesson, Search
from engines.chain.judge import Verdict, look_up
from engines.chain.opponents import Opponent, Position, stock_of
from wordlists.words import Words


class WordsWaiting:
    """Tells an owner's chat that a word may be waiting for approval."""


WORDS_WAITING = NoteType("words_waiting", WordsWaiting)


class Learning(NamedTuple):
    is_new: bool = False
    """Whether the bot has learned the word just now."""
    spread: bool = False
    """Whether the word has taken a step towards being shared."""


async def load(source: Words) -> None:
    """A language's first use takes about 100 ms, so other chats get a turn between its steps."""
    for _ in stock_of(source).loading:
        await asyncio.sleep(0)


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
    hearer = pupil or Opponent.APPRENTICE
    if not hearer.would_learn(source, word) or is_unwelcome(scene, source, word):
        return Learning()
    shared = shared_words.is_shared(db, key, word)
    if shared and hearer is not Opponent.APPRENTICE:
        return Learning()
    new, spread = not words.find(db, chat, key, word), False
    if new:
        spelling = "" if offer.shown == source.language.upper(word) else offer.shown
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
        if shared_words.may_spread(db, key, word) and needs_approval(source, word):
            alert_owners(scene)
    return Learning(new, spread)


def is_unwelcome(scene: Scene, source: Words, word: str) -> bool:
    """Whether the bot will not learn it, though it may count as a move."""
    return source.insults(word) or shared_words.is_vetoed(scene.db, source.key, word)


def take_back(scene: Scene, chain: Chain, undo: Undo) -> None:
    """Undoes what a move, and the bot's answer to it, have stored outside the game."""
    chat, key, move = scene.place.chat, chain.source.key, list(chain.moves)[undo.length]
    if move.learned:
        scene.write(words.unlearn(chat, key, move.word, undo.player))
    if undo.spread:
        in_dictionary = look_up(chain.source, move.word) is Verdict.WORD
        scene.write(*shared_words.withdraw(key, move.word, chat, undo.player, in_dictionary))
    if undo.played_back:
        scene.write(words.set_fresh(chat, key, undo.played_back, _hearer(chain)))
    if chain.sets_team_record:
        scene.write(words.shorten_team_record(chat, key, len(chain.moves)))


def _hearer(chain: Chain) -> words.FreshFor:
    return "apprentice" if chain.opponent is Opponent.APPRENTICE else "anyone"


def needs_approval(source: Words, word: str) -> bool:
    """Whether the bot may say it to strangers only once an owner has agreed."""
    return look_up(source, word) is not Verdict.WORD or source.upsets(word)


def alert_owners(scene: Scene) -> None:
    for owner in scene.world.owners:
        if not was_alerted_today(scene, owner):
            scene.tell(Place(owner), WORDS_WAITING)


def was_alerted_today(scene: Scene, owner: int) -> bool:
    """An alert sets a timer for a day in the owner's chat, and no other is sent while it runs."""
    return (timers.due_time(scene.db, owner, str(WORDS_WAITING)) or 0) > scene.now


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
    """What the opponent sees, with a sample of the learned words that could answer this turn."""
    db, chat, source, demands = scene.db, scene.place.chat, chain.source, chain.demands
    links = {start[0] for start in demands.starts if start}
    variants = (letter for letter, link in chain.language.links_as.items() if link in links)
    starts = tuple(sorted({*links, *variants})) or ("",)
    spent, pivot = chain.spent, scene.random.choice(chain.language.alphabet)
    used = [word for word in spent if word.startswith(starts)]
    search = Search(source.key, starts, demands.min_length, used, pivot)
    taught = words.taught_answers(db, chat, search)
    return Position(
        chain.code,
        chain.rules,
        demands,
        spent,
        taught=taught,
        shared=[
            word
            for word, approved in words.shared_answers(db, search).items()
            if approved or not needs_approval(source, word)
        ],
        fresh=words.taught_answers(db, chat, search, _hearer(chain)) if taught else (),
        recent=chain.recent.split(),
        pack=chain.pack,
    )


def decide_vote(
    scene: Scene, source: Words, proposer: int, shown: Sequence[str], answer: str | None
) -> tuple[dict[Offer, Grounds], Markup]:
    """Closes a vote on the presser's `answer`, or on None when its time is up.

    Returns the accepted words and a report. The words are judged again first, since a policy, a
    veto or a bar may have come meanwhile.
    """
    _, chat = scene._, scene.chat
    if is_barred(scene, proposer):
        return {}, _(wording.VOTE_IS_OFF, word=wording.word_list(shown))
    accepted: dict[Offer, Grounds] = {}
    disputed, report = [], []
    for offer in (judging.read(scene, source, word) for word in shown):
        ruling = judging.rule_on(scene, source, offer, insisted=True, would_do=lambda word: False)
        if ruling.outcome is Outcome.ACCEPTED:
            accepted[offer] = ruling.grounds
        elif ruling.outcome is Outcome.NEEDS_VOTE:
            disputed.append(offer)
        else:
            report.append(wording.objection(_, source, offer, ruling))
    if not disputed:
        return accepted, lines(*report)
    name, listed = scene.user.name, wording.word_list([offer.shown for offer in disputed])
    if answer is None:
        report.append(_("⌛ Nobody vouched for {words}.", words=listed))
    elif scene.user.id == proposer:
        raise Refusal(_("Another player has to decide that."))
    elif answer == "yes":
        accepted.update(dict.fromkeys(disputed, "vote"))
        report.append(_("👍 {name} vouches for {words}.", name=name, words=listed))
    else:
        refused = [offer.word for offer in disputed]
        scene.write(*words.turn_down(chat.id, source.key, refused, scene.now))
        report.append(_("👎 {name} turned down {words}.", name=name, words=listed))
    return accepted, lines(*report)


def is_barred(scene: Scene, player: int) -> bool:
    return player in scene.chat.preferences.barred or access.is_banned(scene.db, player)
