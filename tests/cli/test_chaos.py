"""A short run of the fault test. `make chaos` is the long one."""

from benchmarks.chaos.storm import storm
from bot.games import GAMES


async def test_nothing_is_lost_or_counted_twice_through_kills_and_faults(tmp_path):
    report = await storm(tmp_path, chats=16, kills=5, seed=7, silence=0.2)

    assert report.problems == []
    assert set(report.figures["games"]) == {"daily", *(game.name for game in GAMES)}
    assert 0 < report.figures["moves in the app"] < report.figures["moves"]
    assert report.figures["migrations"] == 2
