"""Where and when the puzzles of the day are posted."""

from dataclasses import astuple, dataclass, fields
from typing import Literal

from bot.events import ChatKind, Place
from bot.store.database import Database, Write

EVERY_DAY = 0b1111111


@dataclass(frozen=True, slots=True)
class Subscription:
    token: str
    """Random, so that only those who see a post can name it in a link."""
    chat_id: int
    topic: int
    kind: ChatKind
    title: str
    user_id: int
    """Who is told of trouble; 0 for nobody."""
    game: str
    language: str
    minute: int
    """After local midnight."""
    zone: str
    state: Literal["active", "paused", "ended"] = "active"
    last_day: int | None = None
    """Of the latest post."""
    previous_day: int | None = None
    """Of the post before that, whose answer the latest gives."""
    not_before: float = 0
    """After a change of zone, when the next day begins in the old one."""
    missed_day: int | None = None
    """When Telegram last would not take a message there."""
    first_day: int = 0
    """No earlier day is posted."""
    username: str = ""
    """The chat's public name, for the way back to it."""
    pack: str = ""
    """The name of a theme, or of one of the chat's packs."""
    in_order: bool = False
    length: int = 0
    hard: bool = False
    weekdays: int = EVERY_DAY
    """One bit for each day with a post. The lowest is Monday's."""
    line: str = ""
    """The owner's own text, in place of the game's summary."""
    post_language: str = ""
    """Where it is not that of the words."""
    link_in_caption: bool = False
    """In place of the button, which would cost a channel's post its comments."""
    weekly: bool = False
    """Whether each week's first post is followed by a summary of the week before."""

    @property
    def has_own_puzzle(self) -> bool:
        return bool(self.pack or self.length or self.hard)

    @property
    def spoken(self) -> str:
        return self.post_language or self.language

    @property
    def place(self) -> Place:
        return Place(self.chat_id, self.topic)

    @property
    def printable_title(self) -> str:
        """A stranger may have chosen the title, and a terminal obeys control characters."""
        return "".join(filter(str.isprintable, self.title))

    @property
    def name(self) -> str:
        return self.title or str(self.chat_id)


_COLUMNS = [field.name for field in fields(Subscription)]
_DAYS_POSTED = ("last_day", "previous_day")
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM subscriptions"
_ORDER = "ORDER BY chat_id, topic, minute, game, language"


def find(db: Database, token: str) -> Subscription | None:
    row = db.one(f"{_SELECT} WHERE token = ?", token)
    return Subscription(*row) if row else None


def find_like(db: Database, other: Subscription) -> Subscription | None:
    """A place has one for each game and language, though it may have ended."""
    row = db.one(
        f"{_SELECT} WHERE chat_id = ? AND topic = ? AND game = ? AND language = ?",
        *(other.chat_id, other.topic, other.game, other.language),
    )
    return Subscription(*row) if row else None


def of_chat(db: Database, chat: int) -> list[Subscription]:
    sql = f"{_SELECT} WHERE chat_id = ? AND state != 'ended' {_ORDER}"
    return [Subscription(*row) for row in db.all(sql, chat)]


def made_elsewhere_by(db: Database, user_id: int) -> list[Subscription]:
    sql = f"{_SELECT} WHERE user_id = ? AND chat_id != user_id AND state != 'ended' {_ORDER}"
    return [Subscription(*row) for row in db.all(sql, user_id)]


def without_subscriber(db: Database, most: int) -> list[Subscription]:
    """Those set up from the command line, anonymously, or by someone since erased; newest first."""
    sql = f"{_SELECT} WHERE user_id = 0 AND chat_id < 0 AND state != 'ended' ORDER BY rowid DESC"
    return [Subscription(*row) for row in db.all(f"{sql} LIMIT ?", most)]


async def everywhere(db: Database) -> list[Subscription]:
    sql = f"{_SELECT} WHERE state != 'ended' {_ORDER}"
    return [Subscription(*row) for row in await db.scan(sql)]


def save(subscription: Subscription) -> Write:
    """Leaves the days posted alone: the bot may post while the command line holds a copy."""
    marks = ", ".join("?" * len(_COLUMNS))
    changes = [f"{name} = excluded.{name}" for name in _COLUMNS if name not in _DAYS_POSTED]
    return Write(
        f"REPLACE INTO subscriptions VALUES ({marks})"
        f" ON CONFLICT (token) DO UPDATE SET {', '.join(changes)}",
        astuple(subscription),
    )


def record_post(posted: Subscription) -> Write:
    """Leaves the rest of the row alone, which the command line may be changing."""
    return Write(
        "UPDATE subscriptions SET last_day = ?, previous_day = ? WHERE token = ?",
        (posted.last_day, posted.previous_day, posted.token),
    )
