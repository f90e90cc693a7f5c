"""The buttons around learned words. Those inside a game are the table's."""

from dataclasses import dataclass

from bot.chat.buttons import ButtonData, CommandButton


@dataclass(frozen=True)
class TeachAnyway(ButtonData, prefix="teach"):
    key: str
    """Of the `Words` that it is taught to."""
    word: str


@dataclass(frozen=True)
class CastBallot(ButtonData, prefix="ballot"):
    answer: str
    number: int


@dataclass(frozen=True)
class RuleOnWord(ButtonData, prefix="rule"):
    ruling: str
    language: str
    checksum: int
    """Of the word, which may itself be too long for a button."""


class LearnedPage(CommandButton, prefix="learned"):
    pass


class SharedPage(CommandButton, prefix="shared"):
    pass
