"""The buttons of statistics and leaderboards."""

from dataclasses import dataclass

from bot.chat.buttons import ButtonData, CommandButton


class ShowStats(CommandButton, prefix="stats"):
    pass


class ShowTop(CommandButton, prefix="top"):
    pass


@dataclass(frozen=True)
class PlanWeekly(ButtonData, prefix="weekly"):
    """Does what /subscribe would. A group's leaderboard offers it, and `bot.schedules` answers."""

    kind: str
    options: str = ""
    when: str = ""


@dataclass(frozen=True)
class SendCard(ButtonData, prefix="card"):
    pass


@dataclass(frozen=True)
class NameGlobally(ButtonData, prefix="named"):
    answer: str
    board: str = ""
    """The options of the leaderboard to show afterwards."""


@dataclass(frozen=True)
class Filter(ButtonData, prefix="topby"):
    by: str
    """Period or game."""
    board: str = ""
