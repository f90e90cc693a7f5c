"""What each group has every week, and who wants to be reminded of its game night."""

from dataclasses import astuple, dataclass
from typing import Literal

from bot.events import Place
from bot.store.database import Database, Write

NIGHT, WINNERS = "night", "winners"


@dataclass(frozen=True, slots=True)
class Plan:
    token: str
    chat_id: int
    topic: int
    kind: str
    """`NIGHT`, of which each topic may have one, or `WINNERS`, of which a group has one."""
    title: str
    """The group's, for reminders."""
    weekday: int
    """Monday is 0."""
    minute: int
    zone: str
    options: str = ""
    """Of /night."""
    state: Literal["active", "paused", "removed"] = "active"
    """It is paused when nobody comes, and removed while the bot is out of the group."""
    due: float = 0
    """Its next time. A timer that was set for another time is stale."""
    lapses: int = 0
    """How many nights in a row nobody has played."""

    @property
    def place(self) -> Place:
        return Place(self.chat_id, self.topic)


def find(db: Database, token: str) -> Plan | None:
    row = db.one("SELECT * FROM weekly_plans WHERE token = ?", token)
    return Plan(*row) if row else None


def of_chat(db: Database, chat: int) -> list[Plan]:
    sql = "SELECT * FROM weekly_plans WHERE chat_id = ? ORDER BY kind, topic"
    return [Plan(*row) for row in db.all(sql, chat)]


def save(plan: Plan) -> Write:
    return Write("REPLACE INTO weekly_plans VALUES (?,?,?,?,?,?,?,?,?,?,?,?)", astuple(plan))


def delete(plan: Plan) -> list[Write]:
    tables = ("weekly_plans", "night_reminders")
    return [Write(f"DELETE FROM {table} WHERE token = ?", (plan.token,)) for table in tables]


def reminding(db: Database, user: int) -> list[Plan]:
    sql = "SELECT p.* FROM night_reminders JOIN weekly_plans p USING (token) WHERE user_id = ?"
    return [Plan(*row) for row in db.all(sql, user)]


def not_yet_reminded(db: Database, token: str, due: float) -> list[int]:
    sql = "SELECT user_id FROM night_reminders WHERE token = ? AND sent_for != ?"
    return [user for (user,) in db.all(sql, token, due)]


def awaits_reminder(db: Database, token: str, user: int, due: float) -> bool:
    sql = "SELECT 1 FROM night_reminders WHERE token = ? AND user_id = ? AND sent_for != ?"
    return db.one(sql, token, user, due) is not None


def add_reminder(token: str, user: int) -> Write:
    return Write("INSERT OR IGNORE INTO night_reminders VALUES (?, ?, 0)", (token, user))


def record_reminder(token: str, user: int, due: float) -> Write:
    sql = "UPDATE night_reminders SET sent_for = ? WHERE token = ? AND user_id = ?"
    return Write(sql, (due, token, user))


def drop_reminder(token: str, user: int) -> Write:
    return Write("DELETE FROM night_reminders WHERE token = ? AND user_id = ?", (token, user))
