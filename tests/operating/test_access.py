"""WORDNIGHT_ACCESS=invited."""

import sqlite3
from contextlib import closing

import pytest

from bot.operating import owner_link
from bot.playground.api.faults import Fault
from bot.playground.api.model import Member
from tests.stage import OWNER_ID

PRIVATE = "this is a private bot"
DAY = 86_400


async def make_private(telegram):
    await telegram.stop()
    await telegram.start(access="invited")


@pytest.fixture
async def owner(telegram):
    owner = telegram.private_chat("Olga", user_id=OWNER_ID)
    await owner.says("/start")
    return owner


@pytest.fixture
async def invited(telegram, owner):
    await make_private(telegram)


async def added_by(player, *members, kind="supergroup"):
    server = player.stage.server
    people = [member.person for member in members]
    group = server.group("Book Club", player.person, people, kind=kind, with_bot=False)
    server.admin(group).add_bot()
    await player.stage.wait(10)
    return group


async def plays(player):
    reply = await player.says("/stats")
    return bool(reply) and PRIVATE not in reply.text


async def daily_link(player, channel):
    await player.says(f"/subscribe {channel.id} wordle 13:00 UTC")
    await player.stage.wait(3700)
    return next(button.url for button in channel.bot_log[-1].buttons if "=d_" in (button.url or ""))


def requests(owner):
    return [m for m in owner.chat.bot_log if any("Allow" in button.text for button in m.buttons)]


def dump(telegram):
    with closing(sqlite3.connect(telegram.database)) as connection:
        return list(connection.iterdump())


async def test_strangers_get_one_line_and_leave_nothing(telegram, owner, invited):
    before = dump(telegram)
    sam = telegram.private_chat("Samuel", "de")
    assert "privater Bot" in (await sam.says("/wordle")).text
    for text in ("crane", "/start", "/deleteme", "/start c_new"):
        assert await sam.says(text) is None
    sam.person.block()
    telegram.server.admin(telegram.server.group("Old", sam.person, kind="group")).migrate()
    group = await added_by(sam)
    channel = telegram.server.channel("Spam", sam.person, with_bot=False)
    telegram.server.admin(channel).add_bot()
    post = sam.person.relay(sam.person.say("Hello", channel), group)
    for text in ("/wordle", "crane", "two words"):
        assert await sam.at(group).says(text, reply_to=post) is None
    assert (len(group.bot_log), channel.bot_log, len(requests(owner))) == (1, [], 3)
    assert dump(telegram) == before
    for file in telegram.database.parent.glob("wordnight.db*"):
        assert b"Samuel" not in file.read_bytes()


async def test_an_owner_allows_a_person_who_then_gets_their_link(telegram, owner, invited):
    link = (await owner.says("/challenge crane")).text.partition("https://")[2].split()[0]
    sam = telegram.private_chat("Sam <b>")
    assert PRIVATE in (await sam.follows(f"https://{link}")).text
    assert "Sam <b>" in owner.last.text
    assert "can play now" in (await owner.presses("✅ Allow")).text
    assert "You’re in" in sam.chat.bot_log[1].text
    await make_private(telegram)
    assert "🟩🟩🟩🟩🟩" in (await sam.says("crane")).text


async def test_an_allowed_group_is_greeted_and_its_members_play(telegram, owner, invited):
    sam, tom = map(telegram.private_chat, ("Sam", "Tom"))
    group = await added_by(sam, tom)
    assert not await plays(tom)
    await owner.presses("✅ Allow", requests(owner)[0])
    await telegram.wait(10)
    assert "Welcome" in group.bot_log[-1].text
    assert await plays(tom)
    assert await plays(sam.at(group))


async def test_a_new_guests_first_messages_keep_their_order(telegram, owner, invited):
    ann = telegram.private_chat("Ann")
    await added_by(owner, ann)
    for text in ("/wordle", "fuzzy", "jiffy"):
        ann.types(text)
    await telegram.deliver()
    assert [guess.text for guess in ann.state.guesses] == ["fuzzy", "jiffy"]
    assert not requests(owner)


async def test_the_link_and_what_follows_it_may_arrive_together(telegram, invited):
    ann = telegram.private_chat("Ann")
    link = f"/start {owner_link.payload(telegram.server.token, telegram.clock.now())}"
    ann.types(link)
    assert await plays(ann)
    before = dump(telegram)
    assert "has been used" in (await telegram.private_chat("Sam").says(link)).text
    assert dump(telegram) == before


@pytest.mark.parametrize("end", ["leaves", "kicked", "banned"])
async def test_a_guest_is_one_only_while_they_and_their_group_belong(telegram, owner, invited, end):
    ann = telegram.private_chat("Ann")
    group = await added_by(owner, ann)
    assert await plays(ann)
    if end == "leaves":
        ann.person.leave(group)
    elif end == "kicked":
        telegram.server.admin(group).kick_bot()
    else:
        await owner.says(f"/ban {group.id}")
    await telegram.wait(601)
    assert not await plays(ann)


async def test_a_guest_stays_one_while_telegram_does_not_answer(telegram, owner, invited):
    ann = telegram.private_chat("Ann")
    await added_by(owner, ann)
    assert await plays(ann)
    await telegram.wait(601)
    telegram.server.faults.at_random({Fault.SERVER_ERROR: 1}, 0, ["getChatMember"])
    assert await plays(ann)


async def test_making_an_owner_an_admin_lets_nobody_in(telegram, owner, invited):
    sam = telegram.private_chat("Sam")
    group = await added_by(sam, owner)
    telegram.server.admin(group).promote(owner.person)
    assert not await plays(owner.at(group))
    assert not await plays(sam)


@pytest.mark.parametrize("notices", [("old", "new"), ("join", "new", "old")])
async def test_a_group_stays_allowed_as_a_supergroup(telegram, owner, invited, notices):
    sam = telegram.private_chat("Sam")
    group = await added_by(sam, kind="group")
    await owner.presses("✅ Allow")
    await telegram.wait(10)
    supergroup = telegram.server.admin(group).migrate(notices)
    assert await plays(sam.at(supergroup))
    await make_private(telegram)
    assert await plays(sam.at(supergroup))
    assert await plays(sam)


@pytest.mark.parametrize("username", ["open_to_all", None])
async def test_readers_follow_a_daily_link(telegram, owner, invited, username):
    channel = telegram.server.channel("Puzzles", owner.person, username, with_bot=False)
    telegram.server.admin(channel).add_bot()
    link = await daily_link(owner, channel)
    reader, passer_by = map(telegram.private_chat, ("Rita", "Paul"))
    reader.person.join(channel)
    for player in (reader, passer_by):
        await player.follows(link)
    await telegram.wait(601)
    assert await reader.says("fuzzy")
    assert [guess.text for guess in reader.state.guesses] == ["fuzzy"]
    assert await plays(passer_by) == bool(username)


async def test_only_an_owner_plans_posts_for_a_channel_not_allowed(telegram, owner, invited):
    ann = telegram.private_chat("Ann")
    await added_by(owner, ann)
    channel = telegram.server.channel("Puzzles", ann.person)
    assert "can’t post there" in (await ann.says(f"/subscribe {channel.id} wordle 13:00 UTC")).text
    telegram.server.admin(channel).promote(owner.person)
    assert await daily_link(owner, channel)


async def test_a_commenter_plays_in_private_without_joining(telegram, owner, invited):
    group = await added_by(owner)
    channel = telegram.server.channel("Puzzles", owner.person)
    post = owner.person.relay(owner.person.say("Hello", channel), group)
    carl = telegram.private_chat("Carl")
    assert await carl.at(group).says("/wordle", reply_to=post)
    await telegram.wait(601)
    assert await plays(carl)
    group.members[carl.id] = Member(carl.person.user, "kicked")
    await telegram.wait(601)
    assert not await plays(carl)


async def test_a_chat_that_the_bot_has_left_must_be_allowed_anew(telegram, owner, invited):
    sam = telegram.private_chat("Sam")
    group = await added_by(sam)
    await owner.presses("✅ Allow")
    await telegram.wait(10)
    for label in (
        "« Back",
        "« Back",
        "👥 Groups and channels",
        "👥 Book Club",
        "🚪 Leave this chat",
    ):
        await owner.presses(label)
    await telegram.wait(61)
    telegram.server.admin(group).add_bot()
    assert not await plays(sam.at(group))


async def test_owners_are_not_flooded_and_find_the_rest_in_status(telegram, owner, invited):
    strangers = [telegram.private_chat(f"Sam {n}") for n in range(12)]
    for stranger in strangers * 2:
        await stranger.says("/start")
    assert len(requests(owner)) == 3
    await owner.says("/status")
    for label in ("🙋 Asking to play", "👤 Sam 11", "✅ Allow"):
        await owner.presses(label)
    assert [await plays(each) for each in strangers[-2:]] == [False, True]


async def test_a_banned_stranger_is_not_heard_of_again(telegram, owner, invited):
    sam = telegram.private_chat("Sam")
    await sam.says("/start")
    await owner.presses("🚫 Ban")
    await telegram.wait(2 * DAY)
    assert await sam.says("/start") is None
    assert len(requests(owner)) == 1


async def test_a_bot_that_becomes_private_keeps_only_the_owners_chats(telegram, owner):
    ann, sam = map(telegram.private_chat, ("Ann", "Sam"))
    await added_by(owner, ann)
    strangers = await added_by(sam)
    own = telegram.server.channel("Own", owner.person)
    foreign = telegram.server.channel("Foreign", sam.person)
    await daily_link(owner, own)
    await daily_link(sam, foreign)
    menu = await sam.says("/start")
    await make_private(telegram)

    def posts():
        return [len({message.id for message in chat.bot_log}) for chat in (own, foreign)]

    before = posts()
    await telegram.wait(DAY)
    assert [now - then for now, then in zip(posts(), before, strict=True)] == [1, 0]
    assert "Foreign" in requests(owner)[0].text
    assert await plays(ann)
    assert await sam.presses(menu.buttons[0].text, menu) is None
    assert PRIVATE in sam.toast
    assert (await sam.says("/mydata")).file
    assert PRIVATE in (await sam.at(strangers).says("/privacy")).text

    await owner.presses("✅ Allow", requests(owner)[0])
    await telegram.wait(DAY)
    assert posts()[1] == before[1] + 1


async def test_someone_who_is_no_longer_served_can_still_erase_their_data(telegram, owner):
    sam = telegram.private_chat("Samuel")
    await sam.says("/wordle")
    await make_private(telegram)
    question = await sam.says("/deleteme")
    await sam.presses(question.buttons[0].text)
    assert not [row for row in dump(telegram) if "Samuel" in row]
