"""Is it a word? What the dictionary and the spelling model say, before any chat has its say."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache

from engines.chain.demands import SHORTEST
from engines.chain.gibberish import Spelling
from engines.chain.index import chain_index
from wordlists.lexicon import lexicon

LONGEST = 40
_TYPO_TARGETS = 8000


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


def look_up(code: str, word: str) -> Verdict:
    """The dictionary's verdict on a normalised word: never GIBBERISH."""
    words = lexicon(code)
    if not words.language.spells(word):
        return Verdict.NOT_LETTERS
    if word in words.blocked:
        return Verdict.BLOCKED
    if len(word) < SHORTEST:
        return Verdict.TOO_SHORT
    nouns_only = words.language.chain_nouns_only
    if word in words.accepted:
        return Verdict.NOT_A_NOUN if nouns_only and word not in chain_index(code) else Verdict.WORD
    if len(word) > LONGEST:
        return Verdict.TOO_LONG
    return Verdict.NOT_A_NOUN if nouns_only and word in words.inflections else Verdict.UNKNOWN


def judge(code: str, word: str) -> Verdict:
    verdict = look_up(code, word)
    if verdict is Verdict.UNKNOWN and not _spelling(code).plausible(word):
        return Verdict.GIBBERISH
    return verdict


def likely_meant(code: str, word: str) -> list[str]:
    """Words one slip away, likeliest first. Among short words, every word is that near."""
    ranks = _ranks(code)
    swaps = set(_swaps(word)) if len(word) >= 4 else set()

    def rank(near: str) -> int:
        """Only base forms have a rank, so "definitely" borrows that of "definite"."""
        stems = (near[:length] for length in range(max(len(near) - 3, 5), len(near) + 1))
        return min((ranks.get(stem, _TYPO_TARGETS) for stem in stems), default=_TYPO_TARGETS)

    slips = set(_slips(word, lexicon(code).language.alphabet))
    likely = (swaps | {near for near in slips if rank(near) < _TYPO_TARGETS}) - {word}
    return sorted(
        (
            near
            for near in likely
            if near in lexicon(code).accepted and look_up(code, near) is Verdict.WORD
        ),
        key=lambda near: (near not in swaps, near not in ranks, rank(near), near),
    )


def _swaps(word: str) -> Iterator[str]:
    for at in range(len(word) - 1):
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def _slips(word: str, alphabet: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        for letter in alphabet:
            yield head + letter + tail
            yield head + letter + tail[1:]


@cache
def _spelling(code: str) -> Spelling:
    return Spelling(lexicon(code).language, lexicon(code).chain)


@cache
def _ranks(code: str) -> dict[str, int]:
    return {word: rank for rank, word in enumerate(lexicon(code).chain[:_TYPO_TARGETS])}
