import sqlite3
from contextlib import closing

from bot.games.wordle import Wordle
from bot.store.schema import migrations


async def test_a_night_passes_over_a_round_that_cannot_start(telegram, monkeypatch):
    async def fail(*_arguments):
        raise RuntimeError("The worker is gone.")

    monkeypatch.setattr(Wordle, "start", fail)
    [ann] = telegram.group("Ann")
    await ann.says("/night wordle mastermind")
    await telegram.wait(90)
    assert ann.record.game == "mastermind"
    assert "The worker is gone." in telegram.errors.pop()


async def test_a_round_that_an_earlier_release_paused_is_held_too(telegram):
    [ann] = telegram.group("Ann")
    for command in ("/night wordle", "/go", "/night pause"):
        await ann.says(command)
    await telegram.stop()
    with closing(sqlite3.connect(telegram.database)) as db, db:
        db.execute("UPDATE games SET seating = json_remove(seating, '$.paused')")
        db.execute("UPDATE games SET focus = 1 + (game = 'night')")
        db.executescript(migrations()[17].read_text())
    await telegram.start()
    assert ann.record.game == "wordle"
    assert "on a break" in (await ann.says("/g crane")).text
