"""Is it a word? What the dictionary and the spelling model say, before any chat has its say."""

from enum import Enum, auto

from engines.chain.demands import SHORTEST
from engines.chain.index import index_of
from engines.chain.typos import near_words
from wordlists.words import Words, words_of

LONGEST = 40


class Verdict(Enum):
    WORD = auto()
    UNKNOWN = auto()
    """Not in the dictionary, but it could be a word."""
    NOT_LETTERS = auto()
    TOO_SHORT = auto()
    TOO_LONG = auto()
    BLOCKED = auto()
    NOT_A_NOUN = auto()
    GIBBERISH = auto()


def look_up_in(words: Words, word: str) -> Verdict:
    """The verdict of the lists alone, on a word as `Words.letters` gives it: never GIBBERISH."""
    if not words.language.spells(word):
        return Verdict.NOT_LETTERS
    verdict = _listed(words, word)
    if len(word) > LONGEST and verdict is not Verdict.WORD:
        return Verdict.TOO_LONG
    if words.blocks(word):
        return Verdict.BLOCKED
    if verdict is Verdict.UNKNOWN and not words.pack and words.joins(word):
        # A slip can split by chance, and then "Did you mean" is the better answer.
        return verdict if likely_meant_in(words, word) else Verdict.WORD
    return Verdict.TOO_SHORT if len(word) < SHORTEST else verdict


def judge_in(words: Words, word: str) -> Verdict:
    verdict = look_up_in(words, word)
    if verdict is Verdict.UNKNOWN and not words.lists.spelling.plausible(word):
        return Verdict.GIBBERISH
    return verdict


def likely_meant_in(words: Words, word: str) -> list[str]:
    """Words one slip away, likeliest first. The bot suggests them, so none is upsetting."""
    return [
        near
        for near in near_words(words, word)
        if _listed(words, near) is Verdict.WORD and len(near) >= SHORTEST and not words.upsets(near)
    ]


def look_up(code: str, word: str) -> Verdict:
    return look_up_in(words_of(code), word)


def judge(code: str, word: str) -> Verdict:
    return judge_in(words_of(code), word)


def likely_meant(code: str, word: str) -> list[str]:
    return likely_meant_in(words_of(code), word)


def _listed(words: Words, word: str) -> Verdict:
    if words.pack:
        return Verdict.WORD if words.is_entry(word) else Verdict.UNKNOWN
    lists = words.lists
    if word in lists.hyphenated or word in lists.singulars:
        return Verdict.WORD
    if not words.language.chain_nouns_only:
        return Verdict.WORD if words.accepts(word) else Verdict.UNKNOWN
    if word in index_of(words):
        return Verdict.WORD
    inflected = words.accepts(word) or (len(word) <= LONGEST and lists.is_inflection(word))
    return Verdict.NOT_A_NOUN if inflected else Verdict.UNKNOWN
