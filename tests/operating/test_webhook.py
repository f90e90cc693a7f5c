import asyncio
import io
import json

import pytest

from benchmarks.process import until
from bot.errors import UsageError
from bot.telegram.webhook import MAX_BODY, SECRET_HEADER
from tests.games.guesses import wrong_words
from tests.operating.operator import health, locked, query

SECRET = "only-telegram-knows"


@pytest.fixture
def by_webhook(address):
    return {"webhook_url": f"http://{address}/hook", "webhook_secret": SECRET, "listen": address}


@pytest.fixture
async def post(telegram, by_webhook, http, quick):
    """Puts the bot on its webhook, and gives a way to call that as Telegram does."""
    await telegram.stop()
    await telegram.start(**by_webhook)

    async def post(body, secret=SECRET, path="/hook"):
        headers = {} if secret is None else {SECRET_HEADER: secret}
        async with http.post(path, data=body, headers=headers) as response:
            return response.status

    return post


def undelivered(telegram, player, text):
    """The update for a message, kept from the server's own delivery."""
    updates = telegram.server.updates
    deliver, updates.on_push = updates.on_push, None
    player.types(text)
    updates.on_push = deliver
    updates.discard()
    return json.dumps(updates.last).encode()


async def test_a_game_is_played_without_polling(telegram, post):
    polls = telegram.server.calls["getUpdates"]
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle")
    assert "🟩🟩🟩🟩🟩" in (await ann.says(ann.state.secret)).text
    assert telegram.server.calls["getUpdates"] == polls


async def test_only_the_secret_at_the_right_path_is_let_in(telegram, post):
    ann = telegram.private_chat("Ann")
    update = undelivered(telegram, ann, "/help")
    for secret in (None, "", SECRET[:-1], SECRET + "x", SECRET.upper(), "ключ"):
        assert await post(update, secret) == 403
    assert await post(update, path="/other") == 404
    await telegram.deliver()
    assert not ann.chat.bot_log

    assert await post(update) == 200
    await telegram.deliver()
    assert len(ann.chat.bot_log) == 1


async def test_without_a_chosen_secret_one_is_still_required(telegram, by_webhook, post):
    await telegram.stop()
    await telegram.start(**{**by_webhook, "webhook_secret": ""})
    assert [await post(b'{"update_id": 1}', secret) for secret in (None, "")] == [403, 403]
    assert await telegram.private_chat("Ann").says("/help")


async def test_neither_an_update_nor_its_repeat_gets_200_before_it_is_on_disk(telegram, post):
    ann = telegram.private_chat("Ann")
    update = undelivered(telegram, ann, "/help")
    with locked(telegram):
        assert await asyncio.gather(*(post(update) for _ in range(3))) == [503] * 3
    assert "Cannot write" in telegram.errors.pop()
    assert await asyncio.gather(*(post(update) for _ in range(3))) == [200] * 3
    assert query(telegram.database, "SELECT count(*) FROM seen_updates") == [(1,)]
    await telegram.deliver()
    assert sum("/wordle" in each.text for each in ann.chat.bot_log) == 1
    telegram.server.refused.clear()  # The owner, who is told of the trouble, has no chat here.


async def test_a_repeat_is_harmless_after_a_restart(telegram, by_webhook, post):
    ann = telegram.private_chat("Ann")
    await ann.says("/help")
    await telegram.stop()
    await telegram.start(**by_webhook)
    assert await post(json.dumps(telegram.server.updates.last)) == 200
    await telegram.deliver()
    assert len(ann.chat.bot_log) == 1


async def test_a_malformed_body_is_refused(telegram, post):
    broken = (b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000, b"9" * 5000)
    unnumbered = (b"[]", b"{}", b"null", b'{"update_id": "1"}', b'{"update_id": 1e99}')
    assert {await post(body) for body in (*broken, *unnumbered)} == {400}
    assert telegram.app.intake.received == 0


async def test_an_update_that_cannot_be_read_is_taken_so_that_it_blocks_no_other(post, caplog):
    assert await post(b'{"update_id": 7, "message": {"chat": 1}}') == 200
    assert "Update 7 is malformed" in caplog.text


@pytest.mark.parametrize(("size", "status"), [(MAX_BODY, 200), (MAX_BODY + 1, 413)])
async def test_the_limit_is_one_megabyte_whether_declared_or_not(post, size, status):
    body = b'{"update_id": 1}'.ljust(size)

    async def chunked():
        yield body

    assert [await post(io.BytesIO(body)), await post(chunked())] == [status] * 2


async def test_an_oversized_body_is_refused_before_it_is_sent(post, address):
    reader, writer = await asyncio.open_connection(*address.split(":"))
    head = f"POST /hook HTTP/1.1\r\nHost: bot\r\n{SECRET_HEADER}: {SECRET}\r\n"
    writer.write(f"{head}Content-Length: {MAX_BODY + 1}\r\n\r\n".encode())
    assert b" 413 " in await reader.readline()
    writer.close()


async def test_switching_modes_loses_and_repeats_nothing(telegram, by_webhook, quick):
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle tries=30")
    words = wrong_words(ann, 8)
    for settings, live, waiting in zip([by_webhook, {}] * 2, words[::2], words[1::2], strict=True):
        received = telegram.app.intake.received
        ann.types(live)
        await until(lambda: telegram.app.intake.received > received, step=0)  # noqa: B023
        await telegram.stop()
        ann.types(waiting)
        await telegram.start(**settings)
    await telegram.deliver()
    assert [guess.text for guess in ann.state.guesses] == words
    assert len(ann.chat.bot_log) == 1 + len(words)


async def test_a_webhook_that_was_removed_is_set_again(telegram, post, caplog):
    await telegram.app.api.call("deleteWebhook")
    assert await telegram.private_chat("Ann").says("/help")
    assert "removed the webhook" in caplog.text


async def test_health_fails_while_deliveries_do_and_not_for_silence(
    telegram, by_webhook, post, http
):
    await telegram.wait(1000)
    assert await health(http) == (200, "ok\n")

    url = by_webhook["webhook_url"]
    await telegram.app.api.call("setWebhook", url=url, secret_token="another")
    ann = telegram.private_chat("Ann")
    ann.types("/help")
    await until(lambda: telegram.app.timekeeper.holding)
    telegram.clock.move_to(telegram.clock.now() + 121)
    assert await health(http) == (503, "receiving: no contact with Telegram for 121 s\n")

    await telegram.app.api.call("setWebhook", url=url, secret_token=SECRET)
    await telegram.deliver()
    assert await health(http) == (200, "ok\n")
    assert len(ann.chat.bot_log) == 1


async def test_a_port_in_use_is_named_and_the_webhook_is_not_set(telegram, by_webhook):
    await telegram.stop()
    with pytest.raises(UsageError, match=r"Cannot listen .* in use"):
        await telegram.start(**{**by_webhook, "listen": str(telegram.server.port)})
    assert not telegram.server.calls["setWebhook"]
