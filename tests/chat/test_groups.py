import pytest

from tests.games.guesses import rows, wrong_words


@pytest.fixture
async def table(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/wordle")
    return ann, bob, wrong_words(ann, 4)


@pytest.mark.parametrize(
    "chatter", ["good morning all", "ok", "привет", "what?", "/weather", "/stop@other_bot"]
)
async def test_chatter_gets_no_reply(table, chatter):
    ann, *_ = table
    assert await ann.says(chatter) is None


async def test_edits_forwards_bots_and_replies_to_people_are_no_moves(telegram, table):
    ann, bob, words = table
    hello = ann.types("hi")
    ann.person.edit(hello, words[0])
    bob.types(words[1], forwarded=True)
    bob.types(words[2], reply_to=hello)
    telegram.server.person("Robot", is_bot=True).say(words[3], ann.chat)
    await telegram.deliver()

    assert ann.state.guesses == ()
    assert len(ann.chat.bot_log) == 1


async def test_chatter_is_not_kept(telegram, table):
    ann, *_ = table
    await ann.says("my secret plans")
    await ann.says("xylophones")
    await telegram.stop()

    stored = b"".join(path.read_bytes() for path in telegram.database.parent.iterdir())
    assert b"secret plans" not in stored
    assert b"xylophones" not in stored


async def test_an_anonymous_admin_can_play(table):
    ann, _, words = table
    assert "Game night" in rows(await ann.says(words[0], anonymous=True))[0]


async def test_under_privacy_mode_replies_and_g_are_moves(telegram):
    telegram.server.world.privacy_mode = True
    await telegram.restart()
    ann, bob = telegram.group("Ann", "Bob")
    board = await ann.says("/wordle@wordnight_bot")
    words = wrong_words(ann, 2)

    assert "reply to me, or put /g@wordnight_bot" in board.text
    await ann.says(words[0], reply_to=board)
    assert len(rows(await bob.says(f"/g {words[1]}"))) == 2


async def test_in_a_crowd_plain_words_count_only_from_players(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    ann.chat.lurkers = 49
    await ann.says("/wordle")
    words = wrong_words(ann, 2)

    assert await bob.says(words[0]) is None
    await bob.says(f"/g {words[0]}")
    assert len(rows(await bob.says(words[1]))) == 2


async def test_plain_words_can_be_switched_off(table):
    ann, bob, words = table
    await ann.says("/settings")
    for label in ("Group rules", "Whose words", "Only replies"):
        await ann.presses(label)

    assert await bob.says(words[0]) is None
    assert len(rows(await bob.says(f"/g {words[0]}"))) == 1


async def test_topics_are_apart(telegram):
    ann, _ = telegram.group("Ann", "Bob", forum=True)
    admin = telegram.server.admin(ann.chat)
    one, two = (ann.at(ann.chat, admin.open_topic(name)) for name in ("One", "Two"))
    await one.says("/wordle")
    await two.says("/mastermind")

    assert "No game" in (await ann.says("/stop")).text
    assert (await two.says("/stop")).topic == two.topic
    board = await one.says(wrong_words(one, 1)[0])
    assert (board.topic, len(rows(board))) == (one.topic, 1)


async def test_admins_choose_the_topics_for_games(telegram):
    ann, _ = telegram.group("Ann", "Bob", forum=True)
    games = ann.at(ann.chat, telegram.server.admin(ann.chat).open_topic("Games"))
    await games.says("/settings")
    await games.presses("Group rules")
    await games.presses("only in this topic")

    assert "another topic" in (await ann.says("/wordle")).text
    assert "first guess" in (await games.says("/wordle")).text


async def test_a_name_is_only_text(telegram):
    ann, _ = telegram.group("<b>A&n\nn🟩</b>\u202e", "Bob")
    await ann.says("/wordle")
    board = await ann.says(wrong_words(ann, 1)[0])

    assert " · <b>A&n n</b>" in rows(board)[0]
    assert board.bold == ["Wordle"]


async def test_the_bot_greets_a_group_that_adds_it(telegram):
    ann, _ = telegram.group("Ann", "Bob", with_bot=False)
    telegram.server.admin(ann.chat).add_bot()
    await telegram.deliver()
    assert "/wordle" in ann.last.text
