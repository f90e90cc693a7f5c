"""All that is scheduled: where and when it happens, its drafts, its admins and its followers."""

import json
from dataclasses import astuple, dataclass, fields
from typing import Any, Literal, NamedTuple

from bot.events import ChatKind, Place
from bot.store.database import Database, Write

NIGHT, WINNERS = "night", "winners"
"""What a group can have every week. These stand in place of a game's name."""

State = Literal["active", "held", "paused", "ended"]
"""It is held until an admin resumes it, and paused until the bot is let back into its chat."""
Choices = dict[str, Any]
"""What someone has asked for, under the names of a subscription's fields."""

_DRAFTS_KEPT = 10


@dataclass(frozen=True, slots=True)
class Subscription:
    """A daily post, a personal reminder, a weekly game night or a weekly winner."""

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
    """Empty for what is weekly."""
    minute: int
    """After local midnight."""
    zone: str
    state: State = "active"
    last_day: int | None = None
    """Of the latest post."""
    previous_day: int | None = None
    """Of the post before that, whose answer the latest gives."""
    not_before: float = 0
    """No post goes out earlier: after a change of zone, or when it is to start tomorrow."""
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
    weekdays: int = 0b1111111
    """One bit for each day. The lowest is Monday's."""
    line: str = ""
    """The owner's own text, in place of the game's summary."""
    post_language: str = ""
    """Where it is not that of the words."""
    link_in_caption: bool = False
    """In place of the button, which would cost a channel's post its comments."""
    weekly: bool = False
    """Whether each week's first post is followed by a summary of the week before."""
    options: str = ""
    """Of /night."""
    lapses: int = 0
    """How many nights in a row nobody has played."""

    @property
    def is_puzzle(self) -> bool:
        return self.game not in (NIGHT, WINNERS)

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
        """The command line may have been given nothing but an id, which tells a reader nothing."""
        return self.title or "…"


class Draft(NamedTuple):
    """Choices that are not in force: a set-up before it is confirmed, or those of an Undo."""

    token: str
    place: Place
    choices: Choices


_COLUMNS = [field.name for field in fields(Subscription)]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM subscriptions"
_LIVE = "state != 'ended' ORDER BY chat_id, topic, language = '', minute, game, language"


def find(db: Database, token: str) -> Subscription | None:
    return next(iter(_where(db, "token = ?", token)), None)


def find_like(db: Database, other: Subscription) -> Subscription | None:
    """A place has one for each game and language, and a group one weekly winner.

    Without a live one, this is the one that ended last.
    """
    found = _where(
        db,
        "chat_id = ? AND (topic = ? OR game = ?) AND game = ? AND language = ?"
        " ORDER BY state = 'ended', last_day DESC",
        *(other.chat_id, other.topic, WINNERS, other.game, other.language),
    )
    return next(iter(found), None)


def of_chat(db: Database, chat: int) -> list[Subscription]:
    return _where(db, f"chat_id = ? AND {_LIVE}", chat)


def puzzles_of_chat(db: Database, chat: int) -> list[Subscription]:
    return [each for each in of_chat(db, chat) if each.is_puzzle]


def made_elsewhere_by(db: Database, user: int) -> list[Subscription]:
    return _where(db, f"user_id = ? AND chat_id != user_id AND {_LIVE}", user)


def without_subscriber(db: Database, most: int) -> list[Subscription]:
    """Puzzles set up from the command line, anonymously, or by someone since erased."""
    which = "user_id = 0 AND chat_id < 0 AND state != 'ended' AND language != ''"
    return _where(db, f"{which} ORDER BY rowid DESC LIMIT ?", most)


async def everywhere(db: Database) -> list[Subscription]:
    return [Subscription(*row) for row in await db.scan(f"{_SELECT} WHERE {_LIVE}")]


def save(subscription: Subscription) -> Write:
    """Leaves the days posted alone: the chat may post while someone else holds a copy."""
    changing = (name for name in _COLUMNS if name not in ("last_day", "previous_day"))
    changes = ", ".join(f"{name} = excluded.{name}" for name in changing)
    return Write(
        f"INSERT INTO subscriptions VALUES ({', '.join('?' * len(_COLUMNS))})"
        f" ON CONFLICT (token) DO UPDATE SET {changes}",
        astuple(subscription),
    )


def update(subscription: Subscription, **changes: object) -> Write:
    """Leaves the rest of the row alone, which an admin may be changing from another chat."""
    sql = f"UPDATE subscriptions SET {' = ?, '.join(changes)} = ? WHERE token = ?"
    return Write(sql, (*changes.values(), subscription.token))


def _where(db: Database, which: str, *parameters: object) -> list[Subscription]:
    return [Subscription(*row) for row in db.all(f"{_SELECT} WHERE {which}", *parameters)]


def find_draft(db: Database, token: str) -> Draft | None:
    row = db.one("SELECT chat_id, topic, choices FROM drafts WHERE token = ?", token)
    return Draft(token, Place(row[0], row[1]), json.loads(row[2])) if row else None


def save_draft(draft: Draft, user: int) -> list[Write]:
    """Only a person's last few are kept."""
    return [
        Write(
            "INSERT INTO drafts VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET choices = ?5",
            (draft.token, draft.place.chat, draft.place.topic, user, json.dumps(draft.choices)),
        ),
        Write(
            "DELETE FROM drafts WHERE user_id = ?1 AND rowid NOT IN"
            " (SELECT rowid FROM drafts WHERE user_id = ?1 ORDER BY rowid DESC LIMIT ?2)",
            (user, _DRAFTS_KEPT),
        ),
    ]


def drop_draft(token: str) -> Write:
    return Write("DELETE FROM drafts WHERE token = ?", (token,))


def add_admin(chat: int, user: int) -> Write:
    """Someone who added the bot to a group or channel, or saved one of its subscriptions."""
    sql = "INSERT OR IGNORE INTO channel_admins SELECT ?1, ?2 WHERE ?1 > 0 AND ?2 < 0"
    return Write(sql, (user, chat))


def set_up_by(db: Database, user: int) -> list[int]:
    sql = "SELECT chat_id FROM channel_admins WHERE user_id = ?"
    return [chat for (chat,) in db.all(sql, user)]


async def likely_channels(db: Database, user: int, most: int) -> list[int]:
    """Those that they set up come first. Only Telegram can say which are theirs."""
    rows = await db.scan(
        "SELECT id FROM chats WHERE id < 0 AND kind = 'channel'"
        " UNION SELECT chat_id FROM subscriptions WHERE kind = 'channel'"
    )
    own = set_up_by(db, user)
    return sorted((chat for (chat,) in rows), key=lambda chat: chat not in own)[:most]


def follow(token: str, user: int, reminded_of: float = 0) -> Write:
    sql = "INSERT INTO daily_followers VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
    return Write(f"{sql} SET sent_for = ?3 WHERE ?3", (token, user, reminded_of))


def unfollow(token: str, user: int) -> Write:
    return Write("DELETE FROM daily_followers WHERE token = ? AND user_id = ?", (token, user))


def followed_by(db: Database, user: int) -> list[Subscription]:
    which = f"token IN (SELECT token FROM daily_followers WHERE user_id = ?) AND {_LIVE}"
    return _where(db, which, user)


def awaits_reminder(db: Database, token: str, user: int, due: float) -> bool:
    sql = "SELECT 1 FROM daily_followers WHERE token = ? AND user_id = ? AND sent_for != ?"
    return db.one(sql, token, user, due) is not None


async def followers(db: Database, token: str) -> list[int]:
    sql = "SELECT user_id FROM daily_followers WHERE token = ?"
    return [user for (user,) in await db.scan(sql, token)]
