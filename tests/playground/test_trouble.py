"""Flood control, and faults on request."""

import aiohttp
import pytest

from bot.playground.api.faults import Fault, Faults
from bot.playground.api.wire import bad_request


async def test_a_group_takes_twenty_in_any_minute_edits_included(server, call, ann):
    server.flood.per_chat = True
    group, clock = server.group("Friends", ann), server.world.clock
    start = clock.now()
    await call("sendMessage", chat_id=group.id, text="a")
    clock.move_to(start + 45)
    for number in range(19):
        await call("editMessageText", chat_id=group.id, message_id=1, text=number)
    assert (
        await call("sendMessage", chat_id=group.id, text="a") == "Too Many Requests: retry after 15"
    )
    clock.move_to(start + 60)
    await call("sendMessage", chat_id=group.id, text="a")
    assert (
        await call("sendMessage", chat_id=group.id, text="a") == "Too Many Requests: retry after 45"
    )
    assert len(group.bot_log) == 21


async def test_a_private_chat_takes_a_burst_and_then_one_a_second(server, call, ann):
    server.flood.per_chat = True
    ann.say("/start")
    for burst, taken in [(12, 10), (2, 11), (2, 12)]:
        for _ in range(burst):
            await call("sendMessage", chat_id=ann.id, text="a")
        assert len(ann.chat.bot_log) == taken
        server.world.clock.move_to(server.world.clock.now() + 1)


async def test_the_overall_limit_spans_chats(server, call, ann):
    server.flood.overall = True
    groups = [server.group("Friends", ann) for _ in range(31)]
    for group in groups:
        await call("sendMessage", chat_id=group.id, text="a")
    assert [(r.status, r.params["chat_id"]) for r in server.refused] == [(429, groups[-1].id)]


@pytest.mark.parametrize(
    ("fault", "outcome", "taken"),
    [
        (Fault.FLOOD, 429, 0),
        (Fault.SERVER_ERROR, 502, 0),
        (bad_request("CHAT_WRITE_FORBIDDEN"), 400, 0),
        (Fault.DROP, "cut", 0),
        (Fault.LOST_ANSWER, "cut", 1),
        (Fault.TIMEOUT, "cut", 1),
    ],
)
async def test_a_scripted_fault_strikes_once(server, http, call, ann, fault, outcome, taken):
    async def send():
        url = f"{server.url}/bot{server.token}/sendMessage"
        try:
            async with http.post(url, data={"chat_id": ann.id, "text": "a"}) as response:
                return response.status
        except aiohttp.ClientError:
            return "cut"

    ann.say("/start")
    server.faults.silence = 0.01
    server.faults.once(fault)
    assert (await call("getMe"))["is_bot"]
    assert (await send(), len(ann.chat.bot_log)) == (outcome, taken)
    assert await send() == 200
    assert server.refused == []


def test_random_faults_keep_their_rates_and_their_seed():
    def draws():
        faults = Faults()
        faults.at_random({Fault.FLOOD: 0.1, Fault.DROP: 0.3}, seed=7, methods=["sendMessage"])
        assert not any(faults.draw("getMe", None) for _ in range(50))
        return [faults.draw("sendMessage", "1") for _ in range(2000)]

    first = draws()
    assert first == draws()
    assert (first.count(Fault.FLOOD), first.count(Fault.DROP)) == pytest.approx((200, 600), rel=0.2)
