"""What a group's admins control. The stage's day begins at 12:00 UTC."""

import pytest

from tests.games.guesses import rows, wrong_words


@pytest.fixture
async def group(telegram):
    return telegram.group("Ann", "Bob", "Eve")


async def test_only_admins_start_games_if_they_say_so(group):
    ann, bob, _ = group
    await ann.says("/settings")
    await ann.presses("Group rules")
    await ann.presses("Only admins")
    assert "Only admins start" in (await bob.says("/wordle")).text
    await ann.says("/wordle")
    assert rows(await bob.says(wrong_words(ann, 1)[0]))


async def test_playing_hours_follow_the_groups_time_zone(telegram, group):
    ann, bob, _ = group
    await ann.says("/settings")
    await ann.presses("Group rules")
    for label in ("Playing hours", "22:00", "01:00", "Sydney"):
        await ann.presses(label)
    assert "22:00–01:00 (Sydney)" in ann.last.text
    await bob.says("/wordle")

    await telegram.restart(downtime=2 * 3600)
    assert rows(await bob.says(wrong_words(ann, 1)[0]))
    offer = await bob.says("/snake")
    assert ("only during" in offer.text, offer.buttons) == (True, [])

    assert "“Atlantis”" in (await ann.says("/hours 9-17 Atlantis")).text
    assert "admins" in (await bob.says("/hours 9-17")).text
    assert "09:30–17:00 (UTC-03:00)" in (await ann.says("/hours UTC-3 9:30 - 17")).text
    assert "still going on" in (await bob.says("/snake")).text


async def test_a_barred_player_is_ignored_here_until_let_back(group):
    ann, bob, eve = group
    await ann.says("/wordle")
    one, two = wrong_words(ann, 2)
    move = bob.types(one)
    assert "admins" in (await eve.says("/bar", reply_to=move)).text
    assert "an admin" in (await ann.says("/bar", reply_to=ann.types("hi"))).text
    assert "Bob is barred" in (await ann.says("/bar", reply_to=move)).text

    assert [await bob.says(two), await bob.says(f"/g {two}")] == [None, None]
    assert "first guess" in (await bob.privately.says("/wordle")).text
    await ann.says("/settings")
    await ann.presses("Group rules")
    await ann.presses("Barred: 1")
    await ann.presses("Bob")
    assert len(rows(await bob.says(two))) == 2


async def test_anyone_ends_a_game_that_is_idle_or_whose_starter_has_left(telegram, group):
    _, bob, eve = group
    await bob.says("/wordle")
    await telegram.wait(1790)
    assert "Only the player" in (await eve.says("/stop")).text
    await telegram.wait(10)
    assert "The word was" in (await eve.says("/stop")).text

    await bob.says("/wordle")
    bob.person.leave(bob.chat)
    assert "The word was" in (await eve.says("/stop")).text


async def test_the_games_topic_is_explained_outside_one(group):
    ann, *_ = group
    await ann.says("/settings")
    await ann.presses("Group rules")
    assert "Open that topic" in (await ann.presses("topic")).text
    assert "Plain words" in (await ann.presses("Group rules")).text


async def test_language_changes_the_chats_menu_and_admins_see_more(telegram, group):
    def menu(player):
        entries = telegram.server.world.menu(player.chat, player.person.user)
        return {entry["command"]: entry["description"] for entry in entries}

    ann, bob, _ = group
    english = menu(bob)
    await ann.says("/language ru")
    assert menu(bob).keys() == english.keys()
    assert menu(bob)["stop"] != english["stop"]
    assert {"settings"} == menu(ann).keys() - menu(bob).keys()
