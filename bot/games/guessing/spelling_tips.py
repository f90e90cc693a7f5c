"""Finds the word that a player meant, who typed it on the wrong keyboard or without accents."""

import re
from itertools import islice, product

from wordlists.words import Words

_MAY_MEAN = {
    "de": {"ae": "ä", "oe": "ö", "ue": "ü", "ss": "ß", "a": "ä", "o": "ö", "u": "ü"},
    "hu": {"a": "á", "e": "é", "i": "í", "o": "öóő", "u": "üúű", "ö": "ő", "ü": "ű"},
}
"""What people type, and each letter that it can stand for."""
_LONGEST = 18
_MOST_SPELLINGS = 512


def from_latin_keyboard(words: Words, typed: str) -> str | None:
    """A final dot or comma may be punctuation, or the letter on that key."""
    meant = map(words.language.from_latin_keyboard, (typed, typed.rstrip(".,")))
    return next((word for word in meant if word and _may_be_said(words, word)), None)


def with_accents(words: Words, word: str, length: int) -> str | None:
    """Of the words that it could stand for, one of this length if there is any."""
    may_mean = _MAY_MEAN.get(words.language.code)
    if not may_mean or len(word) > _LONGEST:
        return None
    pieces = re.findall("|".join([*may_mean, "."]), word)
    choices = [[piece, *may_mean.get(piece, "")] for piece in pieces]
    spellings = map("".join, islice(product(*choices), 1, _MOST_SPELLINGS))
    found = [spelling for spelling in spellings if _may_be_said(words, spelling)]
    return min(found, key=lambda spelling: len(spelling) != length, default=None)


def accented_letters(words: Words) -> list[str]:
    return [letter for letter in words.language.alphabet if not letter.isascii()]


def _may_be_said(words: Words, word: str) -> bool:
    return words.accepts(word) and not words.blocks(word)
