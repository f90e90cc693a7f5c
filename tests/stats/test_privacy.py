import json
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.core.journal import Effects
from bot.events import Pressed, User
from bot.stats.privacy import FORGET
from tests.daily.almanac import link, posts, skip_to, solve, subscribed


def stored_text(telegram):
    with closing(sqlite3.connect(telegram.database)) as db:
        return "\n".join(db.iterdump())


def live_bytes(telegram):
    """Read by another process, since closing a file here would drop the bot's locks on it."""
    files = telegram.database.parent.glob("wordnight.db*")
    return subprocess.run(["cat", *files], capture_output=True, check=True).stdout


async def test_mydata_has_the_players_rows_and_no_secret_in_play(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await bob.privately.says("/teach yeetable")
    assert "/mydata" in (await ann.says("/privacy")).text
    for command in ("/mydata", "/deleteme"):
        assert "works in a private chat" in (await ann.says(command)).text
    ann = ann.privately
    for text in ("/teach quizzle", "/daily"):
        await ann.says(text)
    await solve(ann, 2)
    await ann.says("/wordle")
    file = (await ann.says("/mydata")).document.decode()
    data = json.loads(file)
    assert [row["tries"] for row in data["results"] + data["daily_attempts"]] == [2, 2]
    assert [row["word"] for row in data["learned_words"]] == ["quizzle"]
    assert not re.search(rf"\b{ann.state.secret}\b", file, re.IGNORECASE)
    assert "Bob" not in file


async def test_deleteme_leaves_no_name_and_the_groups_game_goes_on(telegram):
    zelda, bob = telegram.group("Zelda", "Bob")
    alone = zelda.privately
    await alone.follows(link(await subscribed(telegram, zelda)))
    await solve(alone)
    await skip_to(telegram, "01-15 12:05")
    await alone.says("/subscribe wordle 09:00 UTC")
    await bob.privately.follows((await alone.says("/challenge crane")).button("Copy").copy_text)
    await zelda.says("/teach quizzle")
    await bob.presses("👍")
    for text in ("/wordle", "xylem"):
        await zelda.says(text)

    await alone.says("/deleteme")
    await alone.presses("Keep it")
    assert "Zelda" in stored_text(telegram)
    await alone.says("/deleteme")
    await alone.presses("Yes")
    assert "Zelda" not in stored_text(telegram)
    await telegram.wait(60)
    assert b"Zelda" not in live_bytes(telegram)

    assert "XYLEM · Someone" in (await bob.says(bob.state.secret)).text
    assert "QUIZZLE" in (await bob.says("/learned")).text
    assert "Finish a game" in (await alone.says("/stats")).text
    await skip_to(telegram, "01-16 09:00")
    assert (len(posts(bob.chat)), len(posts(alone.chat))) == (2, 0)


async def test_erasing_reaches_a_round_that_began_meanwhile(telegram):
    (zelda,) = telegram.group("Zelda")
    await zelda.says("/night snake")
    night = zelda.record
    await zelda.presses("Start now")
    assert zelda.id in zelda.record.seating.names
    note = FORGET.to(night.place, game=night.id, user=zelda.id, is_setter=False)
    await telegram.app.journal.commit(Effects(events=[note]))
    await telegram.settle()
    assert (zelda.record.game, zelda.record.seating.names) == ("snake", {})


async def test_erasure_takes_private_words_and_stray_copies_even_across_a_restart(telegram):
    zelda = telegram.private_chat("Zelda")
    await zelda.says("/teach quizzle")
    # With this setting SQLite leaves what it otherwise leaves only now and then.
    with closing(sqlite3.connect(telegram.database, isolation_level=None)) as other:
        other.executescript(
            "PRAGMA secure_delete = OFF; CREATE TABLE stray AS SELECT 'Zelda'; DROP TABLE stray"
        )
    await zelda.says("/privacy")
    await zelda.presses("Erase my data")
    await zelda.presses("Yes")
    await telegram.restart()
    await telegram.wait(60)
    assert not re.search(b"Zelda|quizzle", live_bytes(telegram))


async def test_a_large_file_is_rebuilt_only_with_the_daily_backup(telegram, monkeypatch):
    monkeypatch.setattr("bot.operating.disk.QUICK_REBUILD", 0)
    zelda = telegram.private_chat("Zelda")
    for text in ("/wordle", "xylem", "/deleteme"):
        await zelda.says(text)
    await zelda.presses("Yes")
    await telegram.wait(60)
    assert b"Zelda" not in live_bytes(telegram)
    assert telegram.app.db.all("SELECT wiped FROM erasures") == [(1,)]
    await telegram.wait(600)
    assert telegram.app.db.all("SELECT wiped FROM erasures") == [(2,)]


async def test_privacy_is_one_screen_whose_buttons_act_only_in_private(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    screen = await ann.says("/privacy")
    await ann.privately.follows(screen.button("my data").url)
    assert (await ann.privately.presses("Send me my data")).document
    await ann.says("/wordle")
    await ann.says("xylem")
    for data in ("privacy:data", "erase:yes"):
        press = Pressed(
            place=ann.record.place,
            user=User(ann.id, "Ann"),
            query_id="",
            message_id=ann.last.id,
            data=data,
        )
        await telegram.app.journal.commit(Effects(events=[press]))
        await telegram.deliver()
    assert not any(message.document for message in ann.chat.bot_log)
    assert ann.id in ann.record.seating.names


@pytest.mark.parametrize(
    "play",
    [
        ["/wordle race"],
        ["/night wordle snake"],
        ["/chain", "/g quizzle"],
        ["/chain timed"],
        ["/mastermind", "/g 1234"],
        ["/snake", "/hint"],
        ["/teach quizzle"],
        ["/pack lunch\napple\nbread\nlemon", "/wordle pack=lunch", "xylem"],
        ["/subscribe"],
        ["/subscribe night friday 20:00 UTC"],
        ["/challenge crane", "/daily", "xylem"],
    ],
    ids=lambda play: play[0].split("\n")[0],
)
async def test_no_feature_keeps_an_erased_name_in_any_byte(telegram, play):
    zelda, _ = telegram.group("Zelda", "Bob")
    for player in (zelda, zelda.privately):
        for text in play:
            await player.says(text)
    await zelda.privately.says("/deleteme")
    await zelda.privately.presses("Yes")
    await telegram.wait(60)
    assert b"Zelda" not in live_bytes(telegram), re.findall(".*Zelda.*", stored_text(telegram))
