"""A busy group stays live: what goes first, what is folded together, and what is dropped."""

import pytest

from bot.messages import Rank
from bot.playground.api.faults import Fault
from tests.promises.staging import message, queue, texts


@pytest.fixture
def ann(telegram):
    return telegram.group("Ann")[0]


def board(player, html, **details):
    return message(player, html, rank=Rank.BOARD, slot="game", **details)


async def test_results_go_first_then_boards_then_replies_then_notices(telegram, ann):
    ranks = (Rank.NOTICE, Rank.REPLY, Rank.BOARD, Rank.RESULT)
    await queue(telegram, *(message(ann, rank.name, rank=rank) for rank in ranks))
    await telegram.deliver()
    assert texts(ann) == ["RESULT", "BOARD", "REPLY", "NOTICE"]


async def test_a_newer_board_carries_the_news_of_those_it_replaces(telegram, ann):
    await queue(telegram, *(board(ann, f"Board {n}", recap=f"Move {n}") for n in (1, 2, 3)))
    assert texts(ann) == ["Move 1\nMove 2\n\nBoard 3"]


async def test_old_news_never_crowds_out_the_board(telegram, ann):
    old, recent = board(ann, "", recap="a" * 4090), board(ann, "", recap="Move 2")
    await queue(telegram, old, recent, board(ann, "Board 3"))
    assert texts(ann) == ["Move 2\n\nBoard 3"]


async def test_a_notice_does_not_spoil_a_result(telegram, ann):
    notice = message(ann, "Not a word", rank=Rank.NOTICE, slot="game")
    await queue(telegram, notice, message(ann, "Ann wins", rank=Rank.RESULT, slot="game"))
    assert texts(ann) == ["Ann wins"]


@pytest.mark.parametrize(("delay", "shown"), [(14, ["Not a word"]), (16, [])])
async def test_a_notice_lapses_after_fifteen_seconds(telegram, ann, delay, shown):
    telegram.server.faults.retry_after = delay
    telegram.server.faults.once(Fault.FLOOD, "sendMessage")
    await queue(telegram, message(ann, "Not a word", rank=Rank.NOTICE))
    await telegram.deliver()
    assert texts(ann) == shown


async def test_a_flood_of_replies_is_cut_to_the_first_ten(telegram, ann):
    await queue(telegram, *(message(ann, str(number)) for number in range(15)))
    await telegram.deliver()
    assert texts(ann) == [str(number) for number in range(10)]


async def test_a_panel_that_is_edited_before_it_is_sent_is_still_posted(telegram, ann):
    await queue(telegram, board(ann, "Nobody yet", mode="post"), board(ann, "Ann", mode="amend"))
    assert texts(ann) == ["Ann"]
