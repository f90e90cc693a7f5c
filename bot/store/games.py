"""Games in progress, finished ones until they are pruned, and the secrets that a chat has had."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter

from pydantic import TypeAdapter

from bot.events import Place
from bot.messages import Message
from bot.store.database import Database, Row, Write

OWN = "own"


@dataclass(slots=True)
class Seating:
    """What the host keeps about any game."""

    starter: int
    language: str
    """Of the game's words, which need not be the chat's."""
    options: str = ""
    """As they would be typed to play again."""
    caption: str = ""
    """Tells a daily, race or challenge from the chat's own game, in each board's title."""
    names: dict[int, str] = field(default_factory=dict)
    """Everyone who has moved. States hold ids only, so that a name can be erased here."""
    erased: set[int] = field(default_factory=set)
    """Players who have had their data erased since they last moved."""
    hinted: bool = False
    version: int = 0
    """Counts boards; a button from an earlier one is stale."""
    turn: int = 0
    """Counts starts and stops of the clock; a time-out from an earlier one is stale."""
    seconds: float = 0
    """The length of the running turn; 0 without a clock."""
    pack: str = ""
    """The name of the pack that the words come from. Such a game earns no global points."""
    active: set[int] = field(default_factory=set)
    """Those who have done anything. `names` may also hold players who were only given a seat."""
    doubts: dict[int, tuple[int, float]] = field(default_factory=dict)
    """A checksum of each player's latest doubtful word, and its time. It may have been talk."""
    paused: bool = False
    hint_press: tuple[int, float] = (0, 0)
    """The message whose hint button was last pressed, and when."""
    in_app: bool = False
    """Whether the last step was taken in the app, which posts no board in a private chat."""
    last_message: Message | None = None
    """The result, where the app may have to show it."""


@dataclass(slots=True)
class Record:
    id: int
    place: Place
    game: str
    origin: str
    """`OWN`, or the feature that set it up: daily, practice, race, challenge."""
    tag: str
    """Which daily, race or challenge."""
    focus: int
    """Typed moves go to the place's live game with the highest."""
    live: bool
    moved_at: float
    seating: Seating
    format: int = 0
    state: str = ""


_codec = TypeAdapter(Seating)
_SELECT = (
    "SELECT id, chat_id, topic, game, origin, tag, focus, live, moved_at, seating, format, state"
    " FROM games"
)
_LIVE = f"{_SELECT} WHERE chat_id = ? AND topic = ? AND live = 1"


def find(db: Database, game_id: int) -> Record | None:
    return _first(db.all(f"{_SELECT} WHERE id = ?", game_id))


def live(db: Database, place: Place) -> list[Record]:
    """The game in focus, then the parked ones."""
    rows = db.all(_LIVE, place.chat, place.topic)
    # Not ORDER BY, for which SQLite sets up a sorter even when there is a single row.
    return sorted(map(_record, rows), key=attrgetter("focus", "id"), reverse=True)


def in_focus(db: Database, place: Place) -> Record | None:
    return next(iter(live(db, place)), None)


def live_in_groups(db: Database, user: int) -> list[Record]:
    """The games that are going on wherever this person has played."""
    groups = "SELECT chat_id FROM group_players WHERE user_id = ?"
    rows = db.all(f"{_SELECT} WHERE chat_id IN ({groups}) AND live = 1 ORDER BY id DESC", user)
    return [_record(row) for row in rows]


def finished(db: Database, place: Place, limit: int = 20) -> list[Record]:
    """The latest first."""
    sql = (
        f"{_SELECT} WHERE chat_id = ? AND topic = ? AND live = 0"
        " ORDER BY moved_at DESC, id DESC LIMIT ?"
    )
    return [_record(row) for row in db.all(sql, place.chat, place.topic, limit)]


def tagged(db: Database, chat: int, origin: str, tag: str) -> Record | None:
    sql = f"{_SELECT} WHERE chat_id = ? AND origin = ? AND tag = ? AND tag != '' ORDER BY id DESC"
    return _first(db.all(sql, chat, origin, tag))


def last_id(db: Database) -> int:
    return db.value("SELECT seq FROM sqlite_sequence WHERE name = 'games'", default=0)


def add(record: Record) -> Write:
    return Write(
        "INSERT INTO games (chat_id, topic, game, origin, tag,"
        " live, focus, moved_at, seating, format, state, id)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(record.place.chat, record.place.topic, record.game, record.origin, record.tag),
            *(record.live, *_changing(record)),
        ),
    )


def update(record: Record) -> Write:
    changes = "focus = ?, moved_at = ?, seating = ?, format = ?, state = ?"
    # Naming `live` rewrites its index entry even when the value is the same.
    ending = "" if record.live else ", live = 0"
    return Write(f"UPDATE games SET {changes}{ending} WHERE id = ?", _changing(record))


def _changing(record: Record) -> tuple[object, ...]:
    seating = _codec.dump_json(record.seating, exclude_defaults=True).decode()
    return (record.focus, record.moved_at, seating, record.format, record.state, record.id)


def _first(rows: list[Row]) -> Record | None:
    return _record(rows[0]) if rows else None


def _record(row: Row) -> Record:
    game_id, chat, topic, game, origin, tag, focus, is_live, moved_at, stored, *state = row
    place, seating = Place(chat, topic), _codec.validate_json(stored)
    return Record(game_id, place, game, origin, tag, focus, is_live == 1, moved_at, seating, *state)


def used_answers(db: Database, chat: int, answers: str) -> set[str]:
    sql = "SELECT word FROM used_answers WHERE chat_id = ? AND list = ?"
    return {word for (word,) in db.all(sql, chat, answers)}


def use_answers(chat: int, answers: str, words: Iterable[str], *, afresh: bool) -> list[Write]:
    """`afresh` first forgets the earlier ones, as when the chat has had them all."""
    forget = Write("DELETE FROM used_answers WHERE chat_id = ? AND list = ?", (chat, answers))
    sql = "INSERT OR IGNORE INTO used_answers VALUES (?, ?, ?)"
    return [forget] * afresh + [Write(sql, (chat, answers, word)) for word in words]
