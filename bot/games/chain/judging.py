"""Whether a word gets in, and whether plain text in a group was meant as one.

Nothing here writes or speaks: each function returns what it has found, as data.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, partial

from bot.chat.scene import Scene
from bot.games.chain.state import Chain
from bot.store import shared_words, words
from bot.store.words import Grounds
from engines.chain.judge import LONGEST, Verdict, judge, likely_meant, look_up
from engines.chain.rules import Breach
from wordlists.languages import LANGUAGES, every_languages_words
from wordlists.talk import is_listed, without_filler
from wordlists.words import PlaceWords, Words

RACE_SECONDS = 20
"""For this long after a move, a word for the link before it is late and not wrong."""
_LONGEST_NAME = 3
"""In words, of a place that the lists lack."""
_TOWN = 30_000
"""With this many people, a place is known in its own country."""
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Offer:
    """A word as someone has offered it, in a move or after a command."""

    word: str
    """Its letters alone, by which it is linked, judged and stored."""
    shown: str
    """In capitals, with its hyphens and spaces. Reading this gives the same offer again."""
    verdict: Verdict
    """Of the word lists alone."""
    grounds: Grounds | None = None
    """Why this chat counts it as a word already, if it does."""

    @property
    def is_impossible(self) -> bool:
        """Whether no chat can have it, however its players insist."""
        return self.verdict not in (Verdict.WORD, Verdict.UNKNOWN, Verdict.NOT_A_NOUN)


def read(scene: Scene, source: Words, typed: str) -> Offer:
    word = source.letters(typed)
    verdict = look_up(source, word)
    written = re.sub("[‐–]", "-", source.language.normalise(typed))[: 2 * LONGEST]
    if verdict is Verdict.WORD and written != source.lists.hyphenated.get(word):
        return Offer(word, source.shown(word), verdict, "dictionary")
    # Only as it is written does a phrase show the words that it is made of.
    if verdict is Verdict.UNKNOWN and written != word and source.blocks(written):
        verdict = Verdict.BLOCKED
    tidy = " ".join(re.sub(r"[^\w '’.-]|_", " ", written).split())
    shown = source.language.upper(tidy if source.letters(tidy) == word else word)
    if verdict is Verdict.WORD:
        return Offer(word, shown, verdict, "dictionary")
    if (offer := Offer(word, shown, verdict)).is_impossible or source.is_closed:
        return offer
    if shared_words.is_shared(scene.db, source.key, word):
        return Offer(word, shown, verdict, "dictionary")
    if lesson := words.find(scene.db, scene.chat.id, source.key, word):
        # Playing a word again does not cast its vote again.
        grounds: Grounds = "trust" if lesson.grounds == "trust" else "dictionary"
        return Offer(word, lesson.spelling or shown, verdict, grounds)
    return offer


def without_article(chain: Chain, text: str) -> str:
    """A name may be listed with its article, and still be meant without: The Gambia on G."""
    readings = (text, *without_filler([chain.code], text)) if chain.pack else ()
    fitting = (
        reading
        for reading in readings
        if chain.source.is_entry(word := chain.source.letters(reading)) and chain.would_do(word)
    )
    return next(fitting, text)


def in_other_layout(source: Words, typed: str) -> str | None:
    """The listed word, if it was typed without switching the keyboard."""
    word = source.letters(source.language.from_latin_keyboard(typed) or "")
    return word if look_up(source, word) is Verdict.WORD and not source.upsets(word) else None


class Outcome(Enum):
    ACCEPTED = auto()
    NEEDS_VOTE = auto()
    DOUBTED = auto()
    """The player may insist, and the chat's policy then decides."""
    REFUSED = auto()
    TURNED_DOWN = auto()
    """By a vote, a little while ago."""


@dataclass(frozen=True)
class Ruling:
    outcome: Outcome
    grounds: Grounds = "dictionary"
    flaw: Verdict | None = None
    """What is wrong with the word, apart from being new."""
    meant: str = ""
    """The common word that is one slip away."""


def rule_on(
    scene: Scene,
    source: Words,
    offer: Offer,
    *,
    insisted: bool,
    would_do: Callable[[str], bool] = bool,
) -> Ruling:
    """The dictionary first, then the chat's policy. Only a word that `would_do` is suggested."""
    policy = scene.chat.policy
    if offer.grounds:
        return Ruling(Outcome.ACCEPTED, offer.grounds)
    if offer.is_impossible:
        return Ruling(Outcome.REFUSED, flaw=offer.verdict)
    if shared_words.is_vetoed(scene.db, source.language.code, offer.word):
        return Ruling(Outcome.REFUSED, flaw=Verdict.BLOCKED)
    flaw, meant = _flaw(source, offer, would_do)
    if source.is_closed or policy == "strict" or (policy == "vote" and scene.private):
        shown = None if flaw is Verdict.GIBBERISH else flaw
        return Ruling(Outcome.REFUSED, flaw=shown, meant=meant)
    if policy == "vote" and words.is_turned_down(
        scene.db, scene.chat.id, source.key, offer.word, scene.now
    ):
        return Ruling(Outcome.TURNED_DOWN)
    if flaw and not insisted:
        return Ruling(Outcome.DOUBTED, flaw=flaw, meant=meant)
    return Ruling(Outcome.ACCEPTED, "trust") if policy == "trust" else Ruling(Outcome.NEEDS_VOTE)


def _flaw(
    source: Words, offer: Offer, would_do: Callable[[str], bool]
) -> tuple[Verdict | None, str]:
    if offer.verdict is Verdict.NOT_A_NOUN:
        return offer.verdict, ""
    # A slip of the finger is often unpronounceable, so it is looked for before gibberish is.
    if meant := next(filter(would_do, likely_meant(source, offer.word)), None):
        return Verdict.UNKNOWN, meant
    if judge(source, offer.word) is Verdict.GIBBERISH:
        return Verdict.UNKNOWN if source.pack else Verdict.GIBBERISH, ""
    parts = source.language.normalise(offer.shown).split()
    ordinary = all(
        part in source.lists.accepted or part in source.lists.first_names for part in parts
    )
    is_no_place = source.pack and (ordinary or len(parts) > _LONGEST_NAME)
    return Verdict.UNKNOWN if is_no_place else None, ""


class Heard(Enum):
    MOVE = auto()
    DOUBTFUL = auto()
    TALK = auto()


def could_be_move(chain: Chain, offer: Offer, player: int, now: float) -> bool:
    """For plain text in a group. Most talk fails here, before anything slow is asked about it."""
    if chain.lobby or offer.verdict in (Verdict.NOT_LETTERS, Verdict.TOO_SHORT, Verdict.TOO_LONG):
        return False
    if chain.circle and chain.circle.up == player:
        return True
    links = chain.demands.breach(chain.language, offer.word) is not Breach.WRONG_START
    return (links and bool(offer.grounds or not chain.circle)) or is_late(chain, offer, player, now)


def is_plainly_a_place(chain: Chain, offer: Offer) -> bool:
    """Without a clock, such a word is in doubt even on the wrong letter: it is hardly talk."""
    source, word = chain.source, offer.word
    is_known = isinstance(source, PlaceWords) and source.is_well_known(word)
    return is_known and not chain.rules.mode.timed and word not in source.lists.first_names


def hear(chain: Chain, offer: Offer, ruling: Ruling, player: int, names: Iterable[str]) -> Heard:
    """What plain text that `could_be_move` was meant as. `names` are those of the players."""
    source, word = chain.source, offer.word
    is_up = chain.circle is not None and chain.circle.up == player
    is_name = word in source.lists.first_names or word in map(source.letters, names)
    if isinstance(source, PlaceWords):
        if source.is_well_known(word):
            return Heard.MOVE
        if is_name or _is_everyday(source, word):
            is_town = not is_name and _is_town_at_home(source, word)
            return Heard.DOUBTFUL if is_up or is_town else Heard.TALK
        return Heard.MOVE if offer.grounds or ruling.meant else Heard.DOUBTFUL
    is_remark = source.insults(word) or (not source.pack and _is_remark(chain, word))
    if offer.grounds:
        is_remark |= is_name and word not in chain.index
        return Heard.DOUBTFUL if is_remark and not is_up else Heard.MOVE
    if ruling.flaw is Verdict.NOT_A_NOUN or is_name or is_remark:
        return Heard.DOUBTFUL
    if is_up or (ruling.meant and chain.demands.start):
        return Heard.MOVE
    if source.is_closed:
        return Heard.TALK
    is_new_word = chain.demands.start and not ruling.flaw and ruling.outcome is not Outcome.REFUSED
    return Heard.MOVE if is_new_word else Heard.DOUBTFUL


def is_late(chain: Chain, offer: Offer, player: int, now: float) -> bool:
    """Whether the word would have done, had another player not just answered that link."""
    before = chain.turn.before
    if not before or not before.start or chain.circle or not offer.grounds:
        return False
    is_race = player != chain.moves.last_person and now - chain.turn.began <= RACE_SECONDS
    is_other_form = chain.played_as(offer.word) not in (None, offer.word)
    return is_race and not is_other_form and not before.breach(chain.language, offer.word)


def is_name_in_pack(chain: Chain, text: str) -> bool:
    """Whether several words are an entry, or one slip away from one.

    Its letter is not asked, since in a backlog earlier moves have yet to change the link.
    """
    source = chain.source
    if not chain.pack or not source.language.spells(word := source.letters(text)):
        return False
    if source.is_entry(word):
        return True
    parts = len(text.split())
    near = likely_meant(source, word) if parts <= _LONGEST_NAME and len(word) <= LONGEST else ()
    # "a Paris" is one slip from PARIS too, but there the slip is a word of filler.
    return any(len(_WORD.findall(source.shown(name))) >= parts for name in near)


def gives_up(chain: Chain, text: str) -> bool:
    """Whether the text says "I give up", in any language. A word that would do is a move."""
    phrases, padding = _ways_to_give_up()
    clauses = (set(_WORD.findall(clause)) for clause in re.split(r"[,.!;]", text.lower()))
    if not any(one <= said <= one | padding for said in clauses for one in phrases):
        return False
    word = chain.source.letters(text)
    is_move = word in chain.index and chain.would_do(word)
    return not (is_move and (chain.pack or chain.demands.start))


@cache
def _ways_to_give_up() -> tuple[list[set[str]], set[str]]:
    phrases = [set(phrase.split()) for phrase in every_languages_words("chain", "giving_up")]
    return phrases, set(every_languages_words("chain", "padding"))


def _is_remark(chain: Chain, word: str) -> bool:
    """Whether it is a listed remark in any form, or a conjugated verb."""
    if is_listed(chain.code, word):
        return False  # The rule for every game has its own doubts about those.
    base = word if word in chain.index else chain.source.usual(word)
    endings = partial(chain.language.words, "chain")
    is_verb = base.endswith(endings("infinitives")) and not word.endswith(endings("plurals"))
    return (is_verb and word != base) or bool({word, base} & _remarks(chain.code))


@cache
def _remarks(code: str) -> set[str]:
    return set(map(LANGUAGES[code].letters_of, LANGUAGES[code].words("chain", "remarks")))


def _is_town_at_home(source: PlaceWords, word: str) -> bool:
    place, home = source.place(word), source.language.words("chain", "home")
    return place is not None and place.country in home and place.population >= _TOWN


def _is_everyday(source: Words, word: str) -> bool:
    """Where only nouns are chained, the familiar words are nouns, so any other form counts too."""
    dictionary = source.lists
    is_other_form = dictionary.language.chain_nouns_only and word in dictionary.accepted
    return is_other_form or word in dictionary.familiar
