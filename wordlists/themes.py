"""Words by theme for secrets and puzzles, and the everyday nouns that the bot likes to play."""

from functools import cache

from wordlists.labels import sections

THEMES = ("animals", "food", "easy")


@cache
def theme(code: str, name: str) -> tuple[str, ...]:
    """The normalised base forms of one of THEMES, of 3 to 12 letters, in alphabetical order."""
    if name not in THEMES:
        raise ValueError(f"There is no theme {name!r}. The themes are {', '.join(THEMES)}.")
    return tuple(sections(code, "themes")[name])


@cache
def homely(code: str) -> tuple[str, ...]:
    """Concrete, friendly nouns, commonest first. Each is a valid move in word chain."""
    return tuple(sections(code, "themes")["homely"])
