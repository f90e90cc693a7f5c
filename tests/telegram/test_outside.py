"""Older servers, second usernames, narrowed reactions and right-to-left names."""

from urllib.parse import unquote

import pytest

from bot.errors import UsageError
from bot.locales.speaker import joined, lines
from bot.messages import Button, Rank
from bot.playground.api.faults import Fault
from bot.playground.api.wire import Refusal
from tests.games.guesses import rows, wrong_words
from tests.promises.staging import message, queue, texts

NOT_FOUND = Refusal(404, "Not Found")


@pytest.mark.parametrize(
    "method",
    [
        *("setMyCommands", "getMyDescription", "deleteWebhook", "answerCallbackQuery"),
        *("setMessageReaction", "deleteMessages", "getChatMember", "editMessageText"),
    ],
)
async def test_a_method_that_the_server_lacks_stops_nothing(telegram, method):
    telegram.server.unknown_methods = {method}
    telegram.server.world.descriptions.clear()
    await telegram.restart()
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain classic")
    await bob.presses("Join")
    await ann.says("/stop")
    for move in "/chain", "apple", "/stop", "/wordle":
        await ann.says(move)
    await telegram.wait(60)
    assert len(rows(await bob.says(wrong_words(bob, 1)[0]))) == 1


@pytest.mark.parametrize("method", ["getUpdates", "sendMessage"])
async def test_a_passing_404_loses_no_reply(telegram, method):
    ann = telegram.private_chat("Ann")
    telegram.server.faults.once(NOT_FOUND, method)
    assert "first guess" in (await ann.says("/wordle")).text
    assert "first guess" in (await ann.says("/board")).text
    assert telegram.server.faults.injected[NOT_FOUND] == 1


async def test_a_404_for_getme_is_a_malformed_token(telegram):
    await telegram.stop()
    telegram.server.faults.once(NOT_FOUND, "getMe")
    with pytest.raises(UsageError, match="refused the token"):
        await telegram.start()


@pytest.mark.parametrize("answer", [True, None, {}, [], "", {"description": []}])
async def test_an_odd_answer_about_descriptions_stops_nothing(telegram, answer):
    telegram.server.faults.answers = dict.fromkeys(("getMyDescription", "setMyCommands"), answer)
    telegram.server.world.descriptions.clear()
    await telegram.restart()
    assert "first guess" in (await telegram.private_chat("Ann").says("/wordle")).text
    assert {field for field, _ in telegram.server.world.descriptions} == {"short_description"}


async def test_a_command_may_name_the_bots_second_username(telegram):
    telegram.server.world.usernames.append("word_night")
    await telegram.restart()
    [ann] = telegram.group("Ann")
    ann.chat.privacy_mode = True
    assert "first guess" in (await ann.says("/wordle@Word_Night")).text
    ann.chat.privacy_mode = False
    assert await ann.says("/board@other_bot") is None


async def test_in_privacy_mode_a_bare_command_reaches_only_the_last_bot_that_spoke(telegram):
    [ann] = telegram.group("Ann")
    rival = telegram.server.person("Weather", is_bot=True)
    ann.chat.privacy_mode = True
    board = await ann.says("/wordle@wordnight_bot")
    first, second = wrong_words(ann, 2)

    rival.say("Rain", ann.chat)
    assert await ann.says(f"/g {first}") is None
    assert len(rows(await ann.says(first, reply_to=board))) == 1
    rival.say("Sun", ann.chat)
    assert len(rows(await ann.says(f"/g@wordnight_bot {second}"))) == 2


async def test_in_privacy_mode_the_bot_teaches_the_command_that_is_sure_to_arrive(telegram):
    telegram.server.world.privacy_mode = True
    await telegram.restart()
    [ann] = telegram.group("Ann")
    for command in "/wordle@wordnight_bot", "/help@wordnight_bot groups":
        text = (await ann.says(command)).text
        assert text.count("/g") == text.count("/g@wordnight_bot") == 1


async def test_a_refused_emoji_stops_only_that_emoji(telegram):
    [ann] = telegram.group("Ann")
    ann.chat.allowed_reactions = {"👍"}
    for emoji in "🤔👍🤔👍":
        said = ann.types("good evening everybody")
        reaction = {"reaction": emoji, "reply_to": said.id, "rank": Rank.REACTION}
        await queue(telegram, message(ann, "", mode="react", **reaction))
        await telegram.wait(10)
    assert list(ann.chat.reactions.values()) == ["👍", "👍"]
    assert [each.method for each in telegram.server.refused] == ["setMessageReaction"]
    telegram.server.refused.clear()


@pytest.mark.parametrize("name", ["שרה", "محمد علي", "ג'ו-דן"])
async def test_a_right_to_left_name_is_set_apart_wherever_it_is_shown(telegram, name):
    player, bob = telegram.group(name, "Bob")
    await player.says("/wordle")
    await bob.says(wrong_words(bob, 1)[0])
    end = await player.says(player.state.secret)
    for text in end.text, (await bob.says("/top")).text:
        assert text.count(f"\u2068{name}\u2069") == text.count(name) == text.count("\u2068") > 0


async def test_isolates_count_towards_a_messages_size(telegram):
    [ann] = telegram.group("Ann")
    await queue(telegram, message(ann, "\n".join(["שרה +1"] * 550), rank=Rank.RESULT))
    await telegram.deliver()
    assert "\n".join(texts(ann)) == "\n".join(["\u2068שרה\u2069 +1"] * 550)


async def test_right_to_left_names_keep_their_order_and_a_sentence_stays_whole(telegram):
    [ann] = telegram.group("Ann")
    sentence = "שלום, נתראה בשעה 8 בערב"
    await queue(telegram, message(ann, lines(joined(", ", ["Zoë", "שרה", "דני"]), sentence)))
    assert ann.last.text == f"Zoë, \u2068שרה\u2069, \u2068דני\u2069\n\u2068{sentence}\u2069"


async def test_a_share_link_spells_a_space_so_that_iphones_read_it(telegram):
    made = await telegram.private_chat("Ann").says("/challenge crane")
    [url] = [button.url for button in made.buttons if "/share/" in (button.url or "")]
    assert " " in unquote(url)
    assert "+" not in url


async def test_every_kind_of_button_keeps_its_colour(telegram):
    [ann] = telegram.group("Ann")
    row = (
        Button("Go", "go", style="primary"),
        Button("Open", url="https://example.org", style="success"),
        Button("Copy", copy="text", style="danger"),
        Button("Plain", "plain"),
    )
    await queue(telegram, message(ann, "Choose", buttons=(row,)))
    assert [button.style for button in ann.last.buttons] == ["primary", "success", "danger", None]


async def test_an_unstored_message_is_paced_and_tried_again_and_touches_no_table(telegram):
    [ann] = telegram.group("Ann")
    telegram.server.faults.once(Fault.SERVER_ERROR, "sendMessage")
    for number in range(25):
        telegram.app.sender.send_unstored(message(ann, str(number)))
    await telegram.settle()
    assert not telegram.app.db.all("SELECT * FROM outbox")
    await telegram.deliver()
    assert sorted(map(int, texts(ann))) == list(range(25))
