"""A pack's entries are stored once, and kept for as long as anything uses them."""

import shutil
import sqlite3
from contextlib import closing
from itertools import islice, product
from pathlib import Path

import pytest

from bot.store import packs, upkeep
from bot.store.database import open_database

MANY = ["".join(letters) for letters in islice(product("bdmvz", repeat=5), 500)]


def versions(telegram):
    return telegram.app.db.one("SELECT count(*) FROM pack_versions")[0]


@pytest.mark.parametrize("game", ["wordle", "wordle race", "chain", "snake easy", "night wordle"])
async def test_a_game_names_its_pack_and_outlives_it(telegram, game):
    ann, _bob = telegram.group("Ann", "Bob")
    await ann.says("/pack big en\n" + "\n".join(MANY))
    await ann.says(f"/{game} pack=big")
    [(state,)] = telegram.app.db.all("SELECT state FROM games")
    assert len(state) < 2500
    before = ann.state

    await telegram.app.db.commit(
        [packs.delete(packs.of_chat(telegram.app.db, ann.chat.id)["big"].id)]
    )
    await packs.prune(telegram.app.db)
    await telegram.restart()
    assert ann.state == before


async def test_copies_share_a_version_which_goes_with_its_last_user(telegram):
    ann, ben = telegram.private_chat("Ann"), telegram.private_chat("Ben")
    for player in (ann, ben):
        await player.says("/pack pets en\ncat\ndog\nowl")
    await ann.says("/wordle pack=pets")
    await ann.says("/stop")
    db = telegram.app.db
    await db.commit([packs.delete(packs.of_chat(db, one.id)["pets"].id) for one in (ann, ben)])
    await packs.prune(db)
    assert versions(telegram) == 1
    await upkeep.prune(db, telegram.clock.now() + 8 * upkeep.DAY)
    assert versions(telegram) == 0


async def test_the_packs_of_an_earlier_release_share_their_versions(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "releases/1.1.0.db", path := tmp_path / "old.db")
    listed = '[["cat", "purrs"], ["dog", ""]]'
    with closing(sqlite3.connect(path)) as old, old:
        add = "INSERT INTO packs VALUES (?, ?, 'pets', 'en', 1, ?, ?, 2, ?)"
        old.executemany(add, [(101, 1, "a", "", listed), (102, 2, "b", "a", None)])
        old.execute("INSERT INTO secret_entries VALUES (102, ?)", (listed,))
        old.execute("INSERT INTO offered_files VALUES (1, 7, 'file', 'pets.txt', 8)")
    async with open_database(path) as db:
        original, copy = (packs.of_chat(db, chat)["pets"] for chat in (1, 2))
        assert (original.secret, copy.secret, copy.version) == (False, True, original.version)
        assert packs.entries(db, copy) == (("cat", "purrs"), ("dog", ""))
        assert packs.find_sent(db, 1, 7).source.file_name == "pets.txt"
