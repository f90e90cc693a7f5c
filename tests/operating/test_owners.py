import re

import pytest

from bot.operating import owner_link
from bot.playground.api.markup import Button
from bot.playground.api.model import BOT
from tests.games.guesses import wrong_words
from tests.stage import OWNER_ID


@pytest.fixture
def owner(telegram):
    return telegram.private_chat("Olga", user_id=OWNER_ID)


async def test_status_gives_the_figures(telegram, owner):
    await telegram.private_chat("Ann").says("/wordle")
    await telegram.wait(3 * 3600 + 5 * 60)
    lines = (await owner.says("/status")).text.splitlines()
    assert {
        "🟢 All is well.",
        "Running for 0 d 3 h 5 min",
        "Updates received: 2",
        "Messages sent: 1",
        "Games in progress: 1",
        "Chats: 1",
    } <= set(lines)


@pytest.mark.parametrize("command", ["/status", "/ban 7", "/unban 7"])
async def test_to_others_the_commands_do_not_exist(telegram, command):
    ann = telegram.private_chat("Ann")
    assert (await ann.says(command)).text == (await ann.says("/nonsense")).text
    assert await telegram.group("Admin")[0].says(command) is None


async def test_until_there_is_an_owner_the_log_gives_the_askers_id(telegram, caplog):
    caplog.set_level("INFO", "bot")
    ann = telegram.private_chat("Ann")
    await ann.says("/status")
    assert "WORDNIGHT_OWNERS" not in caplog.text
    await telegram.stop()
    await telegram.start(owners=[])
    await ann.says("/status")
    assert f"User {ann.id} sent /status" in caplog.text


async def test_a_banned_person_is_ignored_everywhere_until_unbanned(telegram, owner):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/wordle")
    first, second = wrong_words(ann, 2)
    settings = await bob.privately.says("/settings")
    assert f"ignore {bob.id}" in (await owner.says(f"/ban {bob.id}")).text
    await telegram.restart()

    assert await bob.says(f"/g {first}") is None
    assert await bob.privately.says("/help") is None
    assert await bob.privately.presses(settings.buttons[0].text, settings) is None
    assert await ann.says(f"/g {second}")
    assert str(bob.id) in (await owner.says("/unban")).text

    await owner.says(f"/unban {bob.id}")
    await bob.says(f"/g {first}")
    assert [guess.text for guess in ann.state.guesses] == [second, first]
    assert "Nobody is banned" in (await owner.says("/unban")).text


async def test_a_reply_names_whom_to_ban(telegram, owner):
    (bob,) = telegram.group("Bob")
    owner.person.join(bob.chat)
    spam = bob.types("buy my wonderful things today")
    await owner.at(bob.chat).says("/ban", reply_to=spam)
    assert await bob.says("/help") is None
    await owner.at(bob.chat).says("/unban", reply_to=spam)
    assert await bob.says("/help")


async def test_a_group_stays_banned_as_a_supergroup_and_its_people_are_not(telegram, owner):
    (ann,) = telegram.group("Ann", kind="group")
    await ann.says("/help")
    await owner.says(f"/ban {ann.chat.id}")
    assert await ann.says("/help") is None
    assert await ann.at(telegram.server.admin(ann.chat).migrate()).says("/help") is None
    assert await ann.privately.says("/help")


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("/ban", "numeric id"),
        ("/ban @bob", "numeric id"),
        ("/ban " + "9" * 30, "numeric id"),
        (f"/ban {OWNER_ID}", "can’t ban"),
        (f"/ban {BOT.id}", "can’t ban"),
        ("/unban 7", "isn’t banned"),
    ],
)
async def test_a_mistake_is_explained_and_bans_nobody(owner, command, answer):
    assert answer in (await owner.says(command)).text
    assert "Nobody is banned" in (await owner.says("/unban")).text


async def choose(owner, *labels):
    await owner.says("/status")
    for label in labels:
        await owner.presses(label)
    return owner.last


async def test_the_chats_are_listed_by_name_in_pages(telegram, owner):
    ann = telegram.private_chat("Ann")
    for number in range(10):
        make = telegram.server.channel if number % 2 else telegram.server.group
        telegram.server.admin(make(f"<Club> {number}", ann.person, with_bot=False)).add_bot()
    first = await choose(owner, "👥 Groups and channels")
    second = await owner.presses("2/2 ›")
    assert sorted(re.findall(r"<Club> (.)", first.text + second.text)) == list("0123456789")
    assert "All is well" in (await owner.presses("« Back")).text


async def test_a_group_is_banned_and_left_by_buttons(telegram, owner):
    (ann,) = telegram.group("Ann")
    await ann.says("/help")
    await choose(owner, "👥 Groups and channels", "👥 Game night", "🚫 Ban")
    assert await ann.says("/help") is None
    await choose(owner, "🚫 Bans", "👥 Game night", "Lift the ban")
    assert await ann.says("/help")
    await choose(owner, "👥 Groups and channels", "👥 Game night", "🚪 Leave this chat")
    assert not ann.chat.member(BOT).is_present
    assert "no group" in (await owner.presses("« Back")).text
    telegram.server.admin(ann.chat).add_bot()
    assert "Game night" in (await choose(owner, "👥 Groups and channels")).text


async def test_a_banned_channel_gets_no_daily_post_until_the_ban_is_lifted(telegram, owner):
    ann = telegram.private_chat("Ann")
    channel = telegram.server.channel("Spam", ann.person)
    await ann.says(f"/subscribe {channel.id} wordle 13:00 UTC")
    await owner.says(f"/ban {channel.id}")
    before = len(channel.bot_log)
    await telegram.wait(86_400)
    assert len(channel.bot_log) == before
    await owner.says(f"/unban {channel.id}")
    await telegram.wait(86_400)
    assert len(channel.bot_log) > before


async def test_an_owner_by_link_can_be_removed(telegram, owner):
    ann = telegram.private_chat("Ann")
    await ann.says(f"/start {owner_link.payload(telegram.server.token, telegram.clock.now())}")
    await choose(owner, "👑 Owners and guests", "👤 Ann", "Remove as owner")
    assert "don’t know" in (await ann.says("/status")).text


async def test_the_only_owner_cannot_be_removed(telegram):
    await telegram.stop()
    await telegram.start(owners=[])
    ann = telegram.private_chat("Ann")
    await ann.says(f"/start {owner_link.payload(telegram.server.token, telegram.clock.now())}")
    assert len((await choose(ann, "👑 Owners and guests", "👤 Ann")).buttons) == 1
    await ann.presses(Button("Made up", data=f"manage:{ann.id}:demote:people:0"))
    assert "out of date" in ann.toast


async def test_the_shared_words_are_one_button_away(owner):
    assert "Shared by every chat" in (await choose(owner, "🌍 Shared words")).text


@pytest.mark.parametrize("data", ["status:", "owned:chats:0", "manage:7:ban:bans:0"])
async def test_the_buttons_work_only_for_an_owner_in_private(telegram, owner, data):
    (ann,) = telegram.group("Ann")
    for player in (ann.privately, owner.at(ann.chat)):
        message = await player.says("/help")
        assert await player.presses(Button("Made up", data=data), message) is None
        assert "out of date" in player.toast
