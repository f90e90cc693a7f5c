"""Who plays a group's or channel's puzzles, and how they did."""

import json
import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.store.daily import COLUMNS, Attempt
from bot.store.daily_posts import Post, Turnout
from bot.store.daily_puzzles import IS_EDITION, Edition
from bot.store.database import Database, Write

ONLY_PRACTISED = -1
"""In place of the day of a member's first puzzle that counts."""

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


class Reader(NamedTuple):
    """One player's results over several posts."""

    user_id: int
    name: str
    may_be_named: bool
    solved: int
    tries: int
    hinted: int
    """How many of their attempts took a hint."""


def add(chat: int, user: int, day: int) -> Write:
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
    """The best first: unhinted, then by tries, then by time. None ended after `until`."""
    rows = await db.scan(
        f"SELECT {', '.join(COLUMNS)} {_ATTEMPTS} AND {_IN_TIME}"
        " ORDER BY won DESC, finished, hinted, tries, seconds, begun_at LIMIT ?",
        *(chat, asker, *edition, until, limit),
    )
    return [Attempt(*row) for row in rows]


async def still_playing(db: Database, chat: int, edition: Edition) -> list[int]:
    """The members with an open attempt, except those who came through another chat's post."""
    rows = await db.scan(
        f"SELECT user_id {_ATTEMPTS} AND NOT finished"
        " AND (source = '' OR source IN (SELECT token FROM subscriptions WHERE chat_id = ?1))",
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
        " ORDER BY solved DESC, sum(hinted), spent, sum(won * seconds)",
        *(chat, 0, listed),
    )
    # SQLite takes the name from the row that max() picks, so a changed name is the new one.
    return [Reader(*row) for _latest, *row in rows]


def follow(token: str, user: int) -> Write:
    return Write("INSERT OR IGNORE INTO daily_followers VALUES (?, ?)", (token, user))


def unfollow(token: str, user: int) -> Write:
    return Write("DELETE FROM daily_followers WHERE token = ? AND user_id = ?", (token, user))


def followed_by(db: Database, user: int) -> list[str]:
    sql = "SELECT token FROM daily_followers WHERE user_id = ?"
    return [token for (token,) in db.all(sql, user)]


async def followers(db: Database, token: str) -> list[int]:
    sql = "SELECT user_id FROM daily_followers WHERE token = ?"
    return [user for (user,) in await db.scan(sql, token)]
