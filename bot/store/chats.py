"""Each chat's language, preferences, players, open question and commented posts."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from bot.events import ChatKind, User
from bot.store.database import Database, Write

Policy = Literal["trust", "vote", "strict"]
Opponent = Literal["apprentice", "normal", "master"]
Movers = Literal["everyone", "players", "nobody"]


@dataclass(frozen=True, slots=True)
class Preferences:
    policy: Policy | None = None
    """For words outside the dictionary. None leaves it to the kind of chat."""
    opponent: Opponent = "normal"
    plain_words: bool = True
    colour_blind: bool = False
    count_answers: bool = True
    """Whether a board in free play says how many answers still fit."""
    topics: tuple[int, ...] = ()
    """The only topics in which games may start; none means all."""
    plain_from: Literal["everyone", "players"] | None = None
    """Whose plain words are moves, if `plain_words` is on. None leaves it to the group's size."""
    crowded: bool = False
    """Whether the group was large when it was last counted."""
    tidy: bool = True
    admins_start: bool = False
    hours: tuple[int, int] | None = None
    """Games may start from the first until the second, in minutes after midnight."""
    zone: str = ""
    barred: tuple[int, ...] = ()
    menu: int = 0
    """A checksum of the command menu that the chat has of its own; 0 if it has none."""


@dataclass(frozen=True, slots=True)
class Chat:
    id: int
    kind: ChatKind
    language: str
    preferences: Preferences = Preferences()
    moved_to: int = 0

    @property
    def policy(self) -> Policy:
        return self.preferences.policy or ("trust" if self.kind == "private" else "vote")

    @property
    def plain_movers(self) -> Movers:
        """Whose plain words are moves."""
        chosen = self.preferences
        usual: Movers = "players" if chosen.crowded else "everyone"
        return (chosen.plain_from or usual) if chosen.plain_words else "nobody"


_codec = TypeAdapter(Preferences)
_read_preferences = lru_cache(maxsize=256)(_codec.validate_json)


def find(db: Database, chat_id: int) -> Chat | None:
    row = db.one("SELECT kind, language, preferences, moved_to FROM chats WHERE id = ?", chat_id)
    return Chat(chat_id, row[0], row[1], _read_preferences(row[2]), row[3]) if row else None


def save(chat: Chat) -> Write:
    preferences = _codec.dump_json(chat.preferences, exclude_defaults=True).decode()
    return Write(
        "REPLACE INTO chats VALUES (?, ?, ?, ?, ?)",
        (chat.id, chat.kind, chat.language, preferences, chat.moved_to),
    )


def time_zone(db: Database, chat: Chat) -> str:
    """The one in its settings, or else that of a daily puzzle; "" if it has none."""
    daily = "state != 'ended' AND language != ''"
    sql = f"SELECT zone FROM subscriptions WHERE chat_id = ? AND {daily} ORDER BY rowid"
    return chat.preferences.zone or next((zone for (zone,) in db.all(sql, chat.id)), "")


def moved(db: Database) -> dict[int, int]:
    """Each group that has become a supergroup, and its new id."""
    return {row[0]: row[1] for row in db.all("SELECT id, moved_to FROM chats WHERE moved_to")}


def move_rows(db: Database, old: int, new: int) -> list[Write]:
    """Hands every row with a `chat_id` to the new id. Where both have one, the old chat's wins."""
    return [
        Write(f"UPDATE OR REPLACE {table} SET chat_id = ? WHERE chat_id = ?", (new, old))
        for table in db.tables_with("chat_id")
    ]


def player_name(db: Database, chat: int, user: int) -> str | None:
    """None for someone who has not played there."""
    sql = "SELECT name FROM group_players WHERE chat_id = ? AND user_id = ?"
    return db.value(sql, chat, user, default=None)


def add_player(chat: int, user: User) -> Write:
    return Write(
        "INSERT INTO group_players VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET name = ?3 WHERE name != ?3",
        (chat, user.id, user.name),
    )


def is_commented_post(db: Database, chat: int, message_id: int) -> bool:
    sql = "SELECT 1 FROM commented_posts WHERE chat = ? AND message_id = ?"
    return bool(db.one(sql, chat, message_id))


def add_commented_post(chat: int, message_id: int, now: float) -> Write:
    return Write("REPLACE INTO commented_posts VALUES (?, ?, ?)", (chat, message_id, int(now)))


def has_comments(db: Database, chat: int) -> bool:
    """Whether it is the group that holds the comments of a channel."""
    return bool(db.one("SELECT 1 FROM commented_posts WHERE chat = ? LIMIT 1", chat))


class Question(NamedTuple):
    name: str
    about: str
    asked_at: float


def find_question(db: Database, user: int) -> Question | None:
    row = db.one("SELECT name, about, asked_at FROM questions WHERE user_id = ?", user)
    return Question(*row) if row else None


def save_question(user: int, question: Question) -> Write:
    return Write("REPLACE INTO questions VALUES (?, ?, ?, ?)", (user, *question))


def drop_question(user: int) -> Write:
    return Write("DELETE FROM questions WHERE user_id = ?", (user,))
