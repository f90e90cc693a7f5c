"""The words of commands' options, from each language's `options.toml`."""

import re
import unicodedata
from functools import cache, lru_cache

from wordlists.language import Language
from wordlists.languages import LANGUAGES

_EXAMPLE = re.compile(r"(?<![\w<])(/[a-z]+)((?: (?:[a-z]+\b(?:=\w+)?|\d+))+)")


def option_name(typed: str, language: str = "en") -> str:
    """The English option that a word of any language stands for; otherwise the word itself.

    Where languages share a word, the chat's `language` wins, and then English.
    """
    word = typed.lower()
    if name := _name_in(language, typed) or _name_in("en", typed):
        return name
    others = () if word in LANGUAGES else (_name_in(code, typed) for code in LANGUAGES)
    return next(filter(None, others), word)


def option_word(language: str, name: str) -> str:
    """How an option is written in this language's help."""
    words = LANGUAGES[language].words("options", name) if language in LANGUAGES else ()
    return words[0] if words else name


@lru_cache(maxsize=4096)
def with_own_options(language: str, text: str) -> str:
    """Translates the options in examples such as "/wordle hard", so that catalogues need not."""

    def translated(word: re.Match[str]) -> str:
        return option_word(language, word[0])

    return _EXAMPLE.sub(lambda found: found[1] + re.sub("[a-z]+", translated, found[2]), text)


def _name_in(code: str, typed: str) -> str | None:
    language = LANGUAGES.get(code)
    return _names(language).get(_without_accents(language.lower(typed))) if language else None


@cache
def _names(language: Language) -> dict[str, str]:
    spelt_out = str.maketrans(dict(language.spelt_out))
    return {
        _without_accents(spelling): name
        for name in language.table("options")
        for word in language.words("options", name)
        for spelling in (word, word.translate(spelt_out))
    }


def _without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
