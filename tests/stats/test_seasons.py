import sqlite3
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random
from zoneinfo import ZoneInfo

from bot.events import Place
from bot.store import access, results, schema
from bot.store.database import Write, open_database
from bot.store.games import OWN, Record, Seating
from bot.store.results import DAILY_CAP, GLOBAL, LAST_MONTH, LAST_WEEK, Board, Result, periods
from tests.daily.almanac import skip_to, solve, utc

GROUP = -7


def scored(number, user, points, at, *, game="wordle", origin=OWN, name="Ann", chat=GROUP):
    seating = Seating(user, "en", names={user: name})
    record = Record(number, Place(chat), game, origin, "", 0, False, at, seating)
    return results.add(record, game, Result(user, True, points, points), at)


def history():
    """Sparse enough that players miss whole weeks and months, and across a new year."""
    random = Random(3)
    times = sorted(utc("01-20 12:00") - random.randrange(90 * 86_400) for _ in range(300))
    games = ("wordle", "snake")
    return [(random.randint(1, 25), random.randint(1, 9), at, random.choice(games)) for at in times]


def lies_in(period, then, now):
    if period == LAST_WEEK:
        return lies_in("week", then, now - timedelta(7))
    if period == LAST_MONTH:
        return lies_in("month", then, now - timedelta(now.day))
    pattern = {"today": "%F", "week": "%G%V", "month": "%Y%m", "year": "%Y"}[period]
    return then.strftime(pattern) == now.strftime(pattern)


async def check_boards(db, played, now):
    places = [(GLOBAL, UTC), (GROUP, UTC), (GROUP, ZoneInfo("Pacific/Auckland"))]
    for (chat, zone), period, game in product(
        places, [*periods(now), LAST_WEEK, LAST_MONTH], ["", "snake"]
    ):
        expected, today = Counter(), datetime.fromtimestamp(now, zone)
        for user, points, at, name in played:
            if game in ("", name) and lies_in(period, datetime.fromtimestamp(at, zone), today):
                expected[user] += points
        board = Board(chat, game, period, zone)
        found, _own = await results.leaders(db, board, now)
        assert {one.user: one.points for one in found} == expected, board
        for asker in found[:1] + found[-1:]:
            together = await results.leaders(db, board, now, 2, asker.user)
            assert together == (found[:2], asker._replace(name="")), board


async def test_every_board_is_the_sum_of_its_results_also_after_an_upgrade(tmp_path, monkeypatch):
    played, path, every = history(), tmp_path / "old.db", schema.migrations()
    writes = [
        write
        for number, (user, points, at, game) in enumerate(played)
        for write in scored(number, user, points, at, game=game)
    ]
    with monkeypatch.context() as patch:
        patch.setattr(schema, "migrations", lambda: {n: every[n] for n in every if n < 11})
        schema.prepare(path)
    with closing(sqlite3.connect(path)) as old, old:
        for write in writes[:250]:
            old.execute(*write)
    async with open_database(path) as db:
        await check_boards(db, played[:250], played[249][2])
        await db.commit(writes[250:])
        for days in (0, 7, 14):
            await check_boards(db, played, played[-1][2] + days * 86_400)


async def test_repeated_play_is_capped_for_the_day_and_the_player_is_told(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    now, db = telegram.clock.now(), telegram.app.db
    await db.commit(scored(900, ann.id, DAILY_CAP - 5, now, chat=ann.chat.id))
    assert "limit" not in (await ann.says("/top global")).text
    for _ in range(2):
        await ann.says("/wordle")
        await solve(ann)
    await db.commit(scored(901, ann.id, 14, now, origin="daily"))
    assert (
        f"with {DAILY_CAP + 14} points.\n🌍 Today’s limit" in (await ann.says("/top global")).text
    )
    await db.commit(scored(903, bob.id, DAILY_CAP + 50, now, name="Bob", chat=ann.chat.id))
    assert f"Bob — {DAILY_CAP + 50}" in (await ann.says("/top")).text
    await db.commit(scored(904, bob.id, 5 * DAILY_CAP, now, origin="daily"))
    assert f"with {2 * DAILY_CAP} points" in (await bob.says("/top global")).text
    await skip_to(telegram, "01-18 12:00")
    await db.commit(scored(902, ann.id, 14, telegram.clock.now()))
    assert "with 14 points" in (await ann.says("/top global today")).text
    await bob.presses("Other period")
    assert f"— {DAILY_CAP + 14}" in (await bob.presses("Last week")).text
    assert "/top last week" in (await bob.says("/top last year")).text


async def test_a_stored_advertisement_is_not_shown_and_a_ban_clears_the_board(telegram):
    ann, now, db = telegram.private_chat("Ann"), telegram.clock.now(), telegram.app.db
    await db.commit(
        scored(900, ann.id, 5, now) + scored(901, 77, 9, now, name="Rich t.me/x @coins")
    )
    await db.commit([Write("UPDATE players SET named_globally = 1", ())])
    assert "🥇 Rich — 9" in (await ann.says("/top")).text
    await db.commit([access.ban(77, now)])
    text = (await ann.says("/top")).text
    assert "Rich" not in text
    assert "#1" in text


async def test_a_tap_leaves_another_players_statistics_in_place(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await telegram.app.db.commit(scored(900, ann.id, 5, telegram.clock.now()))
    await ann.says("/stats")
    assert not (await bob.presses("Leaderboard")).is_edit
    assert (await bob.presses("Global")).is_edit
