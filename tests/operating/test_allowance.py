"""The limit on what one person can make the bot store."""

import pytest

from bot.store import personal
from bot.store.upkeep import DAY
from tests.stage import OWNER_ID

REFUSED = "my limit of"


@pytest.fixture(autouse=True)
def small_allowance(monkeypatch):
    monkeypatch.setattr(personal, "ALLOWANCE", 4000)


async def use_up(player):
    """Starts a game in one new group after another, and returns the player in each."""
    playing = []
    for _ in range(30):
        there = player.at(player.stage.server.group("Mine", player.person))
        if REFUSED in (await there.says("/wordle")).text:
            break
        playing.append(there)
    return playing


async def test_the_limit_holds_over_all_chats_and_binds_nobody_else(telegram):
    ann = telegram.private_chat("Ann")
    playing = await use_up(ann)
    assert 3 < len(playing) < 30
    assert telegram.app.db.all("SELECT count(*) FROM games") == [(len(playing),)]
    words = "apple\nbread\ncheese\ngarlic\nlemon"
    for text in ("/challenge crane", f"/pack lunch\n{words}", "/teach quizzle snorfle yeetable"):
        for _ in range(3):  # The smallest may fit into what is left.
            await ann.says(text)
        assert any(REFUSED in message.text for message in ann.chat.bot_log[-3:]), text
    assert REFUSED not in (await telegram.private_chat("Bob").says("/wordle")).text
    assert len(await use_up(telegram.private_chat("Olga", user_id=OWNER_ID))) == 30


async def test_past_the_limit_games_end_and_erasure_works_but_only_time_makes_room(telegram):
    ann = telegram.private_chat("Ann")
    first, *_ = await use_up(ann)
    assert "Solved" in (await first.says(first.state.secret)).text
    await ann.says("/deleteme")
    assert "erased" in (await ann.presses("Yes")).text
    await telegram.restart()
    assert not await use_up(ann)
    await telegram.restart(downtime=DAY)
    assert await use_up(ann)
