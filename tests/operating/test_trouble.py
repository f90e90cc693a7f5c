"""What owners and players hear when the disk fails, and a file lost under the running bot."""

import shutil

import pytest

from benchmarks.process import until
from bot.errors import UsageError
from bot.operating.disk import CALM_SECONDS, LOOK_SECONDS
from bot.store import backup, files
from bot.store.database import open_database
from tests.games.guesses import wrong_words
from tests.operating.operator import locked, query
from tests.stage import OWNER_ID


@pytest.fixture
async def owner(quick, telegram):
    owner = telegram.private_chat("Olga", user_id=OWNER_ID)
    await owner.says("/help")
    yield owner
    telegram.errors.clear()


def heard(player, since):
    return [message.text for message in player.chat.bot_log[since:]]


async def test_everyone_is_told_once_and_status_works_while_nothing_can_be_written(
    quick, telegram, owner
):
    ann, talker = telegram.private_chat("Ann", "de"), telegram.group("Bob")[0]
    for player, text in ((talker, "/help"), (ann, "/wordle en")):
        await player.says(text)
    group = telegram.server.group("Owners", owner.person)
    await telegram.wait(20)
    before, guesses = len(talker.chat.bot_log), wrong_words(ann, 2)
    with locked(telegram):
        for player, text in ((talker, "hello"), (ann, guesses[0]), (ann, guesses[1])):
            player.types(text)
        await until(lambda: heard(owner, 1) and heard(ann, 1))
        telegram.clock.move_to(telegram.clock.now() + 2)
        for player in (ann, owner.at(group), owner):
            player.types("/status")
        await until(lambda: heard(owner, 2) and group.bot_log[-1].text.startswith("⏳"))
    alert, status = heard(owner, 1)
    assert "can’t write to the database (database is locked)" in alert
    assert "Trouble with the disk" in status and "Games in progress: 1" in status
    assert not any("Games in progress" in message.text for message in group.bot_log)
    assert ["⏳ Ich" in text for text in heard(ann, 1)] == [True]

    await telegram.wait(CALM_SECONDS + 2 * LOOK_SECONDS)
    assert [guess.text for guess in ann.state.guesses] == guesses
    assert sum("⏳" in text for text in heard(ann, 1)) == 1
    assert sum("can’t write" in text for text in heard(owner, 1)) == 1
    assert "can write to the database again" in owner.last.text
    assert not heard(talker, before)


def delete_the_file(database):
    database.unlink()


def delete_the_log(database):
    for suffix in ("-wal", "-shm"):
        files.beside(database, suffix).unlink()


def delete_the_folder(database):
    shutil.rmtree(database.parent)


@pytest.mark.parametrize("mishap", [delete_the_file, delete_the_log, delete_the_folder])
@pytest.mark.parametrize("then", ["a move", "nothing", "a stop"])
async def test_a_deleted_database_is_written_again_whole(telegram, owner, mishap, then):
    await owner.says("/wordle")
    first, second = wrong_words(owner, 2)
    await owner.says(first)
    mishap(telegram.database)
    assert "deleted" in telegram.app.pulse().stuck["disk"]
    if then == "a stop":
        await telegram.stop()
    else:
        await (owner.says(second) if then == "a move" else telegram.wait(LOOK_SECONDS))
        await telegram.wait(CALM_SECONDS)
        assert sum("was deleted" in text for text in heard(owner, 0)) == 1
        assert not telegram.app.pulse().stuck
        with pytest.raises(UsageError, match="already running"):
            files.lock_out_other_bots(telegram.database)

    [(state,)] = query(telegram.database, "SELECT state FROM games")
    assert (first in state, second in state) == (True, then == "a move")
    assert backup.examine(telegram.database).chats == 1
    assert not list(telegram.database.parent.glob("*replaced*"))


async def test_a_file_moved_into_the_databases_place_is_kept_beside_it(telegram, owner, tmp_path):
    backup.back_up(telegram.database, old := tmp_path / "old.db")
    await owner.says("/wordle")
    before = old.read_bytes()
    old.replace(telegram.database)
    await telegram.wait(LOOK_SECONDS)
    assert "wordnight.db.replaced-1" in owner.last.text
    assert (tmp_path / "wordnight.db.replaced-1").read_bytes() == before
    await telegram.restart()
    assert owner.record.game == "wordle"


async def test_no_command_begins_a_new_database_where_the_bots_was_deleted(telegram, owner):
    telegram.database.unlink()
    with pytest.raises(UsageError, match="has been deleted"):
        async with open_database(telegram.database):
            pass
    assert not telegram.database.exists()
    await telegram.wait(LOOK_SECONDS)
    assert telegram.database.exists()
