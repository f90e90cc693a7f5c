"""No received move is lost or applied twice, and its effects commit together or not at all."""

import asyncio
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from benchmarks.process import until
from bot.chat.scene import Refusal
from bot.events import Place
from bot.playground.api.faults import Fault
from bot.store.database import DiskError, Write
from tests.games.guesses import rows, wrong_words
from tests.promises.staging import RING, announce_rings, command, texts

PUT = "INSERT INTO installation VALUES (?, '')"


def change_database(telegram, sql):
    with closing(sqlite3.connect(telegram.database)) as connection:
        connection.executescript(sql)


def fail_one_read(telegram, monkeypatch, table):
    """The next look-up in this table meets a disk error. The list returned then has its SQL."""
    read, failed = telegram.app.db._reader.execute, []

    def read_or_fail(sql, *parameters):
        if failed or f"FROM {table} " not in sql:
            return read(sql, *parameters)
        failed.append(sql)
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR
        raise error

    monkeypatch.setattr(telegram.app.db, "_reader", SimpleNamespace(execute=read_or_fail))
    return failed


async def test_a_refusal_undoes_all_that_its_handler_did(telegram):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    await bob.says("/help")

    announce_rings(telegram)

    @command(telegram, "refuse")
    async def refuse(scene, text):
        scene.say("Done")
        scene.change_chat(language="de")
        scene.tell(Place(bob.id), RING)
        scene.schedule("later", scene.now + 1, RING)
        raise Refusal("Not today")

    await ann.says("/refuse")
    await telegram.wait(2)
    assert (texts(ann), len(texts(bob))) == (["Not today"], 1)
    assert "first guess" in (await ann.says("/wordle")).text


async def test_each_commit_is_synced_to_the_disk(telegram):
    # The setting belongs to a connection, so the writer's own has to report it.
    report = "INSERT INTO installation SELECT 'synchronous', synchronous FROM pragma_synchronous"
    await telegram.app.db.commit([Write(report)])
    (level,) = telegram.app.db.one("SELECT value FROM installation WHERE name = 'synchronous'")
    assert ("OFF", "NORMAL", "FULL", "EXTRA")[int(level)] == "FULL"


async def test_a_move_that_the_bot_died_on_is_applied_once_after_a_restart(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    change_database(
        telegram,
        "CREATE TRIGGER die BEFORE DELETE ON inbox BEGIN SELECT raise(ABORT, 'died'); END",
    )
    ann.types(wrong_words(ann, 1)[0])
    await telegram.app.failure()
    await telegram.stop()
    telegram.errors.clear()

    change_database(telegram, "DROP TRIGGER die")
    await telegram.start()
    await telegram.deliver()
    assert [len(rows(board)) for board in ann.chat.bot_log] == [0, 1]


async def test_nothing_is_said_of_a_change_that_could_not_be_stored(telegram):
    @command(telegram, "save")
    async def save(scene, text):
        scene.say("Saved")
        scene.write(Write(PUT, ("secret",)))

    ann = telegram.private_chat("Ann")
    await ann.says("/save")
    [reply] = texts(ann)
    assert "didn’t count" in reply
    assert "set aside" in telegram.errors.pop()


async def test_unsent_replies_go_out_after_a_restart_ahead_of_new_ones(telegram):
    ann = telegram.private_chat("Ann")
    telegram.server.faults.once(Fault.FLOOD, "sendMessage", times=2)
    ann.types("/wordle")
    await telegram.settle()
    await telegram.restart()

    await ann.says(wrong_words(ann, 1)[0])
    assert [len(rows(board)) for board in ann.chat.bot_log] == [0, 1]


@pytest.mark.parametrize("row", ["inbox VALUES (1, '{')", "outbox VALUES (1, 0, '{')"])
async def test_an_unreadable_stored_row_holds_up_nothing(telegram, row):
    await telegram.stop()
    change_database(telegram, f"INSERT INTO {row}")
    await telegram.start()

    assert "first guess" in (await telegram.private_chat("Ann").says("/wordle")).text
    assert "set aside" in telegram.errors.pop()


@pytest.mark.parametrize("table", ["seen_updates", "games", "slots"])
async def test_a_failed_read_is_tried_again_on_the_way_in_and_out(telegram, monkeypatch, table):
    [ann] = telegram.group("Ann")
    failed = fail_one_read(telegram, monkeypatch, table)
    panel = await ann.says("/chain classic")

    assert failed
    assert ("👥 Ann" in panel.text, len(texts(ann))) == (True, 1)
    telegram.errors[:] = [error for error in telegram.errors if "Trying again" not in error]


async def test_timers_that_cannot_be_read_fire_a_little_later(telegram, monkeypatch):
    [ann] = telegram.group("Ann")
    await ann.says("/chain classic")
    await telegram.wait(59)
    fail_one_read(telegram, monkeypatch, "timers")

    await telegram.wait(3)
    assert "Not enough players" in ann.last.text
    assert "Cannot read the timers" in telegram.errors.pop()


async def test_a_caller_that_gives_up_does_not_strand_the_commits_beside_it(telegram):
    db = telegram.app.db
    impatient, patient = (asyncio.create_task(db.commit([Write(PUT, (n,))])) for n in "ab")
    await asyncio.sleep(0)
    impatient.cancel()

    await until(patient.done)
    assert db.one("SELECT 1 FROM installation WHERE name = 'b'")


async def test_a_look_up_cannot_write_outside_a_transaction(telegram):
    with pytest.raises(DiskError, match="readonly"):
        telegram.app.db.all(PUT, "a")
