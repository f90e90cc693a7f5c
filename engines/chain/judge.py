"""Is it a word, or a slip for one? What the lists say, before any chat has its say."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache

from engines.chain.rules import SHORTEST, index_of
from wordlists.language import Language
from wordlists.words import Words

LONGEST = 40
_TARGETS = 8000
"""Only so many of the commonest words are suggested, or every new word would be a typo."""
_ACCENTS, _SWAP, _ONE_MORE_OR_LESS, _BY_EAR, _SIMILAR_LETTER, _OTHER = range(6)
"""The kinds of slip, likeliest first."""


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


def look_up(words: Words, word: str) -> Verdict:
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
        return verdict if likely_meant(words, word) else Verdict.WORD
    return Verdict.TOO_SHORT if len(word) < SHORTEST else verdict


def judge(words: Words, word: str) -> Verdict:
    verdict = look_up(words, word)
    if verdict is Verdict.UNKNOWN and not words.lists.spelling.plausible(word):
        return Verdict.GIBBERISH
    return verdict


def likely_meant(words: Words, word: str) -> list[str]:
    """Words one slip away, likeliest first. The bot suggests them, so none is upsetting."""
    return [
        near
        for near in _near_words(words, word)
        if _listed(words, near) is Verdict.WORD and len(near) >= SHORTEST and not words.upsets(near)
    ]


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


def _near_words(words: Words, word: str) -> list[str]:
    """Spellings one slip away from a common word, or that sound like one: the likeliest first."""
    ranks = _ranks(words)

    def rank(near: str) -> int:
        """Only base forms have a rank, so "definitely" borrows that of "definite"."""
        stems = (near[:length] for length in range(max(len(near) - 3, 5), len(near) + 1))
        return min((ranks.get(stem, len(ranks)) for stem in stems), default=len(ranks))

    slips = dict(_respellings(words.language, word, ranks))
    for near, slip in _slips(words.language, word):
        if near != word and (slip == _SWAP or rank(near) < len(ranks)):
            slips[near] = min(slip, slips.get(near, slip))
    return sorted(slips, key=lambda near: (slips[near], near not in ranks, rank(near), near))


def _slips(language: Language, word: str) -> Iterator[tuple[str, int]]:
    """Two letters swapped, or one left out, added or mistaken; and how likely that is."""
    rows = " ".join(f"{row} {row[::-1]}" for row in language.keyboard)
    vowels = language.vowels
    for at in range(len(word) + 1):
        head, typed, tail = word[:at], word[at : at + 1], word[at + 1 :]
        if tail and len(word) >= 4:
            yield head + tail[0] + typed + tail[1:], _SWAP
        yield head + tail, _ONE_MORE_OR_LESS if typed == head[-1:] else _OTHER
        for letter in language.alphabet:
            yield head + letter + typed + tail, _ONE_MORE_OR_LESS
            alike = typed + letter in rows or (typed in vowels and letter in vowels)
            yield head + letter + tail, _SIMILAR_LETTER if alike else _OTHER


def _respellings(language: Language, word: str, common: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Words that differ only in accents (KAESE, KÄSE), or that sound the same (ELEFANT)."""
    bare, link = _bare(language, word), language.links_as.get(word[:1], word[:1])
    sound = _sound(language, bare)
    for near in common:
        # Comparing only those on the same link letter keeps it quick.
        if language.links_as.get(near[0], near[0]) == link and near != word:
            other = _bare(language, near)
            if _sound(language, other) == sound:
                yield near, _ACCENTS if other == bare else _BY_EAR


def _bare(language: Language, word: str) -> str:
    for spelling, letter in language.table("typos").get("same_without_accents", {}).items():
        word = word.replace(spelling, letter)
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def _sound(language: Language, word: str) -> str:
    for spelling, sound in language.table("typos").get("sounds_like", {}).items():
        word = word.replace(spelling, sound)
    return re.sub(r"(.)(?=\1)", "", word)


@lru_cache(maxsize=4)
def _ranks(words: Words) -> dict[str, int]:
    """Few are kept, since each takes a megabyte."""
    targets = dict.fromkeys((*words.chain[:_TARGETS], *words.homely))
    return {word: rank for rank, word in enumerate(targets)}
