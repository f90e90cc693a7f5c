"""Backups, restores, and the backup before an upgrade."""

import asyncio
import gzip
import io
import shutil
import stat
from pathlib import Path

import pytest

from bot.errors import UsageError
from bot.operating.disk import BACKUP_RETRY, FIRST_BACKUP, LOOK_SECONDS
from bot.playground.api.faults import Fault
from bot.store import backup, schema
from bot.store import backup as restoring
from bot.store.database import Write
from bot.store.upkeep import DAY
from tests.daily.almanac import channel_owner, link, posts, skip_to, subscribed, utc
from tests.games.guesses import wrong_words
from tests.operating.operator import query
from tests.stage import OWNER_ID

LATEST = max(schema.migrations())


@pytest.fixture
def database(tmp_path):
    schema.prepare(tmp_path / "wordnight.db")
    return tmp_path / "wordnight.db"


@pytest.fixture
def old_database(tmp_path, monkeypatch):
    first = schema.migrations()[1]
    with monkeypatch.context() as earlier:
        earlier.setattr(schema, "migrations", lambda: {1: first})
        schema.prepare(tmp_path / "wordnight.db")
    return tmp_path / "wordnight.db"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def version(database):
    return query(database, "PRAGMA user_version")[0][0]


def secret(database):
    return query(database, "SELECT value FROM installation WHERE name = 'secret'")


async def restore(source, database):
    with source.open("rb") as file:
        return await restoring.restore(file, source, database, database.parent / "backups")


def daily_backups(telegram):
    return sorted((telegram.database.parent / "backups").glob("*.db"))


async def days_pass(telegram, days):
    for _ in range(days):
        await telegram.restart(downtime=DAY)
        await telegram.wait(FIRST_BACKUP + LOOK_SECONDS)


async def test_a_folder_gives_its_newest_backup_unless_bots_share_it(wordnight, database):
    folder = database.parent / "backups"
    for day in (1, 3, 2):
        backup.DailyBackups(folder, b"one").make(database, day * DAY)
    status, out, _ = await wordnight("restore", str(folder))
    assert (status, "wordnight-19700104" in out) == (0, True)
    backup.DailyBackups(folder, b"another").make(database, 4 * DAY)
    status, _, err = await wordnight("restore", str(folder))
    assert (status, "several bots" in err) == (2, True)


async def test_a_game_goes_on_from_a_backup_made_while_running(telegram, wordnight, tmp_path):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    saved, lost, later = wrong_words(ann, 3)
    await ann.says(saved)
    assert (await wordnight("backup", "copy.db")).out.startswith("Backed up to copy.db: 1 chat, ")
    await ann.says(lost)

    refused = await wordnight("restore", "copy.db")
    assert (refused.status, refused.err.count("\n")) == (2, 1)
    assert "Stop it first" in refused.err
    await telegram.stop()
    restored = await wordnight("restore", "-", stdin=(tmp_path / "copy.db").read_bytes())
    assert (restored.status, restored.err) == (0, "")
    assert "wordnight.db.replaced-1" in restored.out

    await telegram.start()
    await ann.says(later)
    assert [guess.text for guess in ann.state.guesses] == [saved, later]
    assert lost in query(tmp_path / "wordnight.db.replaced-1", "SELECT state FROM games")[0][0]


async def test_a_backup_among_writes_is_one_instant_in_one_private_file(telegram, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    pairs = 0
    for _ in range(5):
        copying = asyncio.create_task(
            asyncio.to_thread(backup.back_up, telegram.database, folder / "copy.db")
        )
        committed = pairs
        while not copying.done():
            pairs += 1
            ban = "INSERT INTO bans VALUES (?, 0)"
            await telegram.app.db.commit([Write(ban, (pairs,)), Write(ban, (-pairs,))])
        await copying
        [(count, total)] = query(folder / "copy.db", "SELECT count(*), total(chat_id) FROM bans")
        assert total == 0
        assert count >= 2 * committed
    assert list(files(folder)) == ["copy.db"]
    assert stat.S_IMODE((folder / "copy.db").stat().st_mode) == 0o600


async def test_a_backup_to_a_folder_is_named_by_the_time(wordnight, database, tmp_path):
    (tmp_path / "backups").mkdir()
    assert (await wordnight("backup", "backups")).status == 0
    [copy] = (tmp_path / "backups").glob("wordnight-20*-*.db")
    assert secret(copy) == secret(database)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("wordnight.db", "part of the bot's database"),
        ("wordnight.db-wal", "part of the bot's database"),
        ("notes.txt", "not a Wordnight backup"),
        ("other-bot.db", "not a Wordnight backup"),
        ("nightly.db", "another installation"),
        ("no/such.db", "No such file"),
    ],
)
def test_a_backup_overwrites_nothing_but_a_backup(database, tmp_path, target, cause):
    (tmp_path / "notes.txt").write_text("mine")
    schema.prepare(tmp_path / "other-bot.db")
    backup.back_up(tmp_path / "other-bot.db", tmp_path / "nightly.db")
    before = files(tmp_path)
    with pytest.raises(UsageError, match=cause):
        backup.back_up(database, tmp_path / target)
    assert files(tmp_path) == before


def test_a_damaged_or_missing_database_does_not_replace_a_good_backup(database, tmp_path):
    backup.back_up(database, copy := tmp_path / "copy.db")
    good = copy.read_bytes()
    database.write_bytes(database.read_bytes()[:8192])
    for source, cause in [(database, "damaged"), (tmp_path / "typo.db", "Cannot open")]:
        with pytest.raises(UsageError, match=cause):
            backup.back_up(source, copy)
    assert copy.read_bytes() == good


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "is empty"),
        (lambda good: b"hello", "not a Wordnight backup"),
        (gzip.compress, "compressed"),
        (lambda good: good[:16], "damaged"),
        (lambda good: good[: len(good) // 2], "damaged"),
        (lambda good: good[:-1], "cut short"),
        (lambda good: good[:8192] + b"\xff" * 4096 + good[12288:], "damaged"),
        (lambda good: good[:60] + (999).to_bytes(4) + good[64:], "newer Wordnight"),
        (lambda good: good[:68] + bytes(4) + good[72:], "another program"),
    ],
)
async def test_a_bad_backup_is_refused_and_changes_nothing(database, tmp_path, spoil, cause):
    backup.back_up(database, tmp_path / "copy.db")
    before = files(tmp_path)
    with pytest.raises(UsageError, match=cause):
        await restoring.restore(io.BytesIO(spoil(before["copy.db"])), Path("bad"), database, None)
    assert files(tmp_path) == before


async def test_the_log_of_a_crashed_bot_stays_with_its_own_database(telegram, tmp_path):
    backup.back_up(telegram.database, empty := tmp_path / "empty.db")
    await telegram.private_chat("Ann").says("/wordle")
    (crashed := tmp_path / "crashed").mkdir()
    for name in ("wordnight.db", "wordnight.db-wal"):
        shutil.copy(tmp_path / name, crashed)

    assert (await restore(crashed / "wordnight.db", tmp_path / "elsewhere.db")).contents.chats == 1
    kept = (await restore(empty, crashed / "wordnight.db")).kept
    assert (backup.examine(crashed / "wordnight.db").chats, backup.examine(kept).chats) == (0, 1)


async def test_a_backup_precedes_an_upgrade_and_can_be_restored(old_database, tmp_path):
    schema.prepare(old_database)
    copy = tmp_path / "wordnight.db.v1.backup"
    assert (version(copy), version(old_database)) == (1, LATEST)
    assert secret(copy) == secret(old_database)
    await restore(copy, old_database)
    assert version(old_database) == 1


def test_no_upgrade_without_its_backup(old_database, tmp_path):
    (tmp_path / "wordnight.db.v1.backup").mkdir()
    with pytest.raises(UsageError, match="backup that precedes an upgrade"):
        schema.prepare(old_database)
    assert version(old_database) == 1


def test_an_upgrade_that_fails_halfway_leaves_no_trace(old_database):
    query(old_database, "CREATE TABLE bans (in_the_way)")
    tables = query(old_database, "SELECT name FROM sqlite_master")
    with pytest.raises(UsageError, match="already exists"):
        schema.prepare(old_database)
    assert version(old_database) == 1
    assert query(old_database, "SELECT name FROM sqlite_master") == tables


def test_a_new_or_current_database_needs_no_backup(database, tmp_path):
    schema.prepare(database)
    assert list(files(tmp_path)) == ["wordnight.db"]


async def test_a_backup_is_made_daily_and_only_the_bots_last_seven_are_kept(telegram, tmp_path):
    owner = telegram.private_chat("Olga", user_id=OWNER_ID)
    assert "No backup yet" in (await owner.says("/status")).text
    await telegram.wait(DAY + 2 * FIRST_BACKUP)
    first, second = daily_backups(telegram)
    await telegram.restart()
    await telegram.wait(3600)
    assert daily_backups(telegram) == [first, second]
    assert "Newest backup: 1 h 5 min ago" in (await owner.says("/status")).text
    assert backup.examine(second).chats == 1
    assert stat.S_IMODE(second.stat().st_mode) == 0o600

    by_hand = first.with_name("wordnight-20200101-000000.db")
    another_bots = first.with_name("wordnight-20200101-000000-0123abcd.db")
    for path in (by_hand, another_bots, first.with_name(f"{first.name}.x.partial")):
        path.touch()
    await days_pass(telegram, 6)
    left = sorted(first.parent.iterdir())
    assert (len(left), left[:3]) == (9, [another_bots, by_hand, second])


async def test_a_setting_moves_the_backups_or_turns_them_off(telegram, tmp_path):
    ann = telegram.private_chat("Ann")
    for setting, promise in [("off", "no daily backups"), (tmp_path / "a" / "b", "last 7 days")]:
        assert [path.name for path in tmp_path.rglob("*.db")] == ["wordnight.db"]
        await telegram.stop()
        await telegram.start(backups=str(setting))
        await telegram.wait(2 * FIRST_BACKUP)
        assert promise in (await ann.says("/privacy")).text
    assert len(list((tmp_path / "a" / "b").iterdir())) == 1


async def test_a_backup_that_would_fill_the_disk_is_reported_once_and_made_later(
    telegram, monkeypatch
):
    owner = telegram.private_chat("Olga", user_id=OWNER_ID)
    await owner.says("/help")
    with monkeypatch.context() as crowded:
        crowded.setattr(backup, "SPARE_BYTES", 10**18)
        await telegram.wait(3 * BACKUP_RETRY)
    [alert] = owner.chat.bot_log[1:]
    assert "backup failed" in alert.text and "too little room" in alert.text
    assert "backup failed" in (await owner.says("/status")).text
    assert not daily_backups(telegram)
    await telegram.wait(BACKUP_RETRY)
    assert "All is well" in (await owner.says("/status")).text
    assert len(daily_backups(telegram)) == 1
    telegram.errors.clear()


def intact(database):
    pass


def without_its_list(database):
    shutil.rmtree(database.parent / "backups")


def damaged(database):
    database.write_bytes(b"\xff" * 9000)


@pytest.mark.parametrize("mishap", [intact, without_its_list, damaged, Path.unlink])
async def test_a_restore_erases_again_whoever_was_erased_since(telegram, tmp_path, mishap):
    zelda, bob = telegram.group("Zelda", "Bob")
    for player in (zelda.privately, bob.privately, zelda):
        await player.says("/wordle")
        await player.says("xylem")
    await erase(bob.privately)
    await bob.privately.says("/wordle")
    backup.back_up(telegram.database, copy := tmp_path / "copy.db")
    await erase(zelda.privately)
    await telegram.stop()
    mishap(telegram.database)

    assert (await restore(copy, telegram.database)).erased == 1
    assert b"Zelda" not in telegram.database.read_bytes()
    await telegram.start()
    assert bob.privately.record.live  # He came back before the backup, and stays.
    assert "XYLEM · Someone" in (await bob.says(bob.state.secret)).text


async def erase(player):
    await player.says("/deleteme")
    await player.presses("Yes")


@pytest.mark.parametrize("mishap", [intact, damaged, Path.unlink])
async def test_after_a_restore_no_post_goes_out_twice(telegram, tmp_path, mishap):
    owner = await channel_owner(telegram)
    await subscribed(telegram, owner)
    backup.back_up(telegram.database, copy := tmp_path / "copy.db")
    await skip_to(telegram, "01-16 09:00")
    await telegram.stop()
    mishap(telegram.database)
    await restore(copy, telegram.database)

    await telegram.start()
    await skip_to(telegram, "01-16 15:00")
    assert len(posts(owner.chat)) == 2
    await owner.privately.follows(link(posts(owner.chat)[-1]))
    assert owner.privately.record.origin == "daily"
    await telegram.restart()
    await skip_to(telegram, "01-17 09:00")
    assert len(posts(owner.chat)) == 3


async def test_a_post_that_fell_due_while_the_bot_was_down_follows_a_restore(telegram, tmp_path):
    owner = await channel_owner(telegram)
    await subscribed(telegram, owner)
    backup.back_up(telegram.database, copy := tmp_path / "copy.db")
    await telegram.stop()
    await restore(copy, telegram.database)
    await skip_to(telegram, "01-16 12:00")
    await telegram.start()
    await skip_to(telegram, "01-16 12:01")
    assert len(posts(owner.chat)) == 2


async def test_a_post_that_waited_in_the_backup_is_not_sent_again(telegram, tmp_path):
    owner = await channel_owner(telegram)
    await subscribed(telegram, owner)
    telegram.server.faults.once(Fault.SERVER_ERROR, "sendPhoto")
    telegram.clock.move_to(utc("01-16 09:00"))
    await telegram.wait(0.3)
    backup.back_up(telegram.database, copy := tmp_path / "copy.db")
    assert query(copy, "SELECT count(*) FROM outbox") == [(1,)]
    await telegram.deliver()
    await telegram.stop()
    await restore(copy, telegram.database)
    await telegram.start()
    await telegram.deliver()
    assert len(posts(owner.chat)) == 2
