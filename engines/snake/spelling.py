"""From a word as someone wrote it to the letters that stand in the cells."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from wordlists.language import capitals
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

SHORTEST_BLOCKED = 4
"""Shorter words turn up in almost any grid, and nobody notices them."""


@cache
def written_out() -> dict[str, str]:
    """The letters that may be spread over two cells, such as Ä as AE."""
    tables = (language.table("grid").get("written_out", {}) for language in LANGUAGES.values())
    return {letter: pair for table in tables for letter, pair in table.items()}


def spell(entry: str, *, umlauts: bool) -> str:
    """Capitals and digits, one a cell. Spaces, punctuation and stress marks are dropped.

    Where the language is known, give `Language.upper` of the entry: Turkish has its own capitals.
    """
    word = unicodedata.normalize("NFC", capitals(unicodedata.normalize("NFKC", entry)))
    word = "".join(filter(_takes_a_cell, word))
    return word if umlauts else _write_out(word)


def spell_list(words: Iterable[str], *, umlauts: bool) -> list[str]:
    """The words of a lexicon, which are plain already: quick enough for a million."""
    text = capitals("\n".join(words))
    return (text if umlauts else _write_out(text)).split()


@cache
def blocked_words(*languages: str) -> list[str]:
    """What these languages block, in every way in which it could stand in a grid, sorted."""
    spellings = set[str]()
    for code in languages:
        words = list(lexicon(code).blocked)
        # A list holds one spelling, such as елка, and a grid may show another: ёлка.
        for variant, letter in LANGUAGES[code].table("grid").get("variants", {}).items():
            words += [
                word[:at] + variant + word[at + 1 :]
                for word in words
                for at in range(len(word))
                if word[at] == letter
            ]
        words = list(map(LANGUAGES[code].upper, words))
        spellings.update(spell_list(words, umlauts=True), spell_list(words, umlauts=False))
    return sorted(word for word in spellings if len(word) >= SHORTEST_BLOCKED)


def _write_out(text: str) -> str:
    for letter, pair in written_out().items():
        text = text.replace(letter, pair)
    return text


def _takes_a_cell(character: str) -> bool:
    category = unicodedata.category(character)
    return category in {"Lu", "Ll", "Lt", "Lo", "Nd", "Mc"} or (
        # Vowel signs of Indic scripts and Thai, but not accents or emoji selectors.
        category == "Mn" and "\u0900" <= character <= "\u0eff"
    )
