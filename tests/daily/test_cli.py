import asyncio

import pytest
from click.testing import CliRunner

from bot.cli.daily import command
from bot.errors import UsageError
from bot.store import subscriptions
from tests.daily.almanac import channel_owner, posts, skip_to, subscribed


@pytest.fixture
def daily(telegram, tmp_path, monkeypatch):
    """Runs `wordnight daily …` beside the running bot, and on its clock."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDNIGHT_TOKEN", telegram.server.token)
    monkeypatch.setenv("WORDNIGHT_API_URL", telegram.server.url)

    async def run(arguments):
        invoke = CliRunner().invoke
        how = {"obj": telegram.clock, "catch_exceptions": False}
        return (await asyncio.to_thread(invoke, command, arguments.split(), **how)).stdout

    return run


async def test_add_list_and_remove_while_the_bot_runs(telegram, daily):
    channel = (await channel_owner(telegram)).chat
    line = f"{channel.id}  wordle  de  18:00  Europe/Berlin  next 2027-01-15 18:00  Puzzle <Post>\n"
    assert await daily("add @puzzles wordle 6pm berlin de") == line
    assert await daily("list") == line
    await skip_to(telegram, "01-15 17:00")
    assert "Ended wordle (de)" in await daily(f"remove {channel.id}")
    await skip_to(telegram, "01-16 17:00")
    assert (len(posts(channel)), await daily("list")) == (1, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("add @puzzles wordle 09:00", "Name the time zone"),
        ("add @puzzles wordle 09:00 Atlantis", "“Atlantis”"),
        ("add puzzles wordle 09:00 UTC", "Give an @name"),
        ("add @nowhere wordle 09:00 UTC", "can’t see @nowhere"),
        ("add @puzzles wordle 09:00 UTC pack=fruit", "no such pack"),
        ("remove @puzzles", "no such subscription"),
    ],
)
async def test_a_mistake_names_its_cause(telegram, daily, arguments, cause):
    await channel_owner(telegram)
    with pytest.raises(UsageError, match=cause):
        await daily(arguments)
    telegram.server.refused.clear()


async def test_a_new_time_keeps_who_is_told_of_trouble(telegram, daily):
    olga = await channel_owner(telegram)
    await subscribed(telegram, olga)
    await daily("add @puzzles wordle 10:00 UTC")
    telegram.server.admin(olga.chat).kick_bot()
    await telegram.deliver()
    assert "paused" in olga.privately.last.text


async def test_saving_a_copy_read_before_a_post_does_not_repeat_it(telegram):
    olga, db = await channel_owner(telegram), telegram.app.db
    await olga.says("/subscribe wordle 13:00 UTC")
    (stale,) = subscriptions.of_chat(db, olga.chat.id)
    await skip_to(telegram, "01-15 13:00")
    await db.commit([subscriptions.save(stale)])
    await subscribed(telegram, olga)
    assert len(posts(olga.chat)) == 1


async def test_add_takes_a_theme_and_days(telegram, daily):
    channel = (await channel_owner(telegram)).chat
    assert "(Animals · Sat)  next 2027-01-16" in await daily(
        "add @puzzles wordle 9am UTC animals sat"
    )
    await skip_to(telegram, "01-16 09:00")
    assert "Wordle #1\nAnimals" in posts(channel)[0].text
