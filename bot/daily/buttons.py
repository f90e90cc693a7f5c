"""The buttons of daily puzzles and subscriptions."""

from dataclasses import dataclass

from bot.chat.buttons import ButtonData, CommandButton


class PlayDaily(CommandButton, prefix="daily"):
    pass


class Subscribe(CommandButton, prefix="sub"):
    pass


class ListSubscriptions(CommandButton, prefix="subs"):
    pass


@dataclass(frozen=True)
class Unsubscribe(ButtonData, prefix="unsub"):
    token: str


class RemindMe(CommandButton, prefix="remind"):
    """As `Subscribe`, but it leaves the result that it stands under on the screen."""


@dataclass(frozen=True)
class Follow(ButtonData, prefix="follow"):
    token: str
    wanted: int


@dataclass(frozen=True)
class ShowName(ButtonData, prefix="dname"):
    token: str
    wanted: int


@dataclass(frozen=True)
class Archive(ButtonData, prefix="archive"):
    game: str
    """As in an `Edition`."""
    language: str
    last: int = 0
    """The newest puzzle on the page. With 0, the first page comes as a new message."""


@dataclass(frozen=True)
class PlayNumber(ButtonData, prefix="dplay"):
    game: str
    language: str
    day: int


@dataclass(frozen=True)
class OpenPage(ButtonData, prefix="dpage"):
    """One page of a subscription's settings."""

    token: str
    page: str = ""


@dataclass(frozen=True)
class Choose(ButtonData, prefix="dset"):
    token: str
    setting: str
    value: str


@dataclass(frozen=True)
class Preview(ButtonData, prefix="dpreview"):
    token: str
    instead_of: int = 0
    """The number of a puzzle that is to be drawn again."""


@dataclass(frozen=True)
class Report(ButtonData, prefix="dreport"):
    token: str
    form: str
