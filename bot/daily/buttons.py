"""The buttons of daily puzzles and subscriptions."""

from dataclasses import dataclass

from bot.chat.button_data import ButtonData, CommandButton


class PlayDaily(CommandButton, prefix="daily"):
    pass


class Subscribe(CommandButton, prefix="sub"):
    pass


class ListSubscriptions(CommandButton, prefix="subs"):
    pass


@dataclass(frozen=True)
class Unsubscribe(ButtonData, prefix="unsub"):
    token: str
