"""The buttons around learned words. Those inside a game are the table's."""

from dataclasses import dataclass

from bot.chat.button_data import ButtonData, CommandButton


@dataclass(frozen=True)
class TeachAnyway(ButtonData, prefix="teach"):
    language: str
    word: str


@dataclass(frozen=True)
class CastBallot(ButtonData, prefix="ballot"):
    answer: str
    number: int


class LearnedPage(CommandButton, prefix="learned"):
    pass


class SharedPage(CommandButton, prefix="shared"):
    pass
