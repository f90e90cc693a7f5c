"""What Telegram's own server does, beyond what its specification says."""

import pytest

from bot.messages import Attachment, Button, Rank
from bot.playground.api.faults import INTERNAL_ERROR
from bot.playground.api.wire import bad_request
from bot.store import subscriptions
from bot.telegram import limits
from tests.games.chain_play import begin
from tests.games.guesses import rows, wrong_words
from tests.promises.staging import jump, lose_contact, message, queue, texts

TURN = 40


@pytest.mark.parametrize("code", ["MESSAGE_ID_INVALID", "A_CODE_OF_NEXT_YEAR"])
async def test_a_panel_that_cannot_be_edited_is_sent_anew(telegram, code):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/chain classic")
    telegram.server.faults.once(bad_request(code), "editMessageText")
    lobby = await bob.says("/join")
    assert (lobby.is_edit, "Bob" in lobby.text) == (False, True)


async def test_a_snake_is_played_in_text_where_photos_are_forbidden(telegram):
    [ann] = telegram.group("Ann")
    ann.chat.forbidden = {"photos"}
    board = await ann.says("/snake")
    assert "\n".join(map(" ".join, ann.state.hunt.puzzle.rows)).upper() in board.text
    assert telegram.server.refused.pop().description.endswith("CHAT_SEND_PHOTOS_FORBIDDEN")


@pytest.mark.parametrize(
    ("code", "warning"),
    [
        ("CHAT_SEND_PLAIN_FORBIDDEN", "may not post"),
        ("CHAT_RESTRICTED", "may not post"),
        ("CHANNEL_PRIVATE", "paused"),
    ],
)
async def test_a_subscriber_hears_that_the_chat_is_shut(telegram, code, warning):
    [ann] = telegram.group("Ann")
    ann.person.open_chat()
    await ann.says("/subscribe wordle 23:00 UTC")
    ann.chat.raw_error = code
    await ann.says("/help")
    assert warning in ann.privately.last.text
    assert code in telegram.server.refused.pop().description


async def test_a_refused_prompt_comes_again_with_its_clock(telegram):
    first, second, third = await begin(telegram, "classic", "Ann", "Bob", "Cy")
    telegram.server.faults.once(bad_request("A_CODE_OF_NEXT_YEAR"), "sendMessage")
    assert await first.says("apple") is None
    await telegram.wait(TURN + 4)
    assert second.person.name in first.last.text
    assert "Out:" not in first.last.text

    first.chat.forbidden = {"plain"}
    await telegram.wait(2 * TURN)
    first.chat.forbidden, prompts = set(), len(first.chat.bot_log)
    await telegram.wait(2 * TURN)
    assert third.person.name in first.last.text
    assert len(first.chat.bot_log) == prompts + 1
    assert first.state.circle.out == (second.id,)
    await telegram.wait(TURN)
    assert "🏆" in first.last.text
    telegram.server.refused.clear()


async def test_a_message_that_always_draws_a_500_is_given_up_but_an_outage_loses_none(telegram):
    ann, faults = telegram.private_chat("Ann"), telegram.server.faults
    ann.person.open_chat()
    faults.fatal_text = "Fatal"
    await queue(telegram, message(ann, "Fatal"), message(ann, "Next"))
    await telegram.wait(20)
    assert (texts(ann), len(telegram.app.sender)) == (["Next"], 0)

    await queue(telegram, message(ann, "Fatal, and alone"))
    await telegram.wait(500)
    assert len(telegram.app.sender) == 0

    for method in "sendMessage", "getMe":
        faults.once(INTERNAL_ERROR, method, times=1000)
    await queue(telegram, message(ann, "One"), message(ann, "Two"))
    await telegram.wait(900)
    faults.clear()
    await telegram.deliver()
    assert texts(ann) == ["Next", "One", "Two"]


async def test_what_is_not_said_to_this_chats_game_is_no_move(telegram):
    [ann] = telegram.group("Ann")
    channel = telegram.server.channel("News", ann.person)
    inbox = ann.at(telegram.server.admin(channel).open_direct_messages())
    assert await inbox.says("/wordle") is None

    await ann.says("/wordle")
    [word] = wrong_words(ann, 1)
    assert await ann.says(word, reply_to=ann.person.say("Name a word", channel)) is None
    assert len(rows(await ann.says(word))) == 1


async def test_a_restricted_bot_that_is_added_again_resumes_the_daily(telegram):
    [ann] = telegram.group("Ann")
    ann.person.open_chat()
    admin, states = telegram.server.admin(ann.chat), []
    await ann.says("/subscribe wordle 23:00 UTC")
    for act in admin.restrict_bot, admin.remove_bot, admin.add_bot:
        act()
        await telegram.deliver()
        states += [each.state for each in subscriptions.of_chat(telegram.app.db, ann.chat.id)]
    assert states == ["active", "paused", "active"]


@pytest.mark.parametrize("notices", [("join", "old", "new"), ("new", "old", "join")])
async def test_becoming_a_supergroup_brings_no_welcome(telegram, notices):
    [ann] = telegram.group("Ann", kind="group")
    await ann.says("/wordle")
    supergroup = telegram.server.admin(ann.chat).migrate(notices)
    await telegram.wait(70)
    assert not supergroup.bot_log


async def test_a_group_is_welcomed_once_whether_or_not_it_shows_the_join(telegram):
    ann = telegram.server.person("Ann", "de")
    shows, hides = (telegram.server.group("Freunde", ann, with_bot=False) for _ in range(2))
    telegram.server.admin(shows).add_bot()
    telegram.server.admin(hides).promote_bot()
    await telegram.wait(70)
    assert ["Willkommen" in each.text for each in shows.bot_log + hides.bot_log] == [True, True]


async def test_a_batch_cut_short_is_not_the_end_of_the_backlog(telegram, monkeypatch):
    monkeypatch.setattr("bot.telegram.failures.backoff", lambda failures: 0.01)
    first, second, _ = await begin(telegram, "classic", "Ann", "Bob", "Cy")
    telegram.server.updates.cuts_repeats = True
    await telegram.wait(TURN - 2)
    await lose_contact(telegram)
    await jump(telegram, 3)
    second.types("good evening everybody")
    first.types("apple")
    # As a poll whose answer was lost, this makes the bot's next offset a repeat.
    await telegram.server.updates.poll(0, 100, 0)
    telegram.server.faults.clear()
    await telegram.deliver()
    assert (first.state.words, first.state.circle.out) == (["apple"], ())


async def test_a_name_is_short_and_no_link(telegram):
    [ann] = telegram.group("Ann")
    for name, shown in ("🦊" * 64, "🦊" * 15 + "…"), ("Bob t.me/spam", "Bob"):
        player = telegram.private_chat(name).at(ann.chat)
        await player.says("/wordle")
        end = await player.says(player.state.secret)
        assert shown in end.text
        assert "🦊" * 16 not in end.text
        assert "spam" not in end.text


@pytest.mark.parametrize("picture", [None, Attachment("json_file", {}, "places.json")])
async def test_a_long_result_keeps_every_place(telegram, picture):
    [ann] = telegram.group("Ann")
    places = [f"<b>{place}.</b> <i>{'🦊' * 16}</i>" for place in range(1, 151)]
    buttons = ((Button("Again", "again"),),)
    result = message(ann, "\n".join(places), rank=Rank.RESULT, buttons=buttons, attachment=picture)
    await queue(telegram, result)
    await telegram.deliver()
    assert "\n".join(texts(ann)) == limits.visible(result.html)
    assert [each for each in ann.chat.bot_log if each.buttons] == [ann.last]
    assert ann.last.bold[-1] == "150."


def test_an_oversized_board_keeps_its_start_and_its_end():
    cut = limits.fit("\n".join(f"<b>{row}</b> <i>a\nb</i>" for row in range(900)), limits.TEXT)
    assert limits.fits(cut, limits.TEXT)
    assert cut.startswith("<b>0</b>")
    assert cut.endswith("<b>899</b> <i>a\nb</i>")
    assert (cut.count("…"), cut.count("<i>")) == (1, cut.count("</i>"))


def test_a_moment_counts_as_its_own_text_and_as_one_entity():
    moment = '<tg-time unix="1800000000" format="wDt">Fri 08:00</tg-time>'
    assert limits.fits("x" * (limits.TEXT - 9) + moment, limits.TEXT)
    assert not limits.fits("x" * (limits.TEXT - 8) + moment, limits.TEXT)
    assert limits.fit("\n".join([moment] * 101), limits.TEXT).count("<tg-time") == 100
