"""The words of commands' options in each language, from `options.txt`."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_EXAMPLE = re.compile(r"(?<![\w<])(/[a-z]+)((?: (?:[a-z]+\b(?:=\w+)?|\d+))+)")


def option_name(typed: str) -> str:
    """The English option that a word of any language stands for; otherwise the word itself."""
    word = typed.lower()
    return _names().get(_without_accents(word), word)


def option_word(language: str, name: str) -> str:
    """How an option is written in this language's help."""
    return option_table().get(name, {}).get(language, [name])[0]


@lru_cache(maxsize=4096)
def with_own_options(language: str, text: str) -> str:
    """Translates the options in examples such as "/wordle hard", so that catalogues need not."""

    def translated(word: re.Match[str]) -> str:
        return option_word(language, word[0])

    return _EXAMPLE.sub(lambda found: found[1] + re.sub("[a-z]+", translated, found[2]), text)


@cache
def option_table() -> dict[str, dict[str, list[str]]]:
    """Each option's words, by language."""
    lines = Path(__file__).with_name("options.txt").read_text("utf-8").splitlines()
    rows = [line.split("|") for line in lines if line and not line.startswith("#")]
    codes = [code.strip() for code in rows[0]]
    return {row[0].strip(): dict(zip(codes, map(str.split, row), strict=True)) for row in rows[1:]}


@cache
def _names() -> dict[str, str]:
    return {
        _without_accents(spelling): name
        for name, by_language in option_table().items()
        for words in by_language.values()
        for word in words
        for spelling in (word, word.translate(_SPELT_OUT))
    }


def _without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
