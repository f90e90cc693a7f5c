"""One person who never stops is slowed, and nobody else is."""

from dataclasses import replace

import pytest

from benchmarks.process import ROOT
from bot.core.pacing import TELEGRAM, Rate
from tests.games.guesses import wrong_words

SLOW_DOWN = "Please slow down"


def said(chat, words):
    return [message for message in chat.bot_log if words in message.text]


async def limited(telegram, **limits):
    """Smaller bursts than the real ones, to be quick."""
    telegram.pacing = replace(TELEGRAM, **limits)
    await telegram.restart()


async def flood(telegram, player, lines, seconds):
    """Each of the lines, once a second."""
    for _ in range(seconds):
        for line in lines:
            player.types(line)
        await telegram.wait(1)


def test_the_manual_states_the_limits():
    manual = (ROOT / "docs/host.md").read_text("utf-8")
    for rate in (TELEGRAM.player, TELEGRAM.answers, TELEGRAM.heavy):
        assert f"| {rate.burst} at once, then one each {rate.interval:g} s |" in manual
    assert f"| {TELEGRAM.private_backlog} |" in manual


async def test_a_flood_of_moves_is_told_once_and_the_next_player_is_heard(telegram):
    await limited(telegram, player=Rate(10, TELEGRAM.player.interval))
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/wordle")
    first, second = wrong_words(ann, 2)
    for _ in range(20):
        bob.types("/g zzzzz")
    bob.types(f"/g {first}")
    await ann.says(f"/g {second}")

    assert [guess.text for guess in ann.state.guesses] == [second]
    assert len(said(ann.chat, SLOW_DOWN)) == 1

    await telegram.wait(1)
    await bob.says(f"/g {first}")
    assert [guess.text for guess in ann.state.guesses] == [second, first]


async def test_a_flood_of_commands_holds_up_neither_a_board_nor_an_answer(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/wordle")
    (word,) = wrong_words(ann, 1)
    await flood(telegram, bob, ["/help"], 60)

    ann.types(word)
    ann.types("/wordle@wordnight_bot sideways")
    await flood(telegram, bob, ["/help"], 15)

    assert said(ann.chat, word.upper())
    assert said(ann.chat, "sideways")


async def test_a_winning_move_counts_even_from_someone_who_floods(telegram):
    (ann,) = telegram.group("Ann")
    await ann.says("/wordle")
    for text in (*["/help"] * 15, ann.state.secret):
        ann.types(text)
    await telegram.deliver()
    assert said(ann.chat, SLOW_DOWN)
    assert said(ann.chat, "Solved by Ann")


@pytest.mark.parametrize("private", [True, False])
async def test_what_waits_for_a_flooder_is_bounded(telegram, private):
    await limited(telegram, private_backlog=15)
    bob = telegram.private_chat("Bob") if private else telegram.group("Bob")[0]
    await flood(telegram, bob, ["/wordle", "/stop"] * 2, 20)

    assert len(telegram.app.sender) <= 20
    cleo = telegram.private_chat("Cleo")
    cleo.types("/wordle")
    await telegram.settle()
    assert len(cleo.chat.bot_log) == 1


async def test_a_few_quick_commands_in_a_group_are_all_answered(telegram):
    (ann,) = telegram.group("Ann")
    for _ in range(7):
        ann.types("/help")
    await telegram.deliver()
    assert len(ann.chat.bot_log) == 7
    assert not said(ann.chat, SLOW_DOWN)


@pytest.mark.parametrize("lines", [["/analyse"], ["/snake easy", "/stop"]])
async def test_heavy_work_without_end_is_rationed_by_person(telegram, lines):
    await limited(telegram, heavy=Rate(2, TELEGRAM.heavy.interval))
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    for player in (ann, bob):
        for line in ("/mastermind 3 4", "111", "/stop"):
            await player.says(line)
    for line in lines * 3:
        ann.types(line)
    for line in lines:
        bob.types(line)
    await telegram.deliver()

    [refusal] = said(ann.chat, "hard thinking")
    assert "in 6 seconds" in refusal.text
    assert not said(bob.chat, "hard thinking")
    await telegram.wait(6)
    assert "hard thinking" not in (await ann.says(lines[0])).text
