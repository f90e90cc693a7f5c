"""The buttons that the host answers, which any feature may post."""

from dataclasses import dataclass

from bot.chat.button_data import ButtonData, CommandButton


@dataclass(frozen=True)
class NewGame(ButtonData, prefix="new"):
    game: str
    options: str | None = None


@dataclass(frozen=True)
class GameAction(ButtonData, prefix="g"):
    """Goes to the game's own `press`."""

    game_id: int
    version: str = ""
    """The board that it belongs to. Without one, it works on any board of the game."""
    action: str = ""


@dataclass(frozen=True)
class BuyHint(ButtonData, prefix="hint"):
    game_id: int


@dataclass(frozen=True)
class ShowBoard(ButtonData, prefix="board"):
    game_id: int


@dataclass(frozen=True)
class SwapGame(ButtonData, prefix="swap"):
    """Ends a game, and then presses another button."""

    game_id: int
    then: str


@dataclass(frozen=True)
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
