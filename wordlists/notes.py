"""Tells a word's note from another word: by the mark before it, or by what its column holds."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.list_terms import ARTICLES, IN_NAMES
from wordlists.rows import has_letters

_MARK = re.compile(
    r"""(?P<bracket> \( [^()]{0,2000}+ (?: \( [^()]{0,200}+ \) [^()]{0,2000}+ ){0,5}+ \) )
      | (?P<mark> -{1,2}> | => | [=→—] | (?<!\d)– | \s[-–]{1,2}(?=\s|$) | (?<=\w)-\s
          | (?<=\w)\s-(?=\w\w\w) | :(?!//|\d) | (?<!\d):(?=\d) )
      | [,;\t|] | \s\#""",
    re.VERBOSE,
)
_TWO_SCRIPTS = re.compile(
    r"[a-z][a-z' -]{1,40} (?=[а-яё]{3})|[а-яё][а-яё -]{1,40} (?=[a-z]{3})", re.IGNORECASE
)


class Noted(NamedTuple):
    word: str
    mark: str
    note: str


def split_note(text: str) -> Noted | None:
    """Parts `word - note`, `word: note`, `word = note`, `word (note)` or `word слово`.

    A comma, semicolon, tab or pipe that comes before the mark means that the line has cells.
    """
    for found in _MARK.finditer(text):
        if found["bracket"]:
            if found.start() and found.end() == len(text.rstrip(".")):
                return Noted(text[: found.start()].strip(), "(", found[0][1:-1].strip())
        elif found["mark"] and has_letters(word := text[: found.start()].strip()):
            return Noted(word, found[0].strip(), text[found.end() :].strip())
        else:
            return None
    if not text.isascii() and (two := _TWO_SCRIPTS.match(text)):
        return Noted(two[0].strip(), " ", text[two.end() :].strip())
    return None


def is_explanation(text: str) -> bool:
    """Whether a text reads as a clue, and not as an entry such as "Rio de Janeiro"."""
    words = text.split()
    if len(words) > 1 and words[0].lower() in ARTICLES:
        return True
    return len(words) > 2 and not all(word[0].isupper() or word in IN_NAMES for word in words)


def are_notes(rows: Sequence[Sequence[str]], language: Language | None) -> bool:
    """Whether the second cells are unlike the first: in length, in script or in language."""

    def share(test: Callable[[str, str], bool]) -> float:
        return sum(test(row[0], row[1]) for row in rows) / len(rows)

    if max(map(len, rows)) > 20:
        return False
    if share(lambda word, note: is_explanation(note) and not is_explanation(word)) >= 0.5:
        return True
    if len(rows) > 1 and share(lambda word, note: note.count(" ") > word.count(" ")) > 0.6:
        return True
    if share(lambda word, note: _script(word) != _script(note)) > 0.5:
        return True
    return max(map(len, rows)) <= 4 and _differ_in_language(rows, language)


def _differ_in_language(rows: Sequence[Sequence[str]], language: Language | None) -> bool:
    """Whether a dictionary knows one column and not the other.

    English is asked too, because the other dictionaries hold its commonest words.
    """

    def known(one: Language) -> list[float]:
        return [sum(_is_word(row[at], one) for row in rows) / len(rows) for at in (0, 1)]

    first, second = known(language) if language else max(map(known, LANGUAGES.values()))
    if first - second > 0.5:
        return True
    # In a single row, a rare word before a common one is no sign of a translation.
    if len(rows) == 1:
        return False
    first_english, second_english = known(LANGUAGES["en"])
    in_english = second_english >= 0.75 and second_english - first_english > 0.6
    return in_english or second - first > 0.6


def _script(text: str) -> str:
    letter = next(filter(str.isalpha, text), "0")
    return unicodedata.name(letter, "").partition(" ")[0]


def _is_word(text: str, language: Language) -> bool:
    first, _, rest = text[:100].lower().partition(" ")
    word = language.normalise(rest if rest and first in ARTICLES else text[:100])
    return language.spells(word) and word in lexicon(language.code).accepted
