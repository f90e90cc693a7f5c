"""What is stored of a snake game."""

from dataclasses import dataclass

from engines.snake.hunt import Hunt
from wordlists.language import capitals
from wordlists.languages import LANGUAGES

USUAL_LEVEL = "normal"


@dataclass(frozen=True)
class Choice:
    language: str
    level: str = USUAL_LEVEL


@dataclass(frozen=True)
class Search:
    choice: Choice
    hunt: Hunt

    def read(self, typed: str) -> str | None:
        """The word as it would stand in the grid, if it is one word of the game's alphabet."""
        language = LANGUAGES[self.choice.language]
        word = language.normalise(typed)
        return capitals(word) if language.spells(word) else None
