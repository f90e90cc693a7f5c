"""Words by theme for secrets and puzzles, and the everyday nouns that the bot likes to play."""

from functools import cache

from wordlists.labels import sections
from wordlists.lexicon import lexicon

THEMES = ("animals", "food", "easy")

_THEME_SECTIONS = {
    "animals": ("animals",),
    "food": ("food",),
    "easy": ("easy nouns", "easy verbs and adjectives"),
}
_NOUN_SECTIONS = ("animals", "food", "easy nouns", "other homely nouns")


@cache
def theme(code: str, name: str) -> tuple[str, ...]:
    """The normalised base forms of one of THEMES, of 3 to 12 letters, in alphabetical order."""
    if name not in THEMES:
        raise ValueError(f"There is no theme {name!r}. The themes are {', '.join(THEMES)}.")
    return tuple(sorted(_words(code, _THEME_SECTIONS[name])))


@cache
def homely(code: str) -> tuple[str, ...]:
    """The concrete, friendly nouns of the chain list, commonest first."""
    nouns = _words(code, _NOUN_SECTIONS)
    return tuple(word for word in lexicon(code).chain if word in nouns)


def _words(code: str, headings: tuple[str, ...]) -> set[str]:
    entries = sections(code, "themes")
    return {word for heading in headings for word in entries[heading]}
