"""Clocks are fair: a player loses no time to the bot, to Telegram or to the network."""

import asyncio
import socket
import sqlite3
from contextlib import closing

import pytest

from benchmarks.process import until
from bot.playground.api.faults import Fault
from bot.playground.api.wire import bad_request
from tests.games.chain_play import begin, on_turn
from tests.promises.staging import (
    hold_up,
    jump,
    lose_contact,
    waiting_events,
)

TURN = 40


@pytest.fixture
async def players(telegram):
    """Three in a timed game, in their order of play. The first one's turn has just begun."""
    return await begin(telegram, "classic", "Ann", "Bob", "Cy")


async def assert_runs_out_in(player, seconds):
    await player.stage.wait(seconds - 0.5)
    assert "Out:" not in player.last.text
    await player.stage.wait(1)
    assert f"Out: {player.person.name}" in player.last.text


async def test_the_time_out_of_an_earlier_turn_puts_nobody_out(telegram, players):
    first, second, _ = players
    release = await hold_up(first)
    first.types("apple")
    await waiting_events(telegram, 2)
    telegram.clock.move_to(telegram.clock.now() + TURN)
    await waiting_events(telegram, 3)
    release.set()
    await telegram.deliver()

    assert (first.state.words, first.state.circle.out) == (["apple"], ())
    await assert_runs_out_in(second, TURN)


@pytest.mark.parametrize("chatter", [0, 250], ids=["alone", "behind_a_long_backlog"])
async def test_no_turn_runs_out_while_its_move_waits_at_telegram(telegram, players, chatter):
    first, second, _ = players
    await telegram.wait(TURN - 2)
    await lose_contact(telegram)
    for _ in range(chatter):
        second.types("good evening everybody")
    first.types("apple")
    await jump(telegram, 3)
    telegram.server.faults.clear()
    await telegram.deliver()

    assert (first.state.words, first.state.circle.out) == (["apple"], ())


async def test_no_turn_runs_out_while_its_move_waits_for_the_webhook(
    telegram, players, monkeypatch
):
    monkeypatch.setattr("bot.telegram.webhook.LOOK_SECONDS", 0.01)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    first, url, calls = players[0], f"http://{address}/hook", telegram.server.calls
    await telegram.stop()
    await telegram.start(webhook_url=url, webhook_secret="right", listen=address)
    await telegram.deliver()
    await telegram.wait(TURN - 2)

    await telegram.app.api.call("setWebhook", url=url, secret_token="wrong")
    first.types("apple")
    await until(lambda: telegram.app.timekeeper.holding)
    # Telegram pauses before it tries again, so the next looks find no new error.
    await asyncio.sleep(0.05)
    looks = calls["getWebhookInfo"]
    await until(lambda: calls["getWebhookInfo"] > looks + 2)
    await jump(telegram, 3)
    await telegram.app.api.call("setWebhook", url=url, secret_token="right")
    await telegram.deliver()

    assert (first.state.words, first.state.circle.out) == (["apple"], ())


async def test_a_turn_is_given_again_in_full_after_a_restart(telegram, players):
    await telegram.wait(20)
    await telegram.restart(downtime=1)
    await assert_runs_out_in(players[0], TURN)


@pytest.mark.parametrize(
    ("outage", "left"), [(6, TURN), (4, TURN - 24)], ids=["given_again", "brief_loss"]
)
async def test_the_turn_after_a_loss_of_contact(telegram, players, outage, left):
    await telegram.wait(20)
    await lose_contact(telegram)
    await jump(telegram, outage)
    telegram.server.faults.clear()
    await assert_runs_out_in(players[0], left)


async def test_a_turn_that_ended_while_the_machine_was_frozen_starts_afresh(telegram, players):
    await jump(telegram, 200)
    await assert_runs_out_in(players[0], TURN)


async def test_no_turn_is_lost_while_the_database_cannot_be_written(telegram, players, monkeypatch):
    first = players[0]
    monkeypatch.setattr("bot.store.files.BUSY_SECONDS", 0)
    await telegram.stop()
    await telegram.start(owners=[])
    await telegram.deliver()
    with closing(sqlite3.connect(telegram.database, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        telegram.private_chat("Zed").types("/help")
        await until(lambda: telegram.errors)
        first.types("apple")
        telegram.clock.move_to(telegram.clock.now() + TURN)
        await asyncio.sleep(0)  # The timer is read before the lock is let go.
    await telegram.deliver()

    assert (first.state.words, first.state.circle.out) == (["apple"], ())
    assert "Cannot write" in telegram.errors.pop()


async def test_a_turn_runs_from_when_its_prompt_is_delivered(telegram, players):
    first, second, _ = players
    telegram.server.faults.retry_after = 30
    telegram.server.faults.once(Fault.FLOOD, "sendMessage")
    await first.says("apple")
    await assert_runs_out_in(second, TURN)


async def test_a_turn_whose_prompt_was_never_delivered_starts_with_board(telegram, players):
    first, second, _ = players
    telegram.server.faults.once(bad_request("not enough rights to send text"), "sendMessage")
    assert await first.says("apple") is None
    await telegram.wait(2 * TURN)

    await first.says("/board")
    await assert_runs_out_in(second, TURN)


async def test_asking_for_the_board_buys_no_time(telegram, players):
    await telegram.wait(30)
    await players[0].says("/board")
    await assert_runs_out_in(players[0], TURN - 30)


async def test_the_clock_follows_a_group_that_becomes_a_supergroup(telegram):
    ann, bob, cy = group = telegram.group("Ann", "Bob", "Cy", kind="group")
    for player, text in (ann, "/chain classic"), (bob, "/join"), (cy, "/join"), (ann, "/go"):
        await player.says(text)
    first = on_turn(group)
    supergroup = telegram.server.admin(ann.chat).migrate()

    await telegram.wait(TURN)
    assert f"Out: {first.person.name}" in supergroup.bot_log[-1].text
