"""Which common words a slip of the finger could have come from."""

from collections.abc import Iterator
from functools import lru_cache

from wordlists.language import Language
from wordlists.words import Words

_TARGETS = 8000
"""Only so many of the commonest words are suggested, or every new word would be a typo."""
_VOWELS = "aeiouyäöüáéíóőúűаеиоуыэюя"
_SWAP, _ONE_MORE_OR_LESS, _SIMILAR_LETTER, _OTHER = range(4)
"""The kinds of slip, likeliest first."""


def near_words(words: Words, word: str) -> list[str]:
    """Spellings one slip away that resemble a common word: the likeliest slip first."""
    ranks = _ranks(words)

    def rank(near: str) -> int:
        """Only base forms have a rank, so "definitely" borrows that of "definite"."""
        stems = (near[:length] for length in range(max(len(near) - 3, 5), len(near) + 1))
        return min((ranks.get(stem, len(ranks)) for stem in stems), default=len(ranks))

    slips: dict[str, int] = {}
    for near, slip in _slips(words.language, word):
        if near != word and (slip == _SWAP or rank(near) < len(ranks)):
            slips[near] = min(slip, slips.get(near, slip))
    return sorted(slips, key=lambda near: (slips[near], near not in ranks, rank(near), near))


def _slips(language: Language, word: str) -> Iterator[tuple[str, int]]:
    """Two letters swapped, or one left out, added or mistaken; and how likely that is."""
    rows = " ".join(f"{row} {row[::-1]}" for row in language.keyboard)
    for at in range(len(word) + 1):
        head, typed, tail = word[:at], word[at : at + 1], word[at + 1 :]
        if tail and len(word) >= 4:
            yield head + tail[0] + typed + tail[1:], _SWAP
        yield head + tail, _ONE_MORE_OR_LESS if typed == head[-1:] else _OTHER
        for letter in language.alphabet:
            yield head + letter + typed + tail, _ONE_MORE_OR_LESS
            alike = typed + letter in rows or (typed in _VOWELS and letter in _VOWELS)
            yield head + letter + tail, _SIMILAR_LETTER if alike else _OTHER


@lru_cache(maxsize=2)
def _ranks(words: Words) -> dict[str, int]:
    """Few are kept, since one takes a megabyte and only two milliseconds to make again."""
    targets = dict.fromkeys((*words.chain[:_TARGETS], *words.homely))
    return {word: rank for rank, word in enumerate(targets)}
