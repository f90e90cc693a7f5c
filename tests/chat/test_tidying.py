"""What the bot leaves behind in a group."""

import pytest

from bot.playground.api.faults import Fault
from bot.playground.api.wire import bad_request
from tests.games.guesses import rows, wrong_words


def ours(player):
    return [message for message in player.chat.messages.values() if message.from_bot]


@pytest.fixture
async def group(telegram):
    return telegram.group("Ann", "Bob")


async def play_wordle(ann, bob):
    await ann.says("/wordle")
    for player, word in zip((ann, bob, ann), wrong_words(ann, 3), strict=True):
        await player.says(word)
    await ann.says("/g zzzzz")
    return await bob.says(ann.state.secret)


async def test_finished_games_leave_their_results_alone_even_across_a_restart(telegram, group):
    ann, bob = group
    results = [await play_wordle(ann, bob) for _ in range(3)]
    theirs = [message for message in ann.chat.messages.values() if not message.from_bot]
    await telegram.restart()
    await telegram.wait(30)

    assert ours(ann) == results
    assert all(message.current for message in theirs)
    assert telegram.server.calls["deleteMessages"] <= 3


async def test_an_old_board_stays_a_moment_for_those_replying_to_it(telegram, group):
    ann, _ = group
    first = await ann.says("/wordle")
    newest = await ann.says(wrong_words(ann, 1)[0])
    await telegram.wait(10)
    assert first.current
    await telegram.wait(3600)
    assert ours(ann) == [newest]


async def test_a_failed_deletion_costs_nothing_and_a_passing_fault_is_waited_out(telegram, group):
    ann, bob = group
    telegram.server.faults.once(bad_request("message can't be deleted"), "deleteMessages")
    await play_wordle(ann, bob)
    await telegram.wait(60)
    stuck = len(ours(ann))

    telegram.server.faults.once(Fault.SERVER_ERROR, "deleteMessages")
    await play_wordle(ann, bob)
    await telegram.wait(120)
    assert (stuck > 1, len(ours(ann))) == (True, stuck + 1)
    telegram.server.refused.clear()


async def test_a_board_too_old_to_delete_only_loses_its_buttons(telegram, group):
    ann, _ = group
    board = await ann.says("/mastermind")
    await telegram.restart(downtime=47.5 * 3600)
    await ann.says("/stop")
    await telegram.wait(30)
    assert (bool(board.buttons), board.current.buttons) == (True, [])


async def test_with_tidying_off_what_has_ended_only_loses_its_buttons(telegram, group):
    ann, _ = group
    await ann.says("/settings")
    await ann.presses("Group rules")
    await ann.presses("Delete my old boards")
    boards = [await ann.says("/mastermind"), await ann.says("/board")]
    result = await ann.says("/stop")
    await telegram.wait(300)

    assert [board.current.buttons for board in boards] == [[], []]
    assert result.current.button("Play again")


async def test_nothing_is_deleted_in_private(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    await ann.says("/stop")
    await telegram.wait(300)
    assert len(ours(ann)) == 2


async def test_a_plain_non_word_draws_a_reaction_at_most(telegram, group):
    ann, bob = group
    await ann.says("/wordle")
    await telegram.wait(15)
    typed = bob.types("qwxzj")
    await telegram.wait(15)
    assert (ann.chat.reactions, len(ours(ann))) == ({typed.id: "🤔"}, 1)

    ann.chat.reactions_off = True
    for text in ("jzxwq", "zjxwq", "xjzwq"):
        assert await bob.says(text) is None
        await telegram.wait(15)
    assert len(telegram.server.refused) == 1
    telegram.server.refused.clear()


async def test_twelve_presses_on_an_old_menu_start_one_game_in_someones_name(group):
    ann, bob = group
    menu = await ann.says("/start")
    assert "Bob started" in (await bob.presses("Wordle", menu)).text
    for label in ("Wordle", "Snake", "Mastermind") * 4:
        assert await ann.presses(label, menu) is None
        assert "still going on" in ann.toast


async def test_a_press_that_would_repeat_the_last_message_gets_a_toast(telegram):
    ann = telegram.private_chat("Ann")
    menu = await ann.says("/start")
    await ann.presses("Wordle", menu)
    assert "still going on" in (await ann.presses("Wordle", menu)).text
    assert (await ann.presses("Wordle", menu), ann.toast) == (None, "That’s on the screen already.")


async def test_a_double_tap_buys_one_hint(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle tries=2")
    board = await ann.says(wrong_words(ann, 1)[0])
    ann.person.press(board, "Hint")
    await ann.presses("Hint", board)
    assert (len(ann.state.hints), len(rows(ann.last))) == (1, 1)


async def test_a_result_that_overtakes_its_lobby_leaves_no_lobby_behind(telegram, group):
    ann, bob = group
    for _ in range(3):
        await ann.says("/help")
    for player, text in ((ann, "/chain classic"), (bob, "/join"), (ann, "/stop")):
        player.types(text)
    await telegram.wait(60)
    assert ["Game over" in message.text for message in ours(ann)[3:]] == [True]


async def test_a_chat_that_forbids_reactions_in_any_words_is_asked_once(telegram, group):
    ann, bob = group
    await ann.says("/wordle")
    telegram.server.faults.once(bad_request("not enough rights"), "setMessageReaction")
    for _ in range(2):
        await telegram.wait(15)
        await bob.says("qwxzj")
    assert not ann.chat.reactions
    telegram.server.refused.clear()
