"""A step that fails costs that step: never the bot, a game's clock or the rest of a night."""

import pytest

from bot.chat.scene import Refusal
from bot.games.chain.game import WordChain
from bot.games.wordle import Wordle
from bot.store import games
from bot.telegram import tidying


def break_down(monkeypatch, owner, name, error=None):
    def fail(*_arguments):
        raise error or RuntimeError("Broken on purpose.")

    monkeypatch.setattr(owner, name, fail)


def forgive(telegram):
    assert telegram.errors
    assert all("Broken on purpose." in error for error in telegram.errors)
    telegram.errors.clear()


@pytest.mark.parametrize("step", ["stop", "feats"])
async def test_a_night_outlives_a_round_that_cannot_be_ended_or_scored(telegram, monkeypatch, step):
    break_down(monkeypatch, Wordle, step)
    [ann] = telegram.group("Ann")
    await ann.says("/night wordle mastermind wordle")
    await ann.says("/go")
    await telegram.wait(Wordle.rounds[0].minutes * 60 + 30)
    await ann.says(ann.state.secret)
    await telegram.wait(600)

    assert "🥇 Ann — 10" in ann.last.text
    assert not telegram.app.db.all("SELECT id FROM games WHERE live")
    forgive(telegram)


@pytest.mark.parametrize("error", [None, Refusal("Not now.")])
async def test_a_game_whose_turn_cannot_run_out_is_ended(telegram, monkeypatch, error):
    break_down(monkeypatch, WordChain, "time_out", error)
    ann = telegram.private_chat("Ann")
    await ann.says("/chain classic")
    place = ann.record.place
    await telegram.wait(120)

    assert (games.live(telegram.app.db, place), "Game over" in ann.last.text) == ([], True)
    if not error:
        forgive(telegram)


async def test_neither_a_phrase_nor_tidying_can_stop_the_bot(telegram, monkeypatch):
    [ann] = telegram.group("Ann")
    await ann.says("/wordle")
    with monkeypatch.context() as patch:
        break_down(patch, Wordle, "takes_phrase")
        break_down(patch, tidying.Tidier, "_request")
        assert await ann.says("good evening all") is None
        await ann.says("/board")
        await telegram.wait(30)
    result = await ann.says("/stop")
    await telegram.wait(30)

    assert not telegram.app.tasks.failure.done()
    assert [each for each in ann.chat.messages.values() if each.from_bot] == [result]
    forgive(telegram)
