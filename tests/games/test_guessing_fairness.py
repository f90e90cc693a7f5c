"""What earns points in the guessing games, and who may play for a secret."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import challenges, upkeep
from bot.store.database import open_database
from bot.store.upkeep import DAY
from tests.games.guesses import challenged, rows, wrong_words
from tests.games.test_race_and_challenge import start_race


def earned(telegram):
    return telegram.app.db.all("SELECT points, global_points FROM results ORDER BY game_id, points")


def in_group(link):
    return link.replace("start=", "startgroup=")


async def erase(player):
    await player.says("/deleteme")
    await player.presses("Yes")


async def test_only_a_board_no_easier_than_the_classic_earns_global_points(telegram):
    ann = telegram.private_chat("Ann")
    ranked = {
        "mastermind": True,
        "mastermind bulls": True,
        "wordle 6 hard": True,
        "mastermind 3 10": False,
        "mastermind unique": False,
        "mastermind 6 3": False,
        "wordle tries=7": False,
        "wordle easy": False,
    }
    for command in ranked:
        await ann.says(f"/{command}")
        await ann.says(ann.state.secret)

    assert all(points for points, _ in earned(telegram))
    assert [bool(points) for _, points in earned(telegram)] == list(ranked.values())


@pytest.mark.parametrize(
    ("game", "ranked"), [("wordle", 1), ("wordle tries=30", 0), ("mastermind 3 2", 0)]
)
async def test_a_race_follows_the_same_rule(telegram, game, ranked):
    runners, _ = await start_race(telegram, game, "Ann", "Bob")
    secret = runners[0].state.secret
    for runner in runners:
        await runner.privately.says(secret)
    assert earned(telegram) == [(15, 15 * ranked), (20, 20 * ranked)]


async def test_a_runner_who_never_guesses_is_no_rival(telegram):
    (ann, bob), link = await start_race(telegram, "wordle", "Ann", "Bob")
    await ann.privately.says(ann.state.secret)
    await bob.privately.says("/stop")
    assert "0/6" in (await telegram.private_chat("Eve").follows(link)).text

    await telegram.wait(601)
    assert earned(telegram) == [(20, 0)]
    assert "no guess in that race" in (await bob.privately.says("/analyse")).text
    await ann.privately.follows((await ann.says("/analyse")).button("Analyse").url)
    assert "Race · 1/6" in ann.privately.chat.bot_log[-2].text


async def test_neither_an_erased_nor_a_barred_runner_can_join(telegram):
    ann, bob, eve = telegram.group("Ann", "Bob", "Eve")
    link = (await ann.says("/wordle race")).button("Join").url
    await bob.privately.follows(link)
    await bob.privately.says(ann.state.secret)
    await erase(bob.privately)
    assert "have run this race" in (await bob.privately.follows(link)).text

    await eve.privately.follows(link)
    await ann.says("/bar", reply_to=eve.types("I will win this"))
    assert "taken you out" in (await eve.privately.follows(link)).text
    await eve.privately.says(ann.state.secret)
    assert list(ann.state.runners) == [bob.id]

    link = (await ann.says("/stop") and await ann.presses("Play again")).button("Join").url
    assert "taken you out" in (await eve.privately.follows(link)).text


async def test_a_race_in_private_is_refused_before_anything_ends(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/mastermind")
    refusal = await ann.says("/wordle race")
    assert "needs a group" in refusal.text
    assert not refusal.buttons


async def test_a_challenges_secret_is_played_for_once_in_any_chat(telegram):
    ann, bob, eve = telegram.group("Ann", "Bob", "Eve")
    link = await challenged(telegram, "crane")
    await bob.privately.follows(link)
    await bob.privately.says("/stop")
    await erase(bob.privately)
    await bob.follows(in_group(link))
    assert "had your go" in (await bob.says("crane")).text
    assert "had your go" in (await bob.says("/hint")).text

    await eve.says("crate")
    assert "played this challenge" in (await eve.privately.follows(link)).text
    assert len(rows(await eve.says("crumb"))) == 2
    await ann.says("/stop")

    await upkeep.prune(telegram.app.db, telegram.clock.now() + 366 * DAY)
    assert not telegram.app.db.all("SELECT * FROM games")
    for player in (ann.privately, bob.privately):
        assert "already" in (await player.follows(link)).text
    assert "already" in (await ann.follows(in_group(link))).text
    assert "0/6" in (await telegram.private_chat("Zed").follows(link)).text

    await upkeep.prune(telegram.app.db, telegram.clock.now() + 401 * DAY)
    for table in ("challenges", "challenge_attempts", "secret_marks"):
        assert not telegram.app.db.all(f"SELECT * FROM {table}")


async def test_the_setter_sees_the_secret_and_every_attempt_in_one_message(telegram):
    ann, bob, eve = (telegram.private_chat(name) for name in ("Ann", "Bob", "Eve"))
    await ann.says("/settings")
    await ann.presses("Colour-blind")
    link = (await ann.says("/challenge crane hard")).button("Copy link").copy_text
    assert ann.chat.bot_log[-2].text == "🤫 Your secret: CRANE · Wordle · 🇬🇧 · hard mode"

    await bob.follows(link)
    await bob.says("/stop")
    first = ann.last
    assert "left unfinished by Bob" in first.text
    await eve.follows(link)
    await eve.says("/hint")
    await eve.says("crane")

    assert ann.last.id == first.id
    assert ann.last.text == (
        "🎁 Your challenge CRANE was cracked by Eve!\n🟧🟧🟧🟧🟧\n💡 With 1 hint\n\n"
        "Cracked so far: 1 of 2\n✅ Eve · 1 try · 💡 1\n🏳️ Bob · 0 tries"
    )


async def test_a_scoreboard_has_the_groups_colours_and_says_when_it_is_over(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/settings")
    for label in ("Colour-blind", "Group rules", "Delete my old"):
        await ann.presses(label)
    panel = await ann.says("/wordle race")
    await bob.privately.follows(panel.button("Join").url)
    await bob.privately.says(*wrong_words(ann, 1))
    await bob.privately.says(ann.state.secret)
    assert "🥇 🟧🟧🟧🟧🟧 2/6 · Bob" in ann.last.text

    await ann.says("/stop")
    await telegram.wait(60)
    last_version = [message for message in ann.chat.bot_log if message.id == panel.id][-1]
    assert last_version.text.endswith("The race is over.")


async def test_a_challenge_finished_before_the_upgrade_stays_played(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "releases" / "1.0.0.db", tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        ending = "UPDATE games SET live = 0 WHERE origin = 'challenge' RETURNING tag, chat_id"
        [(token, player)] = old.execute(ending).fetchall()

    async with open_database(Path(path)) as db:
        assert challenges.has_attempted(db, token, player)
        assert [attempt.outcome for attempt in challenges.attempts(db, token)] == ["stopped"]


async def test_an_erased_runner_cannot_run_again_before_the_group_has_heard_of_them(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    link = (await ann.says("/wordle race")).button("Join").url
    mark = challenges.mark_played(telegram.app.db, f"race/{ann.record.id}", bob.id, 1, 0)
    await telegram.app.db.commit([mark])
    assert "have run this race" in (await bob.privately.follows(link)).text


async def test_a_challenge_link_starts_no_game_where_only_admins_may(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.presses("Only admins", await ann.presses("Group rules", await ann.says("/settings")))
    link = (await challenged(telegram, "crane")).replace("start=", "startgroup=")
    assert "Only admins start" in (await bob.follows(link)).text
