"""From an entry as someone wrote it to the letters that stand in the cells."""

import unicodedata
from collections.abc import Iterable

from wordlists.language import capitals

UMLAUTS = {"Ä": "AE", "Ö": "OE", "Ü": "UE", "ẞ": "SS"}


def spell(entry: str, *, umlauts: bool) -> str:
    """Capitals and digits, one a cell. Spaces, punctuation and stress marks are dropped."""
    word = unicodedata.normalize("NFC", capitals(unicodedata.normalize("NFKC", entry)))
    word = "".join(filter(_takes_a_cell, word))
    return word if umlauts else _without_umlauts(word)


def spell_entries(entries: Iterable[str], *, umlauts: bool) -> list[str]:
    """In order, without those that come out empty or the same as an earlier one."""
    return list(dict.fromkeys(filter(None, (spell(entry, umlauts=umlauts) for entry in entries))))


def spell_list(words: Iterable[str], *, umlauts: bool) -> list[str]:
    """The words of a lexicon, which are plain already: quick enough for a million."""
    text = capitals("\n".join(words))
    return (text if umlauts else _without_umlauts(text)).split()


def every_spelling(words: Iterable[str]) -> list[str]:
    """Every way in which a lexicon's words could stand in a grid, sorted."""
    kept = spell_list(words, umlauts=True)
    # Russian lists write Е for Ё, which a word has at most once.
    dotted = [f"{w[:i]}Ё{w[i + 1 :]}" for w in kept if "Е" in w for i in _places("Е", w)]
    return sorted({*kept, *dotted, *spell_list(kept, umlauts=False)})


def _places(letter: str, word: str) -> list[int]:
    return [index for index, found in enumerate(word) if found == letter]


def _without_umlauts(text: str) -> str:
    for umlaut, pair in UMLAUTS.items():
        text = text.replace(umlaut, pair)
    return text


def _takes_a_cell(character: str) -> bool:
    category = unicodedata.category(character)
    return category in {"Lu", "Ll", "Lt", "Lo", "Nd", "Mc"} or (
        # Vowel signs of Indic scripts and Thai, but not accents or emoji selectors.
        category == "Mn" and "\u0900" <= character <= "\u0eff"
    )
