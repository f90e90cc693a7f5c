"""Words by theme for secrets and puzzles, and the everyday nouns that the bot likes to play."""

from wordlists.lexicon import THEMES, lexicon

__all__ = ["THEMES", "homely", "theme"]


def theme(code: str, name: str) -> tuple[str, ...]:
    """The normalised base forms of one of THEMES, of 3 to 12 letters, in alphabetical order."""
    if name not in THEMES:
        raise ValueError(f"There is no theme {name!r}. The themes are {', '.join(THEMES)}.")
    return lexicon(code).by_theme.get(name, ())


def homely(code: str) -> tuple[str, ...]:
    """Concrete, friendly nouns, commonest first. Each is a valid move in word chain."""
    return lexicon(code).by_theme.get("homely", ())
