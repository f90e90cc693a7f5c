import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.errors import UsageError
from bot.store.database import Write, open_database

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
