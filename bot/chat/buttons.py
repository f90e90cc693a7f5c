"""A button's data as a typed value, and the buttons that the host answers for every feature."""

import math
import re
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from random import Random
from typing import ClassVar, Self, dataclass_transform

from bot.locales.speaker import Speaker
from bot.messages import Button, Style


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class ButtonData:
    """Each subclass becomes a dataclass, with fields of type `int`, `str` or `str | None`.

    It is posted as `prefix:first:second`. Only the last field may hold a colon, and one that is
    None is left out. Posted buttons live for ever, so a new field goes last and has a default.
    """

    prefix: ClassVar[str]

    def __init_subclass__(cls, prefix: str = "") -> None:
        cls.prefix = prefix
        dataclass(frozen=True)(cls)

    def __str__(self) -> str:
        values = (str(value) for value in vars(self).values() if value is not None)
        return f"{self.prefix}:{':'.join(values)}"

    def button(self, label: str, *, style: Style = "") -> Button:
        return Button(label, str(self), style=style)

    @classmethod
    def read(cls, text: str) -> Self | None:
        """From what follows the prefix. None if it does not fit, since anyone can make data up."""
        wanted = fields(cls)
        parts = text.split(":", len(wanted) - 1)
        values = [
            whole_number(part) if field.type is int else part
            for field, part in zip(wanted, parts, strict=False)
        ]
        if None in values or any(field.default is MISSING for field in wanted[len(parts) :]):
            return None
        return cls(*values)


class CommandButton(ButtonData):
    """Does what its command would do with this text after it."""

    text: str = ""


def whole_number(text: str) -> int | None:
    """For any number that a user or a button supplies: it is small enough for SQLite."""
    return int(text) if re.fullmatch(r"-?[0-9]{1,18}", text) else None


def new_token(random: Random) -> str:
    """Names a thing in links and buttons, so that nobody can guess another's."""
    return f"{random.getrandbits(64):016x}"


class Pages:
    """One page of a long list. A number that is out of range gives the nearest page."""

    def __init__(self, total: int, size: int, number: int) -> None:
        self.count = max(math.ceil(total / size), 1)
        self.number = min(max(number, 0), self.count - 1)
        self.shown = slice(self.number * size, (self.number + 1) * size)

    def buttons(self, data_for: Callable[[int], ButtonData]) -> list[Button]:
        turns = (("‹ {}/{}", self.number - 1), ("{}/{} ›", self.number + 1))
        return [
            data_for(number).button(label.format(number + 1, self.count))
            for label, number in turns
            if 0 <= number < self.count
        ]


class NewGame(ButtonData, prefix="new"):
    game: str
    options: str | None = None


class GameAction(ButtonData, prefix="g"):
    """Goes to the game's own `press`."""

    game_id: int
    version: str = ""
    """The board that it belongs to. Without one, it works on any board of the game."""
    action: str = ""


class AppMove(ButtonData, prefix="move"):
    """What the app sends in place of typed text. Unlike that, it names its game."""

    game_id: int
    text: str


class StopGame(ButtonData, prefix="stop"):
    game_id: int


class BuyHint(ButtonData, prefix="hint"):
    game_id: int


class ShowBoard(ButtonData, prefix="board"):
    game_id: int


class SwapGame(ButtonData, prefix="swap"):
    """Ends a game, and then presses another button."""

    game_id: int
    then: str


class ChangeSetting(ButtonData, prefix="set"):
    """Names the value to set, and is no toggle, so that a double tap does no harm."""

    name: str
    value: str | None = None


class Start(CommandButton, prefix="go"):
    pass


class Help(CommandButton, prefix="help"):
    pass


class ChooseLanguage(CommandButton, prefix="language"):
    pass


class More(CommandButton, prefix="more"):
    """Without text it shows the menu of all that is not a game; with text it opens one entry."""


def back_to_menu(_: Speaker) -> Button:
    """For the first screen of each entry of that menu."""
    return More().button(_("« Menu"))
