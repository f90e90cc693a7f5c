import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.errors import UsageError
from bot.store import files, schema
from bot.store.database import DiskError, Write, open_database

PUT = "INSERT INTO installation VALUES (?, ?)"


@pytest.fixture
async def db(tmp_path):
    async with open_database(tmp_path / "wordnight.db") as db:
        yield db


async def test_one_failed_transaction_leaves_no_trace_and_spares_its_batch(db):
    outcomes = await asyncio.gather(
        db.commit([Write(PUT, ("a", "1")), Write(PUT, ("b", "1"))]),
        db.commit([Write(PUT, ("c", "2")), Write(PUT, ("secret", "taken"))]),
        db.commit([Write(PUT, ("d", "3"))]),
        return_exceptions=True,
    )

    assert [type(outcome) for outcome in outcomes] == [
        type(None),
        sqlite3.IntegrityError,
        type(None),
    ]
    assert db.all("SELECT name FROM installation WHERE name < 's'") == [("a",), ("b",), ("d",)]


async def test_batched_transactions_keep_their_own_order(db):
    append = "UPDATE installation SET value = value || ? WHERE name = ?"
    await asyncio.gather(
        *(
            db.commit([Write(PUT, (name, "")), *(Write(append, (c, name)) for c in name)])
            for name in ("abc", "xyz", "pq")
        )
    )
    assert db.all("SELECT count(*) FROM installation WHERE name = value") == [(3,)]


@pytest.mark.parametrize(
    ("change", "reason"),
    [("PRAGMA user_version = 999", "newer Wordnight"), ("PRAGMA application_id = 1", "another")],
)
async def test_a_database_that_is_not_ours_to_change_is_left_untouched(tmp_path, change, reason):
    path = tmp_path / "wordnight.db"
    async with open_database(path):
        pass
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(change)
    before = path.read_bytes()

    with pytest.raises(UsageError, match=reason):
        async with open_database(path):
            pass
    assert path.read_bytes() == before


async def test_two_installations_have_different_secrets(db, tmp_path):
    async with open_database(tmp_path / "other.db") as other:
        assert len({db.secret(), other.secret()}) == 2


async def test_no_process_writes_while_another_holds_the_write_lock(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BUSY_SECONDS", 0.01)
    async with open_database(tmp_path / "wordnight.db") as db:
        with files.write_lock(db.path):
            for write in (db.commit([Write(PUT, ("a", "1"))], wait=False), db.empty_log()):
                with pytest.raises(DiskError, match="locked"):
                    await write
        await db.commit([Write(PUT, ("a", "1"))])


def test_an_old_sqlite_is_named_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(UsageError, match=r"needs SQLite 3\.35"):
        schema.prepare(tmp_path / "wordnight.db")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kept", [0, 100, 8192])
def test_a_damaged_database_is_to_be_restored_and_not_begun_again(tmp_path, kept):
    schema.prepare(path := tmp_path / "wordnight.db")
    path.write_bytes(path.read_bytes()[:kept] + b"\xff" * 4096)
    with pytest.raises(UsageError, match="wordnight restore") as refusal:
        schema.prepare(path)
    assert "new file" not in str(refusal.value)
