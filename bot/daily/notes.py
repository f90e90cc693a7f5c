"""The notes that subscriptions send between chats, and to themselves by timer."""

from dataclasses import dataclass

from bot.events import NoteType
from bot.store.subscriptions import Subscription


@dataclass(frozen=True, kw_only=True)
class About:
    """Names one subscription."""

    token: str


@dataclass(frozen=True, kw_only=True)
class PostDue(About):
    day: int


@dataclass(frozen=True, kw_only=True)
class Trouble(About):
    reason: str


@dataclass(frozen=True, kw_only=True)
class PackLow(About):
    pack: str
    left: int
    """-1 for a pack that was deleted, or no longer has a word that fits."""


@dataclass(frozen=True, kw_only=True)
class AnswerOut:
    edition: str


@dataclass(frozen=True, kw_only=True)
class Command:
    """What followed a command in a channel, passed on to an admin's private chat."""

    text: str


@dataclass(frozen=True, kw_only=True)
class Channel:
    chat: int
    title: str


@dataclass(frozen=True, kw_only=True)
class ChannelCommand(Command, Channel):
    pass


POST_DUE = NoteType("daily_due", PostDue)
PLAYED = NoteType("daily_played", About)
RECOUNT = NoteType("daily_recount", About)
TROUBLE = NoteType("daily_trouble", Trouble)
CANCELLED = NoteType("daily_cancel", About)
ORDERED = NoteType("daily_order", Subscription)
CONFIRMED = NoteType("daily_done", Subscription)
ASKED = NoteType("daily_asked", ChannelCommand)
INVITED = NoteType("daily_invited", Channel)
LIST_ASKED = NoteType("daily_list_asked", Command)
END_ASKED = NoteType("daily_end_asked", Command)
ANSWER_OUT = NoteType("daily_answer_out", AnswerOut)
FOLLOWED_POST = NoteType("daily_followed", PostDue)
PACK_LOW = NoteType("daily_pack_low", PackLow)
