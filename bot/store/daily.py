"""Each player's one attempt at a puzzle of the day, and who plays each chat's puzzles."""

import hmac
import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, fields
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from bot.store.daily_puzzles import IS_EDITION, Edition, Post, Turnout
from bot.store.database import Database, Row, Write

WhyPractice = Literal["", "seen", "answer_known", "answer_out", "no_move"]
"""Empty for a puzzle whose day had passed. The answer was posted before the attempt for
"answer_known", and during it for "answer_out"."""

ONLY_PRACTISED = -1
"""In place of the day of a member's first puzzle that counts."""

_DAY = 86400
# Those who came through the chat's links, those who have scored there, and whoever is asking.
_MEMBERS = (
    "(SELECT user_id, since, named FROM daily_members"
    " WHERE chat_id = ?1 AND (NOT gone OR user_id = ?2)"
    " UNION ALL SELECT user_id, 0, NULL"
    " FROM (SELECT user_id FROM standings WHERE chat_id = ?1 UNION SELECT ?2) AS other"
    " WHERE NOT EXISTS"
    " (SELECT 1 FROM daily_members WHERE chat_id = ?1 AND user_id = other.user_id))"
)
_ATTEMPTS = (
    f"FROM {_MEMBERS} CROSS JOIN daily_attempts USING (user_id) WHERE {IS_EDITION} AND ranked"
)
_IN_TIME = "begun_at + seconds <= ?"
# As `Attempt.missed`.
_MISSED = "iif(tries, 0, length(grid) - length(replace(replace(grid, '⬛', ''), '⬜', '')))"


@dataclass(frozen=True, slots=True)
class Attempt:
    user_id: int
    game: str
    language: str
    day: int
    name: str
    ranked: bool
    zone: str
    """The time zone by which this was the day's puzzle."""
    begun_at: float
    streak_until: float
    """The last moment to begin the next day's puzzle in the way that this one was."""
    finished: bool = False
    won: bool = False
    tries: int = 0
    """0 in a game that does not count them."""
    seconds: int = 0
    hinted: bool = False
    grid: str = ""
    source: str = ""
    """The token of the group's or channel's subscription that the player came through."""
    days_off: int = 0
    """How many days after this one have no post there. They break no streak."""
    why_practice: WhyPractice = ""

    @property
    def edition(self) -> Edition:
        return Edition(self.game, self.language, self.day)

    @property
    def missed(self) -> int:
        """The words not found, in a game that counts no tries: one can win it and leave some."""
        return 0 if self.tries else self.grid.count("⬛") + self.grid.count("⬜")


class Finishers(NamedTuple):
    """How many players ended a puzzle in one way."""

    won: bool
    tries: int
    minutes: int
    players: int


class Reader(NamedTuple):
    """One player's results over several posts."""

    user_id: int
    name: str
    may_be_named: bool
    solved: int
    tries: int
    hinted: int
    """How many of their attempts took a hint."""


COLUMNS = [field.name for field in fields(Attempt)]
_SELECT = f"SELECT {', '.join(COLUMNS)} FROM daily_attempts"


def find_attempt(db: Database, user_id: int, edition: Edition) -> Attempt | None:
    row = db.one(f"{_SELECT} WHERE user_id = ? AND {IS_EDITION}", user_id, *edition)
    return Attempt(*row) if row else None


def latest_day(db: Database, user_id: int, game: str, at_most: int) -> int:
    """Of the newest puzzle played for rank; 0 if there is none."""
    sql = (
        "SELECT max(day) FROM daily_attempts WHERE user_id = ? AND game = ? AND day <= ? AND ranked"
    )
    return db.value(sql, user_id, game, at_most, default=0)


def attempts_up_to(db: Database, user_id: int, last: Edition, count: int) -> dict[int, Attempt]:
    """At `last` and the puzzles before it, by number."""
    rows = db.all(
        f"{_SELECT} WHERE user_id = ? AND game = ? AND language = ? AND day <= ? AND day > ?",
        *(user_id, *last, last.day - count),
    )
    return {row[3]: Attempt(*row) for row in rows}


def last_played(db: Database, user_id: int) -> Edition | None:
    """The last puzzle begun for rank."""
    sql = "SELECT game, language, day FROM daily_attempts WHERE user_id = ? AND ranked"
    row = db.one(f"{sql} ORDER BY begun_at DESC LIMIT 1", user_id)
    return Edition(*row) if row else None


def last_zone(db: Database, user_id: int) -> str | None:
    sql = "SELECT zone, max(begun_at) FROM daily_attempts WHERE user_id = ? AND ranked"
    return db.value(sql, user_id, default=None)


def add_attempt(attempt: Attempt) -> Write:
    """The key refuses a second one."""
    marks = ", ".join("?" * len(COLUMNS))
    return Write(f"INSERT INTO daily_attempts VALUES ({marks})", astuple(attempt))


def update_attempt(attempt: Attempt) -> Write:
    changing = ("ranked", "why_practice", "finished", "won", "tries", "seconds", "hinted", "grid")
    return Write(
        f"UPDATE daily_attempts SET {' = ?, '.join(changing)} = ?"
        f" WHERE user_id = ? AND {IS_EDITION}",
        (*(getattr(attempt, name) for name in changing), attempt.user_id, *attempt.edition),
    )


def change_origin(game_id: int, origin: str) -> Write:
    """For a running attempt that turns into practice."""
    return Write("UPDATE games SET origin = ? WHERE id = ?", (origin, game_id))


def prolong_streak(user_id: int, game: str, day: int, until: float) -> Write:
    return Write(
        "UPDATE daily_attempts SET streak_until = max(streak_until, ?)"
        " WHERE user_id = ? AND game = ? AND day = ?",
        (until, user_id, game, day),
    )


def excuse_days(source: str, edition: Edition, days_off: int, until: float) -> Write:
    """For those who played a subscription's post, if days without one came after it."""
    return Write(
        "UPDATE daily_attempts SET days_off = max(days_off, ?), streak_until = max(streak_until, ?)"
        f" WHERE {IS_EDITION} AND source = ?",
        (days_off, until, *edition, source),
    )


def streaks(
    db: Database, user_id: int, game: str, now: float, *, winning: Attempt | None = None
) -> tuple[int, int]:
    """The current and the best run of days solved, in any language.

    A chat's own puzzle is a series apart, with other numbers in each language. These are the
    longest runs of any series, or those of `winning`, an attempt whose win is not stored yet.
    """
    # An attempt from more than a day ahead was made while the bot's date was wrong.
    rows = db.all(
        "SELECT iif(instr(game, '@'), game || '/' || language, game) AS series,"
        " day, max(won OR day = ?3), min(finished), max(streak_until), max(days_off)"
        " FROM daily_attempts WHERE user_id = ?1 AND ranked AND begun_at < ?4"
        " AND (series = ?2 OR series GLOB ?2 || iif(?3 IS NULL, '@*', '/' || ?5))"
        " GROUP BY series, day ORDER BY series, day",
        *(user_id, game, winning and winning.day, now + _DAY, winning and winning.language),
    )
    runs = [(0, 0), *(_runs(days, now) for _series, days in groupby(rows, itemgetter(0)))]
    return max(current for current, _best in runs), max(best for _current, best in runs)


def _runs(days: Iterable[Row], now: float) -> tuple[int, int]:
    run = best = next_due = 0
    alive = False
    for _series, day, won, finished, streak_until, days_off in days:
        if won:
            run = run + 1 if day <= next_due else 1
            best, alive = max(best, run), now < streak_until
            next_due = max(next_due, day + 1 + days_off)
        else:
            # An attempt that is still going on holds the streak open, as long as a win would.
            alive = day <= next_due and not finished and now < streak_until
            next_due = min(next_due, day)
    return run * alive, best


def comparison(db: Database, attempt: Attempt) -> tuple[int, int, int]:
    """How many others have finished the puzzle, solved it, and solved it better than `attempt`.

    Any solve without a hint is better than one with.
    """
    measure = "tries, 0" if attempt.tries else f"{_MISSED}, seconds"
    own = (attempt.tries, 0) if attempt.tries else (attempt.missed, attempt.seconds)
    [(others, solvers, better)] = db.all(
        f"SELECT count(*), total(won), total(won AND (hinted, {measure}) < (?, ?, ?))"
        f" FROM daily_attempts WHERE {IS_EDITION} AND ranked = 1 AND finished = 1 AND user_id != ?",
        *(attempt.hinted, *own, *attempt.edition, attempt.user_id),
    )
    return others, int(solvers), int(better)


async def finishers(db: Database, edition: Edition, until: float) -> list[Finishers]:
    """Over the whole installation."""
    rows = await db.scan(
        "SELECT won, tries, iif(won AND NOT tries, seconds / 60, 0) AS minutes, count(*)"
        f" FROM daily_attempts WHERE {IS_EDITION} AND ranked = 1 AND finished = 1"
        " AND begun_at + seconds <= ? GROUP BY won, tries, minutes",
        *(*edition, until),
    )
    return [Finishers(*row) for row in rows]


def add_member(chat: int, user: int, day: int) -> Write:
    return Write(
        "INSERT INTO daily_members (chat_id, user_id, since) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET gone = 0 WHERE gone",
        (chat, user, day),
    )


def note_ranked_play(chat: int, user: int, day: int) -> Write:
    """Someone who had only practised is new on this day."""
    sql = "UPDATE daily_members SET since = ? WHERE chat_id = ? AND user_id = ? AND since = ?"
    return Write(sql, (day, chat, user, ONLY_PRACTISED))


def mark_gone(chat: int, user: int) -> Write:
    """The row stays, or their old scores in the group would make them a member again."""
    return Write(
        "INSERT INTO daily_members (chat_id, user_id, gone) VALUES (?, ?, 1)"
        " ON CONFLICT DO UPDATE SET gone = 1",
        (chat, user),
    )


def chats_of(db: Database, user: int) -> list[int]:
    sql = (
        "SELECT chat_id FROM daily_members WHERE user_id = ?1"
        " UNION SELECT chat_id FROM standings WHERE user_id = ?1 AND chat_id < 0"
        " EXCEPT SELECT chat_id FROM daily_members WHERE user_id = ?1 AND gone"
    )
    return [chat for (chat,) in db.all(sql, user)]


def is_named(db: Database, chat: int, user: int) -> bool:
    sql = (
        "SELECT coalesce((SELECT named FROM daily_members WHERE chat_id = ?1 AND user_id = ?2),"
        " (SELECT named_globally FROM players WHERE user_id = ?2))"
    )
    return bool(db.all(sql, chat, user)[0][0])


def set_named(chat: int, user: int, named: bool) -> Write:
    sql = "UPDATE daily_members SET named = ? WHERE chat_id = ? AND user_id = ?"
    return Write(sql, (named, chat, user))


async def turnout(
    db: Database, chat: int, edition: Edition, day: int, asker: int = 0, until: float = math.inf
) -> Turnout:
    """Of the members who have begun the puzzle. Newcomers are those who came on `day`."""
    counts = f"count(*), total(since = {day:d}), total(won), total(won * tries)"
    [row] = await db.scan(
        f"SELECT {counts} {_ATTEMPTS} AND {_IN_TIME}", chat, asker, *edition, until
    )
    return Turnout(*map(int, row))


async def standings(
    db: Database, chat: int, edition: Edition, limit: int, asker: int = 0, until: float = math.inf
) -> list[Attempt]:
    """The best first: unhinted, by tries or words missed, by time. None ended after `until`."""
    rows = await db.scan(
        f"SELECT {', '.join(COLUMNS)} {_ATTEMPTS} AND {_IN_TIME}"
        f" ORDER BY won DESC, finished, hinted, tries, {_MISSED}, seconds, begun_at LIMIT ?",
        *(chat, asker, *edition, until, limit),
    )
    return [Attempt(*row) for row in rows]


async def grids(db: Database, chat: int, edition: Edition) -> list[Row]:
    """Each grid with which the chat's members ended the puzzle, and how many of them did."""
    sql = f"SELECT grid, count(*) {_ATTEMPTS} AND finished GROUP BY grid"
    return await db.scan(sql, chat, 0, *edition)


async def still_playing(db: Database, chat: int, edition: Edition) -> list[int]:
    """Of those who play in the chat or set it up, the ones whose attempt is open."""
    rows = await db.scan(
        f"SELECT user_id FROM (SELECT user_id FROM {_MEMBERS}"
        " UNION SELECT user_id FROM channel_admins WHERE chat_id = ?1)"
        f" CROSS JOIN daily_attempts USING (user_id)"
        f" WHERE {IS_EDITION} AND ranked AND NOT finished",
        *(chat, 0, *edition),
    )
    return [user for (user,) in rows]


async def readers(db: Database, chat: int, posts: Sequence[tuple[Post, float]]) -> list[Reader]:
    """Everyone who played these posts, the best first. Each comes with when its answer came out."""
    listed = json.dumps([[*post.edition, until] for post, until in posts])
    rows = await db.scan(
        "WITH post (game, language, day, until) AS MATERIALIZED"
        " (SELECT json_extract(value, '$[0]'),"
        " json_extract(value, '$[1]'), json_extract(value, '$[2]'), json_extract(value, '$[3]')"
        " FROM json_each(?3))"
        " SELECT max(begun_at), user_id, attempt.name, coalesce(named, named_globally, 0),"
        " sum(won) AS solved, sum(won * tries) AS spent, sum(hinted)"
        f" FROM {_MEMBERS} CROSS JOIN post CROSS JOIN daily_attempts AS attempt"
        " USING (user_id, game, language, day) LEFT JOIN players USING (user_id)"
        " WHERE ranked AND begun_at + seconds <= until GROUP BY user_id"
        f" ORDER BY solved DESC, sum(hinted), spent, sum(won * {_MISSED}), sum(won * seconds)",
        *(chat, 0, listed),
    )
    # SQLite takes the name from the row that max() picks, so a changed name is the new one.
    return [Reader(*row) for _latest, *row in rows]


def mark_seen(db: Database, user: int, edition: Edition) -> Write:
    """A mark without a name, on a puzzle that someone has seen in a preview or in a post."""
    sql = "INSERT OR IGNORE INTO daily_marks VALUES (?, ?, ?, ?)"
    return Write(sql, (_mark(db, user, edition), *edition))


def has_seen(db: Database, user: int, edition: Edition) -> bool:
    return bool(db.one("SELECT 1 FROM daily_marks WHERE mark = ?", _mark(db, user, edition)))


def marks_before_erasure(db: Database, user: int) -> list[Write]:
    """For the puzzles, perhaps still open, that they have played or their chats have answered."""
    seen = db.all(
        "SELECT game, language, day FROM daily_attempts JOIN daily_puzzles"
        " USING (game, language, day) WHERE user_id = ?1"
        " AND open_until > (SELECT max(begun_at) FROM daily_attempts WHERE user_id = ?1)",
        user,
    )
    # A post counts for a week and a day at most, so older answers are of no use to anyone.
    seen += db.all(
        "SELECT post.game, post.language, number FROM subscriptions JOIN daily_posts AS post"
        " USING (token) WHERE day BETWEEN last_day - 9 AND last_day - 1 AND chat_id IN"
        " (SELECT chat_id FROM channel_admins WHERE user_id = ?1"
        " UNION SELECT value FROM json_each(?2))",
        *(user, json.dumps(chats_of(db, user))),
    )
    return [mark_seen(db, user, Edition(*row)) for row in seen]


def drop_lapsed_marks(now: float) -> Write:
    return Write(
        "DELETE FROM daily_marks AS seen WHERE ? > (SELECT open_until FROM daily_puzzles"
        " WHERE (game, language, day) = (seen.game, seen.language, seen.day))",
        (now,),
    )


def _mark(db: Database, user: int, edition: Edition) -> str:
    """Differs from puzzle to puzzle, so that no two marks can be told to be one person's."""
    return hmac.digest(db.secret(), f"seen/{user}/{edition}".encode(), "sha256")[:12].hex()
