"""The buttons and notes that several parts of this package send.

A token is in every post's link, so a button that carries one proves nothing about its presser.
"""

from dataclasses import dataclass

from bot.chat.buttons import ButtonData, CommandButton
from bot.events import NoteType


class PlayDaily(CommandButton, prefix="daily"):
    pass


class Subscribe(CommandButton, prefix="sub"):
    pass


class ListSubscriptions(CommandButton, prefix="subs"):
    pass


class RemindMe(CommandButton, prefix="remind"):
    """Sets a personal reminder, and leaves the result that it stands under on the screen."""


class PlanButton(ButtonData):
    token: str
    """Of a subscription or a draft."""


class Unsubscribe(PlanButton, prefix="unsub"):
    pass


class Resume(PlanButton, prefix="weeklyon"):
    pass


class Pause(PlanButton, prefix="dpause"):
    pass


class OpenPage(PlanButton, prefix="dpage"):
    page: str = ""
    number: int = 0


class Choose(PlanButton, prefix="dset"):
    setting: str
    value: str


class Undo(PlanButton, prefix="dundo"):
    draft: str


class Confirm(PlanButton, prefix="dok"):
    start: str = ""
    """Either now or later, once the admin has been asked."""


class Preview(PlanButton, prefix="dpreview"):
    instead_of: int = 0
    """The number of a puzzle that is to be drawn again."""


class Report(PlanButton, prefix="dreport"):
    form: str


class Follow(PlanButton, prefix="follow"):
    wanted: int


class ShowName(PlanButton, prefix="dname"):
    wanted: int


class Archive(ButtonData, prefix="archive"):
    game: str
    """As in an `Edition`."""
    language: str
    last: int = 0
    """The newest puzzle on the page. With 0, the first page comes as a new message."""


@dataclass(frozen=True, kw_only=True)
class About:
    """Names one subscription."""

    token: str


@dataclass(frozen=True, kw_only=True)
class PostDue(About):
    day: int


@dataclass(frozen=True, kw_only=True)
class Occasion(About):
    """One week's turn of a game night or a winner's post."""

    due: float


@dataclass(frozen=True, kw_only=True)
class AnswerOut:
    edition: str


POST_DUE = NoteType("daily_due", PostDue)
CHANGED = NoteType("daily_changed", About)
PLAYED = NoteType("daily_played", About)
RECOUNT = NoteType("daily_recount", About)
ANSWER_OUT = NoteType("daily_answer_out", AnswerOut)
NIGHT_NEAR = NoteType("weekly_night_near", Occasion)
NIGHT_DUE = NoteType("weekly_night_due", Occasion)
WINNERS_DUE = NoteType("weekly_winners_due", Occasion)
