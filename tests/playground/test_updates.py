"""Which updates reach the bot, by polling and by webhook."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer


def texts(updates):
    return [update["message"]["text"] for update in updates]


async def until(condition):
    async with asyncio.timeout(5):
        while not condition():  # noqa: ASYNC110 (the server has no event for these)
            await asyncio.sleep(0.002)


async def test_an_update_is_served_until_an_offset_passes_it(server, call, ann):
    for word in "abc":
        ann.say(word)
    first, second = await call("getUpdates", limit=2)
    assert texts(await call("getUpdates", offset=first["update_id"])) == ["a", "b", "c"]
    assert texts(await call("getUpdates", offset=second["update_id"] + 1)) == ["c"]
    assert await call("getUpdates", offset=second["update_id"] + 2) == []
    await asyncio.wait_for(server.updates.confirmed(), 5)


async def test_a_negative_offset_discards_the_older_ones(call, ann):
    for word in "abc":
        ann.say(word)
    assert texts(await call("getUpdates", offset=-1)) == ["c"]


async def test_a_repeat_and_a_lower_id_get_past_the_old_offset(server, call, ann):
    ann.say("a")
    [update] = await call("getUpdates")
    offset = update["update_id"] + 1
    await call("getUpdates", offset=offset)
    server.updates.repeat()
    assert await call("getUpdates", offset=offset) == [update]
    await call("getUpdates", offset=offset)
    server.updates.restart_ids(5)
    ann.say("b")
    for _ in range(2):
        assert [u["update_id"] for u in await call("getUpdates", offset=offset)] == [5]


async def test_a_second_poll_ends_the_first_and_waits_for_news(server, call, ann):
    polls = [asyncio.create_task(call("getUpdates", timeout=30)) for _ in range(2)]
    [ended], [waiting] = await asyncio.wait(polls, return_when=asyncio.FIRST_COMPLETED)
    assert ended.result().startswith("Conflict: terminated by other getUpdates request")
    ann.say("a")
    assert texts(await waiting) == ["a"]


async def test_allowed_updates_is_remembered(call, ann):
    await call("getUpdates", allowed_updates=["message"])
    await call("getUpdates")
    ann.edit(ann.say("a"), "b")
    assert texts(await call("getUpdates")) == ["a"]


async def test_privacy_mode_keeps_plain_words_from_the_bot(server, call, ann):
    server.world.privacy_mode = True
    group = server.group("Friends", ann)
    ann.say("/before", group)
    await call("sendMessage", chat_id=group.id, text="board")
    for text in ["plain", "/bare", "/g@wordnight_bot", "/g@other_bot", "see /inside"]:
        ann.say(text, group)
    ann.say("reply", reply_to=group.bot_log[0])
    assert texts(await call("getUpdates")) == ["/bare", "/g@wordnight_bot", "reply"]
    server.admin(group).promote_bot()
    ann.say("heard", group)
    assert texts(await call("getUpdates", offset=-1)) == ["heard"]


async def test_senders_who_are_not_plain_people(server, call, ann):
    group, channel = server.group("Friends", ann), server.channel("News", ann)
    ann.say("a", reply_to=ann.say("a", group), anonymous=True)
    ann.say("a", group, as_channel=channel)
    ann.relay(ann.say("a", channel), group)
    first, anonymous, as_channel, post, relayed = await call("getUpdates")
    assert [
        (update["message"]["from"]["id"], update["message"]["sender_chat"]["id"])
        for update in (anonymous, as_channel, relayed)
    ] == [(1087968824, group.id), (136817688, channel.id), (777000, channel.id)]
    assert "from" not in post["channel_post"]
    assert anonymous["message"]["message_thread_id"] == first["message"]["message_id"]
    assert "is_topic_message" not in anonymous["message"]


async def test_a_deep_link_arrives_as_start(server, call, ann):
    ann.follow("https://t.me/wordnight_bot?start=d-1")
    ann.follow("https://t.me/wordnight_bot?startgroup=x", server.group("Friends", ann))
    assert texts(await call("getUpdates")) == ["/start d-1", "/start@wordnight_bot x"]
    with pytest.raises(ValueError, match="does not open"):
        ann.follow("https://t.me/wordnight_bot?start=" + "a" * 65)


async def test_a_webhook_is_retried_in_order_on_the_clock(server, call, ann):
    clock, statuses, seen = server.world.clock, [500, 500, 200, 200], []

    async def receive(request):
        text = (await request.json())["message"]["text"]
        seen.append((text, request.headers["X-Telegram-Bot-Api-Secret-Token"]))
        return web.Response(status=statuses.pop(0))

    async with RawTestServer(receive) as hook:
        ann.say("a")
        await call("setWebhook", url=str(hook.make_url("/hook")), secret_token="s")
        ann.say("b")
        await until(clock.next_alarm)
        info = await call("getWebhookInfo")
        assert (info["pending_update_count"], clock.next_alarm() - clock.now()) == (2, 2)
        assert "500" in info["last_error_message"]
        assert "webhook is active" in await call("getUpdates")
        clock.move_to(clock.next_alarm())
        await asyncio.wait_for(server.updates.confirmed(), 5)
    assert seen == [("a", "s")] * 3 + [("b", "s")]
    await call("deleteWebhook")
    ann.say("c")
    assert texts(await call("getUpdates")) == ["c"]


@pytest.mark.parametrize("url", ["https://bot.invalid/", "http://127.0.0.1@bot.invalid/", "hook"])
async def test_a_webhook_off_loopback_is_refused(call, url):
    assert "only to a loopback address" in await call("setWebhook", url=url)
    assert (await call("getWebhookInfo"))["url"] == ""
