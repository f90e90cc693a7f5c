"""Stored games outlive the code, and are kept for as long as the manual says."""

import pytest

from benchmarks.process import until
from bot.chat.routes import INSTALLED
from bot.store.database import Write
from bot.store.upkeep import DAY
from tests.games.guesses import rows, wrong_words
from tests.promises.staging import hold_up, jump, waiting_events


async def test_a_state_of_an_earlier_format_is_upgraded_once(telegram, monkeypatch):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    first, second = wrong_words(ann, 2)
    game, state, upgraded = INSTALLED.games["wordle"], ann.state, []
    released = game.format

    def upgrade(stored_format, stored):
        upgraded.append(stored_format)
        return state

    monkeypatch.setattr(type(game), "format", released + 1)
    monkeypatch.setattr(type(game), "upgrade", staticmethod(upgrade))
    await ann.says(first)
    assert len(rows(await ann.says(second))) == 2
    assert upgraded == [released]


async def test_a_state_of_an_unknown_format_is_not_played_on(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    [word], stored = wrong_words(ann, 1), ann.record.state
    await telegram.app.db.commit([Write("UPDATE games SET format = 99")])

    assert "didn’t count" in (await ann.says(word)).text
    assert "format 99" in telegram.errors.pop()
    assert ann.record.state == stored


@pytest.mark.parametrize(("days", "goes_on"), [(6.9, True), (7, False)])
async def test_a_private_game_waits_a_week(telegram, days, goes_on):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    await jump(telegram, days * DAY + 1)
    await telegram.wait(1)
    assert ("first guess" in (await ann.says("/board")).text) == goes_on


async def test_a_move_just_ahead_of_a_games_expiry_saves_it(telegram):
    [ann] = telegram.group("Ann")
    await ann.says("/wordle")
    release = await hold_up(ann)
    ann.types(wrong_words(ann, 1)[0])
    await waiting_events(telegram, 2)
    telegram.clock.move_to(telegram.clock.now() + 2 * DAY + 1)
    await until(lambda: telegram.clock.next_alarm() == telegram.clock.now())
    telegram.clock.move_to(telegram.clock.now())
    await waiting_events(telegram, 3)
    release.set()
    await telegram.deliver()

    assert len(rows(await ann.says("/board"))) == 1


async def test_an_abandoned_game_ends_without_a_sound(telegram):
    [ann] = telegram.group("Ann")
    await ann.says("/wordle")
    # The local server keeps a request's parameters only when it turns the request down.
    telegram.server.admin(ann.chat).mute_bot()
    await jump(telegram, 2 * DAY + 1)
    await telegram.wait(1)

    assert telegram.server.refused.pop().params["disable_notification"] in (True, "true")


async def test_late_news_of_a_migration_does_not_bring_old_settings_back(telegram):
    [ann] = telegram.group("Ann", kind="group")
    await ann.says("/wordle")
    moved = ann.at(telegram.server.admin(ann.chat).migrate(["new"]))
    await moved.says("/settings")
    await moved.presses("New words")
    await moved.presses("Strict")

    old_half = {"chat": {"id": ann.chat.id}, "migrate_to_chat_id": moved.chat.id}
    telegram.server.updates.push_raw({"message": old_half})
    assert "I refuse them" in (await moved.says("/settings")).text


async def test_a_game_does_not_age_while_the_bot_is_down(telegram):
    [ann] = telegram.group("Ann")
    await ann.says("/wordle")
    await jump(telegram, DAY)
    await telegram.restart(downtime=3 * DAY)
    await jump(telegram, 0.9 * DAY)
    await telegram.wait(1)
    assert ann.record.live
    await jump(telegram, 0.2 * DAY)
    await telegram.wait(1)
    assert telegram.app.db.all("SELECT live FROM games") == [(0,)]


@pytest.mark.parametrize(
    "change",
    [
        "game = 'hangman'",
        """seating = replace(seating, '"en"', '"eo"'), state = replace(state, '"en"', '"eo"')""",
    ],
    ids=["kind", "language"],
)
async def test_a_game_that_is_no_longer_installed_can_be_stopped(telegram, change):
    ann, bob = telegram.private_chat("Ann"), telegram.group("Bob")[0]
    for player in ann, bob:
        await player.says("/wordle")
    await telegram.app.db.commit([Write(f"UPDATE games SET {change}")])

    assert "no longer have" in (await ann.says("crane")).text
    await ann.presses("End that game")
    assert await bob.says("crane") is None
    assert "Game over" in (await bob.says("/stop")).text
    for player in ann, bob:
        assert "first guess" in (await player.says("/wordle")).text
