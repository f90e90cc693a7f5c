"""Backups, restores, and the backup before an upgrade."""

import asyncio
import gzip
import io
import shutil
import stat
from pathlib import Path

import pytest

from bot.errors import UsageError
from bot.store import backup, schema
from bot.store.database import Write
from tests.games.guesses import wrong_words
from tests.operating.operator import query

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


def restore(source, database):
    with source.open("rb") as file:
        return backup.restore(file, source, database)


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
        ("no/such.db", "No such file"),
    ],
)
def test_a_backup_overwrites_nothing_but_a_backup(database, tmp_path, target, cause):
    (tmp_path / "notes.txt").write_text("mine")
    schema.prepare(tmp_path / "other-bot.db")
    before = files(tmp_path)
    with pytest.raises(UsageError, match=cause):
        backup.back_up(database, tmp_path / target)
    assert files(tmp_path) == before


def test_a_damaged_or_missing_database_does_not_replace_a_good_backup(database, tmp_path):
    backup.back_up(database, copy := tmp_path / "copy.db")
    good = copy.read_bytes()
    database.write_bytes(database.read_bytes()[:8192])
    for source, cause in [(database, "damaged"), (tmp_path / "typo.db", "no database")]:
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
def test_a_bad_backup_is_refused_and_changes_nothing(database, tmp_path, spoil, cause):
    backup.back_up(database, tmp_path / "copy.db")
    before = files(tmp_path)
    with pytest.raises(UsageError, match=cause):
        backup.restore(io.BytesIO(spoil(before["copy.db"])), Path("bad.db"), database)
    assert files(tmp_path) == before


async def test_the_log_of_a_crashed_bot_stays_with_its_own_database(telegram, tmp_path):
    backup.back_up(telegram.database, empty := tmp_path / "empty.db")
    await telegram.private_chat("Ann").says("/wordle")
    (crashed := tmp_path / "crashed").mkdir()
    for name in ("wordnight.db", "wordnight.db-wal"):
        shutil.copy(tmp_path / name, crashed)

    assert restore(crashed / "wordnight.db", tmp_path / "elsewhere.db")[0].chats == 1
    _, kept = restore(empty, crashed / "wordnight.db")
    assert (backup.examine(crashed / "wordnight.db").chats, backup.examine(kept).chats) == (0, 1)


def test_a_backup_precedes_an_upgrade_and_can_be_restored(old_database, tmp_path):
    schema.prepare(old_database)
    copy = tmp_path / "wordnight.db.v1.backup"
    assert (version(copy), version(old_database)) == (1, LATEST)
    assert secret(copy) == secret(old_database)
    restore(copy, old_database)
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
