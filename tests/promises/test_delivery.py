"""A message still arrives when Telegram refuses a part of it, or the worker fails."""

import asyncio
import math
import os

import pytest

from benchmarks.process import until
from bot.chat.routes import INSTALLED
from bot.events import UNREACHABLE
from bot.messages import Attachment, Button
from bot.playground.api.faults import Fault
from bot.playground.api.wire import bad_request
from tests.promises.staging import message, queue, texts

FILE = Attachment("json_file", {"word": "crane"}, "word.json")


@pytest.fixture
async def winner(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    await ann.says(ann.state.secret)
    return ann


async def card(player):
    await player.says("/stats")
    return await player.presses("As a card")


async def test_a_picture_is_uploaded_once_and_drawn_again_when_its_id_is_stale(telegram, winner):
    first = await card(winner)
    assert (await card(winner)).file.id == first.file.id

    del telegram.server.world.files[first.file.id]
    redrawn = await card(winner)
    assert "file identifier" in telegram.server.refused.pop().description
    assert redrawn.photo == first.photo
    assert (await card(winner)).file.id == redrawn.file.id


async def test_where_pictures_are_not_allowed_the_text_goes_alone(telegram, winner):
    telegram.server.faults.once(bad_request("not enough rights to send photos"), "sendPhoto")

    reply = await card(winner)
    assert (telegram.server.calls["sendPhoto"], reply.photo, "Ann" in reply.text) == (1, None, True)


async def test_a_picture_that_cannot_be_drawn_leaves_its_text(telegram):
    [ann] = telegram.group("Ann")
    await queue(telegram, message(ann, "You won", attachment=Attachment("no_such_painter", {})))
    assert texts(ann) == ["You won"]
    assert "painter" in telegram.errors.pop()


@pytest.mark.parametrize(("attachment", "limit"), [(None, 4096), (FILE, 1024)])
async def test_an_oversized_text_or_caption_arrives_cut(telegram, attachment, limit):
    [ann] = telegram.group("Ann")
    await queue(telegram, message(ann, "a" * (limit + 1), attachment=attachment))
    assert texts(ann) == ["a" * (limit - 1) + "…"]


async def test_a_message_with_too_much_formatting_arrives_plain(telegram):
    [ann] = telegram.group("Ann")
    await queue(telegram, message(ann, "<b>a</b>," * 101))
    assert texts(ann) == ["a," * 101]


async def test_a_long_text_to_copy_is_cut_to_fit_its_button(telegram):
    [ann] = telegram.group("Ann")
    await queue(telegram, message(ann, "Share", buttons=((Button("Copy", copy="a" * 300),),)))
    assert ann.last.button("Copy").copy_text == "a" * 255 + "…"


async def test_a_deleted_command_is_still_answered(telegram):
    [ann] = telegram.group("Ann")
    ann.person.delete(ann.types("/help"))
    await telegram.deliver()
    assert "Tap a game" in ann.last.text


async def test_an_amendment_to_a_message_that_is_gone_is_not_posted(telegram):
    [ann] = telegram.group("Ann")
    await queue(telegram, message(ann, "Nobody yet", slot="scores", mode="post"))
    ann.person.delete(ann.last)
    await queue(telegram, message(ann, "Ann leads", slot="scores", mode="amend"))

    assert texts(ann) == ["Nobody yet"]
    assert "not found" in telegram.server.refused.pop().description


async def test_lacking_the_right_to_delete_is_not_taken_for_being_muted(telegram):
    @INSTALLED.note(UNREACHABLE)
    async def complain(scene, data):
        scene.say("I am muted")

    [ann] = telegram.group("Ann")
    await queue(telegram, message(ann, "Old news", slot="news", mode="post"))
    telegram.server.faults.once(bad_request("not enough rights"), "deleteMessage")
    await queue(telegram, message(ann, "", slot="news", mode="delete"))

    assert (telegram.server.calls["deleteMessage"], texts(ann)) == (1, ["Old news"])


async def test_retries_double_up_to_half_a_minute_and_start_over_after_a_success(telegram):
    ann, start = telegram.private_chat("Ann"), telegram.clock.now()
    faults = telegram.server.faults
    faults.once(Fault.SERVER_ERROR, "sendMessage", times=8)
    telegram.server.on_bot_message(lambda _: faults.once(Fault.SERVER_ERROR, "sendMessage"))
    ann.types("/help")
    await ann.says("/help")

    first, second = (each.time for each in ann.chat.bot_log)
    assert (first - start, second - first) == (0.5 + 1 + 2 + 4 + 8 + 16 + 30 + 30, 0.5)


async def test_a_slow_job_does_not_hold_up_a_quick_one(telegram, tmp_path):
    worker, pipe = telegram.app.world.worker, tmp_path / "pipe"
    os.mkfifo(pipe)
    # Opening a pipe lasts until its other end is opened.
    slow = asyncio.create_task(worker.run_slow(os.open, pipe, os.O_RDONLY))
    quick = asyncio.create_task(worker.run(math.factorial, 4))
    try:
        await until(quick.done)
        assert (quick.result(), slow.done()) == (24, False)
    finally:
        other_end = os.open(pipe, os.O_RDWR)
        await slow
        os.close(other_end)
