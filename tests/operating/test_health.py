"""/healthz and /metrics."""

import asyncio

import pytest
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.process import ROOT, until
from bot.core.health import PATIENCE
from bot.playground.api.faults import Fault
from bot.playground.api.model import BOT
from tests.operating.operator import health

WELL = (200, "ok\n")


@pytest.fixture(autouse=True)
async def listening(telegram, address, quick):
    await telegram.stop()
    await telegram.start(listen=address)


async def metrics(http):
    async with http.get("/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    return {
        " ".join([sample.name.removeprefix("wordnight_"), *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


async def test_a_bot_that_nobody_writes_to_is_well(telegram, http):
    await telegram.wait(10 * PATIENCE)
    assert await health(http) == WELL


async def test_receiving_fails_after_two_minutes_and_recovers(telegram, http):
    telegram.server.faults.at_random({Fault.SERVER_ERROR: 1}, 0, ["getUpdates"])
    telegram.server.updates.end_poll()
    await until(lambda: telegram.app.timekeeper.holding)
    telegram.clock.move_to(telegram.clock.now() + PATIENCE)
    assert await health(http) == WELL
    telegram.clock.move_to(telegram.clock.now() + 1)
    assert await health(http) == (503, "receiving: no contact with Telegram for 121 s\n")

    telegram.server.faults.clear()
    await telegram.settle()
    assert await health(http) == WELL


async def test_sending_fails_after_two_minutes_and_recovers(telegram, http):
    telegram.server.faults.at_random({Fault.SERVER_ERROR: 1}, 0, ["sendMessage"])
    telegram.private_chat("Ann").types("/help")
    await telegram.wait(PATIENCE)
    assert await health(http) == WELL
    await telegram.wait(1)
    assert await health(http) == (503, "sending: every attempt has failed for 121 s\n")
    page = await metrics(http)
    assert (page["stuck sending"], page["stuck receiving"]) == (1, 0)

    telegram.server.faults.clear()
    await telegram.deliver()
    assert await health(http) == WELL


async def test_one_chats_trouble_is_not_the_bots(telegram, http):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    telegram.server.faults.once(Fault.SERVER_ERROR, chat_id=ann.id, times=100)
    ann.types("/help")
    for _ in range(3):
        bob.types("/help")
        await telegram.wait(PATIENCE / 2)
    assert not ann.chat.bot_log
    assert await health(http) == WELL


async def test_a_long_flood_wait_is_measured_and_is_no_fault(telegram, http):
    telegram.server.faults.retry_after = 600
    telegram.server.faults.once(Fault.FLOOD)
    ann = telegram.private_chat("Ann")
    ann.types("/help")
    ann.types("/help")
    await telegram.wait(500)
    assert await health(http) == WELL
    page = await metrics(http)
    assert page["flood_waits_total"] == 1
    assert (page["outbox_depth"], page["outbox_age_seconds"]) == (2, 500)


async def test_a_handler_that_hangs_is_noticed(telegram, http, monkeypatch):
    released = asyncio.Event()

    async def hang(scene, text):
        await released.wait()

    monkeypatch.setattr("bot.chat.game_commands.move", hang)
    monkeypatch.setattr("bot.core.health.HANDLING_PATIENCE", 0)
    telegram.private_chat("Ann").types("crane")
    await until(telegram.app.dispatcher.longest_in_hand)
    status, text = await health(http)
    assert (status, text.partition(":")[0]) == (503, "handling")
    assert (await metrics(http))["inbox_depth"] == 1

    released.set()
    await telegram.settle()
    assert await health(http) == WELL


async def test_metrics_count_what_happened(telegram, http):
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    for player, line in [(ann, "/wordle"), (bob, "/mastermind"), (bob, "/stop")]:
        await player.says(line)
    await ann.says("/teach rizzler")
    await telegram.group("Cleo")[0].says("just some chatter between friends")

    expected = {
        "updates_total": 5,
        "handling_seconds_count": 4,
        "handling_seconds_bucket +Inf": 4,
        "messages_sent_total": len(ann.chat.bot_log) + len(bob.chat.bot_log),
        "games_started_total": 2,
        "games_live wordle": 1,
        "games_live mastermind": 0,
        "words_learned": 1,
        "chats": 2,
        "outbox_depth": 0,
        "events_set_aside_total": 0,
    }
    page = await metrics(http)
    assert {name: page[name] for name in expected} == expected
    assert page["handling_seconds_sum"] > 0


async def test_the_manual_lists_every_metric_and_none_names_anybody(telegram, http):
    ann = telegram.private_chat("Annabel")
    await ann.says("/wordle")
    async with http.get("/metrics") as response:
        page = await response.text()
    manual = (ROOT / "docs/host.md").read_text("utf-8")
    names = [line.split()[2] for line in page.splitlines() if line.startswith("# TYPE wordnight")]
    assert names
    assert [name for name in names if f"`{name}" not in manual] == []
    assert not any(word in page for word in ("Annabel", f'"{ann.id}"', f"{BOT.id}:"))
