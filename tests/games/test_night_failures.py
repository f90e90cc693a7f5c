from bot.games.wordle import Wordle


async def test_a_night_passes_over_a_round_that_cannot_start(telegram, monkeypatch):
    async def fail(*_arguments):
        raise RuntimeError("The worker is gone.")

    monkeypatch.setattr(Wordle, "start", fail)
    [ann] = telegram.group("Ann")
    await ann.says("/night wordle mastermind")
    await telegram.wait(90)
    assert ann.record.game == "mastermind"
    assert "The worker is gone." in telegram.errors.pop()
