"""From a word as someone wrote it to the letters that stand in the cells."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from wordlists.language import Language, capitals
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.reader.findings import Findings, Reason
from wordlists.wordfile import Entry

SHORTEST_BLOCKED = 4
"""Shorter words turn up in almost any grid, and nobody notices them."""


@cache
def letter_table(name: str) -> dict[str, str]:
    """One table of every language's `grid.toml`, such as `written_out`, which gives AE for Ä."""
    tables = (language.table("grid").get(name, {}) for language in LANGUAGES.values())
    return {letter: other for table in tables for letter, other in table.items()}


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


def spelt_once(
    entries: Iterable[Entry], language: Language, findings: Findings, longest: int, *, umlauts: bool
) -> dict[str, Entry]:
    """A list's entries by their letters in the grid. The others are noted in `findings`."""
    kept: dict[str, Entry] = {}
    for entry in entries:
        if (word := spell(language.upper(entry.text), umlauts=umlauts)) in kept:
            findings.skip(entry.line, entry.text, Reason.DUPLICATE)
        elif not 0 < len(word) <= longest:
            findings.skip(entry.line, entry.text, Reason.TOO_LONG if word else Reason.NO_LETTERS)
        else:
            kept[word] = entry
    return kept


def blocked_words(*codes: str, among: Iterable[str] = ()) -> list[str]:
    """What these languages block, sorted, as it could stand in a grid of the words `among`."""
    spellings, letters = set[str](), set("".join(among))
    for language in map(LANGUAGES.__getitem__, codes):
        words = list(map(language.upper, lexicon(language.code).blocked))
        spellings.update(words, spell_list(words, umlauts=False))
        # A list holds one spelling, such as елка or pede, and a grid may show ёлка or pédé.
        for letter in letters:
            if (plain := language.upper(language.normalise(letter))) != letter:
                for word in (word for word in words if plain in word):
                    places = (at for at, one in enumerate(word) if one == plain)
                    spellings.update(word[:at] + letter + word[at + 1 :] for at in places)
                    spellings.add(word.replace(plain, letter))
    return sorted(word for word in spellings if len(word) >= SHORTEST_BLOCKED)


def _write_out(text: str) -> str:
    for letter, pair in letter_table("written_out").items():
        text = text.replace(letter, pair)
    return text


def _takes_a_cell(character: str) -> bool:
    category = unicodedata.category(character)
    return category in {"Lu", "Ll", "Lt", "Lo", "Nd", "Mc"} or (
        # Vowel signs of Indic scripts and Thai, but not accents or emoji selectors.
        category == "Mn" and "\u0900" <= character <= "\u0eff"
    )
