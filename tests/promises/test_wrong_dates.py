"""Setting the machine's date costs no player anything."""

import pytest

from bot.core.pacing import Buckets, Rate
from bot.store.upkeep import DAY
from tests.games.chain_play import begin

TURN = 40


@pytest.mark.parametrize(
    ("step", "left"), [(-120, TURN - 10), (-3600, TURN - 10), (30 * DAY, TURN)]
)
async def test_a_timed_game_goes_on_when_the_date_is_set(telegram, step, left):
    first, second, _ = await begin(telegram, "classic", "Ann", "Bob", "Cy")
    telegram.clock.set_date(telegram.clock.now() + step)
    assert "✅" in (await first.says("apple")).text
    await telegram.wait(10)
    telegram.clock.set_date(telegram.clock.now() + step)
    await first.says("/help")

    await telegram.wait(left - 1)
    assert not first.state.circle.out
    await telegram.wait(5)
    assert first.state.circle.out == (second.id,)


async def test_a_turn_runs_out_though_nobody_speaks_after_the_date_is_set_back(telegram):
    first, *_ = await begin(telegram, "classic", "Ann", "Bob", "Cy")
    telegram.clock.set_date(telegram.clock.now() - 3600)
    await telegram.wait(TURN + 1)
    assert first.state.circle.out == (first.id,)


async def test_a_run_with_the_date_a_month_ahead_ends_no_game_and_stops_no_clock(telegram):
    zed, today = telegram.private_chat("Zed"), telegram.clock.now()
    await zed.says("/wordle")
    await telegram.restart(downtime=30 * DAY)
    await telegram.wait(301)
    first, *_ = await begin(telegram, "classic", "Ann", "Bob", "Cy")
    await telegram.stop()
    telegram.clock.set_date(today)
    await telegram.start()

    await telegram.wait(TURN + 1)
    assert first.state.circle.out == (first.id,)
    await telegram.wait(300)
    assert today <= zed.record.moved_at <= telegram.clock.now()


def test_a_step_back_neither_drains_nor_fills_an_allowance():
    buckets = Buckets(Rate(2, 10))
    assert [buckets.try_take("Ann", now) for now in (500, 0, 0, 10)] == [True, True, False, True]
