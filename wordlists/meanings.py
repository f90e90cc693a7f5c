"""One-line meanings of words: a dictionary's, and the better ones of a language's `meanings.txt`.

A row of that file is a word, a tab and its line. A row for "animals/crane" gives the sense that a
theme means, where that is not the everyday one. A noun's line may begin with its article:
"die Gabel: …".
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from wordlists.lexicon import lexicon

MAX_LENGTH = 120
_HEADED = re.compile(r"(\w+['’]|\S+ )([^\s:]+)\s?: (.+)")


@dataclass(frozen=True)
class Clue:
    """A meaning from which its word can be guessed, and which does not give the word away."""

    text: str
    article: str = ""


def meaning(code: str, word: str, theme: str = "") -> str | None:
    """A line of plain text in the word's own language, or None if no meaning is known."""
    lists = lexicon(code)
    word = lists.language.normalise(word).replace("-", "")
    return lists.meanings.get(f"{theme}/{word}") or lists.meanings.get(word) or None


def all_meanings(code: str) -> Iterator[tuple[str, str]]:
    """Every word with its everyday meaning. A hyphenated word comes as its letters alone."""
    rows = lexicon(code).meanings.items()
    return ((word, line) for word, line in rows if line and "/" not in word)


@cache
def clues(code: str, theme: str = "") -> Mapping[str, Clue]:
    """The words that `meanings.txt` explains, or those of them that a theme has."""
    lists = lexicon(code)
    words = lists.by_theme.get(theme, ()) if theme else lists.meanings.plain
    found = {}
    for word in words:
        is_written = word in lists.meanings.plain and lists.language.spells(word)
        if is_written and (line := meaning(code, word, theme)):
            headed = _HEADED.fullmatch(line)
            if headed and lists.language.letters_of(headed[2]) == word:
                found[word] = Clue(headed[3], headed[1].strip())
            else:
                found[word] = Clue(line)
    return found
