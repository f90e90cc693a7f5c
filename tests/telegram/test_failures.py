import asyncio

import pytest

from bot.chat.routes import INSTALLED
from bot.core.journal import Effects
from bot.errors import UsageError
from bot.playground.api.faults import Fault
from bot.playground.api.wire import Refusal, bad_request, conflict
from bot.telegram import limits
from bot.telegram.updates import migration
from tests.games.guesses import rows, wrong_words


@pytest.mark.parametrize("fault", [Fault.SERVER_ERROR, Fault.DROP, Fault.FLOOD])
async def test_a_passing_fault_loses_no_reply(telegram, fault):
    ann = telegram.private_chat("Ann")
    telegram.server.faults.once(fault, "sendMessage", times=3)
    await ann.says("/wordle")
    assert len(ann.chat.bot_log) == 1


async def test_a_time_out_may_repeat_a_reply_but_not_the_move(telegram, monkeypatch):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    monkeypatch.setattr("bot.telegram.transport.TIMEOUT", 0.5)
    telegram.server.faults.once(Fault.TIMEOUT, "sendMessage")
    await ann.says(wrong_words(ann, 1)[0])

    assert [len(rows(board)) for board in ann.chat.bot_log] == [0, 1, 1]


@pytest.mark.parametrize(("shut", "reopen"), [("mute_bot", "unmute_bot"), ("kick_bot", "add_bot")])
async def test_a_game_outlasts_a_time_when_the_bot_may_not_speak(telegram, shut, reopen):
    ann, _ = telegram.group("Ann", "Bob")
    admin = telegram.server.admin(ann.chat)
    await ann.says("/wordle")
    ann.types(wrong_words(ann, 1)[0])
    getattr(admin, shut)()
    await telegram.deliver()
    assert len(telegram.server.refused) == 1
    telegram.server.refused.clear()

    getattr(admin, reopen)()
    assert len(rows(await ann.says("/board"))) == 1


async def test_a_game_outlasts_a_block(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    ann.types(wrong_words(ann, 1)[0])
    ann.person.block()
    await telegram.deliver()
    assert telegram.server.refused.pop().status == 403

    assert len(rows(await ann.says("/board"))) == 1


@pytest.mark.parametrize(("act", "live"), [("close_topic", 1), ("delete_topic", 0)])
async def test_a_closed_topic_keeps_its_game_and_a_deleted_one_ends_it(telegram, act, live):
    ann, _ = telegram.group("Ann", "Bob", forum=True)
    admin = telegram.server.admin(ann.chat)
    inside = ann.at(ann.chat, admin.open_topic("Games"))
    await inside.says("/wordle")
    inside.types(wrong_words(inside, 1)[0])
    getattr(admin, act)(inside.topic)

    assert (await ann.says("/help")).topic is None
    assert telegram.server.refused.pop().status == 400
    assert telegram.app.db.all("SELECT live FROM games") == [(live,)]


@pytest.mark.parametrize("notices", [("old", "new"), ("new", "old"), ("old",), ("new",), ()])
async def test_a_supergroup_takes_over_its_groups_game_and_settings(telegram, notices):
    ann, bob = telegram.group("Ann", "Bob", kind="group")
    await ann.says("/settings")
    await ann.presses("Colour-blind")
    await ann.says("/wordle")
    secret, [miss] = ann.state.secret, wrong_words(ann, 1)

    ann.types(miss)
    supergroup = telegram.server.admin(ann.chat).migrate(notices)
    if not notices:
        await telegram.deliver()
    bob.at(supergroup).types(secret)
    await telegram.deliver()

    [end] = [message for message in supergroup.bot_log if "Solved by Bob" in message.text]
    assert [row.split()[1] for row in rows(end)] == [miss.upper(), secret.upper()]
    assert rows(end)[1].startswith("🟧" * 5)
    assert "upgraded" in telegram.server.refused.pop().description


async def test_news_of_a_migration_that_overtakes_a_move_keeps_the_order(telegram):
    ann, bob = telegram.group("Ann", "Bob", kind="group")
    await ann.says("/wordle")
    secret, [miss] = ann.state.secret, wrong_words(ann, 1)

    ann.types(miss)
    supergroup = telegram.server.admin(ann.chat).migrate()
    bob.at(supergroup).types(secret)
    await telegram.app.journal.commit(Effects(events=[migration(ann.chat.id, supergroup.id)]))
    await telegram.deliver()

    end = supergroup.bot_log[-1]
    assert [row.split()[1] for row in rows(end)] == [miss.upper(), secret.upper()]


async def test_a_board_left_in_the_old_group_does_not_replace_the_result(telegram):
    ann, bob = telegram.group("Ann", "Bob", kind="group")
    await ann.says("/wordle")
    secret, [miss] = ann.state.secret, wrong_words(ann, 1)
    telegram.server.faults.once(Fault.SERVER_ERROR, "sendMessage")
    ann.types(miss)
    await telegram.settle()

    supergroup = telegram.server.admin(ann.chat).migrate()
    telegram.server.faults.once(Fault.FLOOD, "sendMessage", chat_id=supergroup.id)
    bob.at(supergroup).types(secret)
    await telegram.deliver()

    assert "Solved by Bob" in supergroup.bot_log[-1].text
    telegram.server.refused.clear()


async def test_a_deleted_panel_is_sent_anew(telegram):
    ann, _ = telegram.group("Ann", "Bob")
    panel = await ann.says("/wordle race")
    ann.person.delete(panel)
    await ann.privately.follows(panel.button("Join").url)

    assert (ann.last.is_edit, "Ann" in ann.last.text) == (False, True)
    assert "not found" in telegram.server.refused.pop().description


async def test_refused_markup_goes_out_as_plain_text(telegram):
    telegram.server.faults.once(bad_request("can't parse entities: oops"), "sendMessage")
    board = await telegram.private_chat("Ann").says("/wordle")

    assert (board.bold, "first guess" in board.text) == ([], True)
    assert "markup" in telegram.errors.pop()


async def test_a_repeated_update_is_one_move(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    await ann.says(wrong_words(ann, 1)[0])
    await telegram.restart()
    telegram.server.updates.repeat()
    await telegram.deliver()
    assert len(ann.chat.bot_log) == 2


async def test_update_ids_may_start_again_even_at_one_already_used(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    first = telegram.server.updates.last["update_id"]
    for count, (word, start) in enumerate(zip(wrong_words(ann, 2), (first, 7), strict=True), 1):
        telegram.server.updates.restart_ids(start)
        assert len(rows(await ann.says(word))) == count


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"message": "text"},
        {"message": {"text": "/wordle"}},
        {"message": {"chat": {"id": 2**70, "type": "private"}, "from": {"id": 1}, "text": "a"}},
        {"callback_query": {"id": 5, "message": {"chat": []}}},
        {"my_chat_member": {"chat": {"id": 1, "type": "hologram"}}},
    ],
)
async def test_a_malformed_update_does_not_hold_up_the_next(telegram, fields):
    telegram.server.updates.push_raw(fields)
    assert "first guess" in (await telegram.private_chat("Ann \ud83d").says("/wordle")).text


async def test_a_failing_handler_is_set_aside_and_changes_nothing(telegram):
    async def broken(scene, text):
        scene.change_chat(language="de")
        raise RuntimeError

    INSTALLED.command("broken")(broken)
    ann = telegram.private_chat("Ann")

    assert "didn’t count" in (await ann.says("/broken")).text
    assert "first guess" in (await ann.says("/wordle")).text
    assert "set aside" in telegram.errors.pop()


async def test_a_slow_handler_holds_up_its_own_chat_only(telegram):
    release, answered = asyncio.Event(), asyncio.Event()

    async def slow(scene, text):
        await release.wait()
        scene.say("done")

    INSTALLED.command("slow")(slow)
    telegram.server.on_bot_message(lambda message: answered.set())
    ann, bob = telegram.private_chat("Ann"), telegram.private_chat("Bob")
    for player, text in (ann, "/slow"), (ann, "/wordle"), (bob, "/wordle"):
        player.types(text)

    await answered.wait()
    assert (len(ann.chat.bot_log), len(bob.chat.bot_log)) == (0, 1)
    release.set()
    await telegram.deliver()
    assert ann.chat.bot_log[0].text == "done"


async def test_polling_outlasts_a_rival(telegram):
    ann = telegram.private_chat("Ann")
    telegram.server.faults.once(conflict("terminated by other getUpdates request"), "getUpdates")
    await ann.says("/wordle")

    assert "first guess" in (await ann.says("/board")).text
    assert "Another program" in telegram.errors.pop()


async def test_a_revoked_token_stops_the_bot_and_keeps_the_reply(telegram):
    ann = telegram.private_chat("Ann")
    telegram.server.faults.once(Refusal(401, "Unauthorized"), "sendMessage")
    ann.types("/wordle")
    assert isinstance(await telegram.app.failure(), UsageError)

    await telegram.restart()
    assert "first guess" in ann.last.text


def test_an_oversized_message_is_cut_to_whole_characters():
    cut = limits.fit("<b>" + "😀&amp;" * 2000 + "</b>", limits.TEXT)
    assert limits.visible(cut) == "😀&" * 1365 + "…"


@pytest.mark.parametrize("status", [401, 403, 404])
async def test_a_proxys_error_page_is_no_word_from_telegram(telegram, status):
    ann = telegram.private_chat("Ann")
    telegram.server.faults.page_status = status
    for method in ("getUpdates", "sendMessage"):
        telegram.server.faults.once(Fault.ERROR_PAGE, method)

    assert "first guess" in (await ann.says("/wordle")).text
    assert "first guess" in (await ann.says("/board")).text
    assert telegram.server.faults.injected[Fault.ERROR_PAGE] == 2


async def test_an_error_page_at_start_up_names_the_setting(telegram):
    await telegram.stop()
    telegram.server.faults.once(Fault.ERROR_PAGE, "getMe")
    with pytest.raises(UsageError, match=r"HTTP 404.*WORDNIGHT_API_URL"):
        await telegram.start()
