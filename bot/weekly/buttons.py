"""The buttons of weekly plans. Each names its plan by a token, which proves nothing."""

from dataclasses import dataclass

from bot.chat.buttons import ButtonData


@dataclass(frozen=True)
class EndPlan(ButtonData, prefix="weeklyend"):
    token: str


@dataclass(frozen=True)
class ResumePlan(ButtonData, prefix="weeklyon"):
    token: str


@dataclass(frozen=True)
class RemindMe(ButtonData, prefix="nightbell"):
    token: str


@dataclass(frozen=True)
class StopReminding(ButtonData, prefix="nightquiet"):
    token: str
