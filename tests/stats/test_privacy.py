import json
import sqlite3
from contextlib import closing

from bot.core.journal import Effects
from bot.stats.privacy import FORGET
from tests.daily.almanac import link, posts, skip_to, solve, subscribed


def stored_text(telegram):
    with closing(sqlite3.connect(telegram.database)) as db:
        return "\n".join(db.iterdump())


async def test_mydata_has_the_players_rows_and_no_secret_in_play(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await bob.privately.says("/teach yeetable")
    assert "/mydata" in (await ann.says("/privacy")).text
    assert "private chat" in (await ann.says("/mydata")).text
    ann = ann.privately
    for text in ("/teach quizzle", "/daily"):
        await ann.says(text)
    await solve(ann, 2)
    await ann.says("/wordle")
    file = (await ann.says("/mydata")).document.decode()
    data = json.loads(file)
    assert [row["tries"] for row in data["results"] + data["daily_attempts"]] == [2, 2]
    assert [row["word"] for row in data["learned_words"]] == ["quizzle"]
    assert f'"{ann.state.secret}"' not in file
    assert "Bob" not in file


async def test_deleteme_leaves_no_name_and_the_groups_game_goes_on(telegram):
    zelda, bob = telegram.group("Zelda", "Bob")
    alone = zelda.privately
    await alone.follows(link(await subscribed(telegram, zelda)))
    await solve(alone)
    await skip_to(telegram, "01-15 12:05")
    await subscribed(telegram, alone)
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

    assert "XYLEM · Someone" in (await bob.says(bob.state.secret)).text
    assert "QUIZZLE" in (await bob.says("/learned")).text
    assert "Finish a game" in (await alone.says("/stats")).text
    await skip_to(telegram, "01-16 09:00")
    assert (len(posts(bob.chat)), len(posts(alone.chat))) == (2, 1)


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
