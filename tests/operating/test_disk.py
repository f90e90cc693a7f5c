"""Pruning, and a disk with no room."""

import asyncio
import resource
import sys

import pytest

from benchmarks.process import BotProcess, until
from bot.chat.upkeep import FIRST_SWEEP, SWEEP_INTERVAL
from bot.errors import UsageError
from bot.store import outbox, upkeep
from bot.store.upkeep import DAY
from tests.operating.operator import health, query

PASSING = ("inbox", "outbox", "seen_updates", "games", "slots", "uploads", "timers")


def tables_with_rows(telegram):
    return {table for table in PASSING if query(telegram.database, f"SELECT 1 FROM {table}")}


async def age(telegram, days):
    await telegram.restart()
    telegram.clock.move_to(telegram.clock.now() + days * DAY + FIRST_SWEEP)
    await telegram.wait(SWEEP_INTERVAL / 2)


async def test_in_the_end_only_results_and_words_remain(telegram):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    await ann.says("/wordle")
    await ann.says(ann.state.secret)
    await ann.says("/teach rizzler")
    await bob.says("/mastermind")
    now = telegram.clock.now()
    picture, board = outbox.keep_upload("d", "f", now), outbox.fill_slot(1, "s", 1, now)
    await telegram.app.db.commit([picture, board])

    for days, left in [
        (1, {"seen_updates", "games", "slots", "uploads"}),
        (1, {"games", "slots", "uploads"}),
        (5, {"games", "slots", "uploads"}),
        (8, {"slots", "uploads"}),
        (16, set()),
    ]:
        await age(telegram, days)
        assert tables_with_rows(telegram) == left
    assert query(telegram.database, "SELECT user_id FROM results WHERE won") == [(ann.id,)]
    assert query(telegram.database, "SELECT word FROM learned_words") == [("rizzler",)]


async def test_pruning_takes_every_batch_and_spares_a_row_renewed_meanwhile(telegram, monkeypatch):
    db, now = telegram.app.db, telegram.clock.now()
    await db.commit([outbox.fill_slot(chat, "board", 1, 0) for chat in range(10)])
    scan = db.scan

    async def scan_then_renew(sql, *parameters):
        rows = await scan(sql, *parameters)
        if "slots" in sql:
            await db.commit([outbox.fill_slot(7, "board", 2, now)])
        return rows

    monkeypatch.setattr(db, "scan", scan_then_renew)
    monkeypatch.setattr(upkeep, "BATCH", 3)
    await upkeep.prune(db, now)
    assert db.all("SELECT chat, message_id FROM slots") == [(7, 2)]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.parametrize("webhook", [False, True])
async def test_a_full_disk_confirms_nothing_until_there_is_room(
    server, tmp_path, address, http, webhook
):
    url = f"http://{address}/hook" if webhook else ""
    (tmp_path / ".env").write_text(f"WORDNIGHT_LISTEN={address}\nWORDNIGHT_WEBHOOK_URL={url}")
    ann, *others = [server.person(name) for name in ("Ann", "Bob", "Cleo")]
    bot = BotProcess(server, tmp_path)
    await bot.spawn()
    try:
        ann.say("/help")
        await until(lambda: ann.chat.bot_log and bot.is_drained())
        # No file of that process may grow past the size that the database's log has now.
        room = resource.getrlimit(resource.RLIMIT_FSIZE)
        full = ((tmp_path / "wordnight.db-wal").stat().st_size, room[1])
        resource.prlimit(bot._process.pid, resource.RLIMIT_FSIZE, full)
        for person in others:
            person.say("/wordle")
            await until(lambda: "Cannot write to the database" in bot.log.read_text())
        await until(lambda: all(person.chat.bot_log for person in others))
        assert await health(http) == (503, "disk: disk I/O error\n")
        assert len(server.updates.pending) == 2

        resource.prlimit(bot._process.pid, resource.RLIMIT_FSIZE, room)
        await until(bot.is_drained)
        assert await health(http) == (200, "ok\n")
        for person in others:
            assert ["waiting" in message.text for message in person.chat.bot_log] == [True, False]
        assert bot.query("SELECT count(*) FROM games") == [(2,)]
        assert bot.query("PRAGMA integrity_check") == [("ok",)]
    finally:
        await bot.stop(9)


@pytest.mark.parametrize("table", ["chats", "results"], ids=["read", "written"])
async def test_a_corrupt_page_stops_the_bot_and_names_the_cure(telegram, table):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    secret = ann.state.secret
    await telegram.stop()
    [(page,)] = query(telegram.database, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    with telegram.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)

    with pytest.raises(UsageError, match=r"damaged.*wordnight restore"):
        await telegram.start()
        await ann.says(secret)
        raise await asyncio.wait_for(telegram.app.failure(), 10)
    assert len(ann.chat.bot_log) == 1
