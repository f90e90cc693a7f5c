"""What is stored of a snake game."""

from dataclasses import dataclass

from bot.games.snake.notes import as_clue
from engines.snake.hunt import Hunt
from wordlists.language import capitals
from wordlists.words import Pack, Words, words_of

USUAL_LEVEL = "normal"


@dataclass(frozen=True)
class Choice:
    language: str
    level: str = USUAL_LEVEL
    pack: Pack | None = None
    """Once the grid is dealt, it keeps only the entries that are hidden there."""

    @property
    def words(self) -> Words:
        return words_of(self.language, self.pack)


@dataclass(frozen=True)
class Search:
    choice: Choice
    hunt: Hunt

    def read(self, typed: str) -> str | None:
        """The word as it would stand in the grid, if it is one word of the game's alphabet."""
        words = self.choice.words
        word = words.read(typed)
        return capitals(word) if words.language.spells(word) else None

    def note(self, word: str) -> str:
        """What a pack's maker wrote beside a hidden word."""
        return self.choice.words.note(word.lower())

    def clue(self, word: str) -> str:
        return as_clue(self.note(word), self.choice.words.shown(word.lower()))
