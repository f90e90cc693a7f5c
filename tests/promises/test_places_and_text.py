"""Places are apart, the bot is a good guest, and text stays text."""

import pytest

from bot.chat.buttons import CommandButton
from bot.chat.game_steps import table_of
from bot.chat.routes import INSTALLED
from bot.chat.scene import Refusal
from bot.playground.api.faults import Fault
from bot.playground.api.markup import Button
from tests.games.guesses import rows, wrong_words
from tests.promises.staging import RING, command, message, queue, texts

TYPED = "<b>a</b> &amp; <i"


class Edit(CommandButton, prefix="edit"):
    pass


@pytest.fixture
def topics(telegram):
    """Ann, in each of two topics of one forum."""
    [ann] = telegram.group("Ann", forum=True)
    admin = telegram.server.admin(ann.chat)
    return [ann.at(ann.chat, admin.open_topic(name)) for name in ("One", "Two")]


@pytest.fixture
async def ann(telegram):
    """In a group where Wordle has begun."""
    [ann] = telegram.group("Ann")
    await ann.says("/wordle")
    return ann


async def test_a_button_cannot_reach_the_game_of_another_topic(topics):
    one, two = topics
    await one.says("/wordle")
    await two.says("/help")
    assert await two.presses(Button("", f"board:{one.record.id}")) is None
    assert "over" in two.toast


async def test_a_message_does_not_replace_one_for_another_topic(telegram, topics):
    await queue(telegram, *(message(place, "Scores", slot="scores") for place in topics))
    assert [each.topic for each in topics[0].chat.bot_log] == [place.topic for place in topics]


async def test_a_button_does_not_bring_a_finished_game_back(ann):
    hint = Button("", f"hint:{ann.record.id}")
    await ann.says("/stop")
    assert await ann.presses(hint) is None
    assert "over" in ann.toast


async def test_a_thread_of_replies_is_no_topic(ann):
    assert len(rows(await ann.says(wrong_words(ann, 1)[0], reply_to=ann.last))) == 1


async def test_a_caption_is_no_move(ann):
    [word] = wrong_words(ann, 1)
    assert await ann.says(word, reply_to=ann.last, document=("notes.txt", b"notes")) is None


async def test_a_word_sent_through_an_inline_bot_is_no_move(telegram, ann):
    ann.types(wrong_words(ann, 1)[0])
    telegram.server.updates.last["message"]["via_bot"] = {"id": 5, "is_bot": True}
    await telegram.deliver()
    assert ann.state.guesses == ()


async def test_someone_who_speaks_as_a_channel_is_no_admin(telegram, ann):
    eve = telegram.private_chat("Eve").at(ann.chat)
    channel = telegram.server.channel("Eve’s news", eve.person)
    assert "Only the player" in (await eve.says("/stop", as_channel=channel)).text


async def test_nobody_is_an_admin_while_telegram_will_not_say_who_the_admins_are(telegram, ann):
    for method in ("getChatMember", "getChatAdministrators"):
        telegram.server.faults.once(Fault.SERVER_ERROR, method, times=2)
    eve = telegram.private_chat("Eve").at(ann.chat)
    assert "who the admins are" in (await eve.says("/stop")).text
    assert ann.record.live


async def test_a_channels_readers_are_shown_no_refusal(telegram):
    @INSTALLED.command("refuse", kinds=("channel",))
    async def refuse(scene, text):
        asked.append(text)
        raise Refusal("Not today")

    owner, asked = telegram.private_chat("Ann"), []
    poster = owner.at(telegram.server.channel("News", owner.person))
    assert await poster.says("/refuse this") is None
    assert asked == ["this"]


async def test_a_failing_timer_draws_no_apology_to_a_chat_that_asked_for_nothing(telegram, ann):
    @INSTALLED.note(RING)
    async def ring(scene, data):
        raise RuntimeError

    @command(telegram, "later")
    async def later(scene, text):
        scene.schedule("later", scene.now + 1, RING)

    await ann.says("/later")
    await telegram.wait(2)
    assert len(texts(ann)) == 1
    assert "set aside" in telegram.errors.pop()


async def test_a_long_name_is_cut(ann):
    long_named = ann.stage.private_chat("W" * 64).at(ann.chat)
    end = await long_named.says(ann.state.secret)
    assert rows(end)[0].count("W") < 31
    assert f"Solved by {'W' * 31}…" in end.text


async def test_what_a_handler_says_is_only_text(telegram, ann):
    @command(telegram, "echo")
    async def echo(scene, text):
        scene.say(text)

    @INSTALLED.command("edit", button=Edit)
    async def echo_in_place(scene, text):
        scene.menu(text)

    assert (await ann.says(f"/echo {TYPED}")).text == TYPED
    assert (await ann.presses(Button("", f"edit:{TYPED}!"))).text == f"{TYPED}!"


async def test_a_board_and_its_recap_are_only_text(telegram, ann):
    @command(telegram, "echo")
    async def echo(scene, text):
        table = table_of(scene, ann.record)
        table.board("Replaced", recap=text)
        table.board(text)

    # Stored text no longer knows whether it was escaped, so nothing later can make up for it.
    telegram.server.faults.once(Fault.FLOOD, "sendMessage")
    ann.types(f"/echo {TYPED}")
    await telegram.settle()
    await telegram.restart()
    assert ann.last.text == f"{TYPED}\n\n{TYPED}"


async def test_a_board_from_before_a_restart_keeps_its_formatting_under_a_notice(telegram, ann):
    telegram.server.faults.once(Fault.FLOOD, "sendMessage", times=2)
    ann.types(wrong_words(ann, 1)[0])
    await telegram.settle()
    await telegram.restart()

    board = await ann.says("/g zzzzz")
    assert board.text.startswith("Ann: ZZZZZ isn’t")
    assert board.bold == ["Wordle"], board.text
