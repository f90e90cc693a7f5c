"""One-line meanings of words, read from disk when they are asked for."""

import gzip
from collections.abc import Iterator
from functools import lru_cache

from wordlists.languages import LANGUAGES
from wordlists.lexicon import DATA

MEANINGS = DATA / "meanings"
MAX_LENGTH = 120


def meaning(code: str, word: str) -> str | None:
    """A line of plain text in the word's own language, or None if no meaning is known.

    A German noun's line begins with its article: "die Gabel: …". Hungarian has no meanings.
    """
    language = LANGUAGES[code]
    letters = language.normalise(word).replace("-", "")
    if not language.spells(letters):
        return None
    lines = _lines(code, file_name(code, letters[0]))
    key = f"\n{letters}\t".encode()
    start = lines.find(key)
    if start < 0:
        return None
    return lines[start + len(key) : lines.index(b"\n", start + 1)].decode()


def all_meanings(code: str) -> Iterator[tuple[str, str]]:
    """Every word that has a meaning, with it. A hyphenated word comes as its letters alone."""
    for letter in LANGUAGES[code].alphabet:
        for line in _lines(code, file_name(code, letter)).decode().splitlines()[1:]:
            word, text = line.split("\t")
            yield word, text


def file_name(code: str, first_letter: str) -> str:
    """Each first letter has a file, named by its place in the alphabet to keep names in ASCII."""
    return f"{LANGUAGES[code].alphabet.index(first_letter) + 1:02}.txt.gz"


@lru_cache(maxsize=1)
def _lines(code: str, name: str) -> bytes:
    """A file's "word, tab, meaning" lines, each of them after a line break."""
    path = MEANINGS / code / name
    return b"\n" + (gzip.decompress(path.read_bytes()) if path.exists() else b"")
