"""The server judges every request, whatever the page sends."""

import asyncio
import json
import re

import pytest

from bot.chat.game import HasPuzzles
from bot.core.pacing import TELEGRAM
from bot.games import GAMES
from bot.webapp import requests
from bot.webapp.site import LARGEST_FRAME, MOST_WINDOWS, NOT_SIGNED, REPLACED
from tests.stage import OWNER_ID
from wordlists.words import words_of

# The worked example in the documentation of tma.js, "Init Data".
EXAMPLE_TOKEN = "5768337691:AAH5YkoiEuPk8-FZa32hStHTqXiLPtAEhx8"
EXAMPLE_DATE = 1662771648
EXAMPLE = (
    "query_id=AAHdF6IQAAAAAN0XohDhrOrc&user=%7B%22id%22%3A279058397%2C%22first_name%22%3A"
    "%22Vladislav%22%2C%22last_name%22%3A%22Kibenko%22%2C%22username%22%3A%22vdkfrost%22%2C"
    "%22language_code%22%3A%22ru%22%2C%22is_premium%22%3Atrue%7D&auth_date=1662771648"
    "&hash=c501b71e775f74ce10e377dea85a7ea24ecd640b223ea86dfe453e0eaed2e2b2"
)


def test_the_published_launch_data_passes_only_whole_fresh_and_for_its_own_bot():
    assert requests.signer(EXAMPLE, EXAMPLE_TOKEN, EXAMPLE_DATE).id == 279058397
    for data, token, age in (
        (EXAMPLE.replace("279058397", "279058398"), EXAMPLE_TOKEN, 0),
        (f"{EXAMPLE}&signature=x", EXAMPLE_TOKEN, 0),
        (EXAMPLE.partition("&hash")[0], EXAMPLE_TOKEN, 0),
        ("hash=é", EXAMPLE_TOKEN, 0),
        (EXAMPLE, "1:other", 0),
        (EXAMPLE, EXAMPLE_TOKEN, requests.LAUNCH_LIFETIME + 1),
    ):
        with pytest.raises(requests.NotFromTelegram):
            requests.signer(data, token, EXAMPLE_DATE + age)


def strings(data):
    if isinstance(data, dict):
        data = [*data, *data.values()]
    if isinstance(data, list):
        return {text for part in data for text in strings(part)}
    return {data.lower()} if isinstance(data, str) else set()


def words_in(texts):
    return set(re.findall(r"\w+", " ".join(texts).lower()))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
async def test_the_app_is_told_no_word_or_code_that_the_chat_has_not_seen(telegram, app, game):
    """What two deals have in common is wording and rules, and no secret."""
    deals = []
    for _ in range(2):
        ann, bob = telegram.group("Ann", "Bob")
        await ann.says(f"/{game.name}")
        phone = await app(bob)
        await phone.ask("open", game=ann.record.id)
        await phone.ask("press", f"hint:{ann.record.id}")
        await telegram.deliver()
        deals.append((strings(json.loads(ann.record.state)), words_in(strings(phone.heard))))
    (other_state, other_told), (state, told) = deals
    unseen = state - other_state - words_in(message.text for message in ann.chat.bot_log)
    secrets = {text for text in unseen if text.isdigit() or words_of("en").accepts(text)}
    assert bool(secrets) == isinstance(game, HasPuzzles)
    assert not secrets & told - other_told


async def test_a_snakes_path_is_told_only_as_far_as_it_is_found_or_hinted(telegram, app):
    ann, bob = telegram.group("Ann", "Bob")
    phone = await app(bob, await ann.says("/snake"))
    paths = ann.state.hunt.puzzle.paths

    def told():
        return [len(word["path"]) for word in phone.page["view"]["words"]]

    assert told() == [0] * len(paths)
    assert not phone.page["view"]["grid"]["paths"]
    first = next(iter(paths))
    await phone.ask("move", first)
    await phone.ask("press", f"hint:{ann.record.id}")
    assert told()[0] == len(first)
    assert 0 < sum(told()[1:]) <= 2


async def test_a_link_grants_nothing_to_a_stranger_or_to_someone_who_has_left(telegram, app):
    ann, bob = telegram.group("Ann", "Bob")
    board, game = await ann.says("/wordle"), ann.record.id
    member, stranger = await app(bob, board), await app(telegram.private_chat("Sam"), board)
    assert (member.page["screen"], stranger.page["screen"]) == ("wordle", "home")
    bob.person.leave(ann.chat)
    await telegram.wait(61)
    for phone in (member, stranger):
        assert (await phone.ask("move", "crane", game=game))["page"]["screen"] == "home"
        for data in (f"move:{game}:crane", f"hint:{game}", f"stop:{game}", f"board:{game}"):
            assert (await phone.ask("press", data))["page"]["screen"] == "home"
    assert not (ann.state.guesses or ann.state.hints)


async def test_someone_who_has_left_hears_no_more_of_the_game(telegram, app):
    ann, bob = telegram.group("Ann", "Bob")
    phone = await app(bob, await ann.says("/snake"))
    bob.person.leave(ann.chat)
    await telegram.wait(61)
    await ann.says(next(iter(ann.state.hunt.puzzle.paths)))
    while phone.page["screen"] != "home":
        await phone.hear()
    assert not phone.heard[-1]["said"]


async def test_a_group_keeps_its_bars_hours_and_settings(telegram, app):
    ann, bob, cy = telegram.group("Ann", "Bob", "Cy")
    board = await ann.says("/wordle")
    barred, late = await app(bob, board), await app(cy, board)
    await ann.says("/bar", reply_to=bob.types("see you all later"))
    assert (await barred.ask("move", "crane"))["refused"]
    assert (await late.ask("press", f"stop:{ann.record.id}"))["refused"]
    assert not ann.state.guesses
    await ann.says("/stop")
    await ann.says("/hours 18-23 UTC")
    assert "18:00" in (await late.ask("press", "new:wordle"))["toast"]
    chats_own = (await ann.says("/settings")).buttons[0].data
    assert (await (await app(ann, board)).ask("press", chats_own))["refused"]


async def test_the_banned_and_the_uninvited_see_nothing(telegram, app, monkeypatch):
    ann, owner = telegram.private_chat("Ann"), telegram.private_chat("Olga", user_id=OWNER_ID)
    phone = await app(ann, await ann.says("/wordle"))
    await owner.says(f"/ban {ann.id}")
    assert (await phone.ask("move", "crane"))["page"] is None
    assert not ann.state.guesses

    monkeypatch.setenv("WORDNIGHT_ACCESS", "invited")
    await telegram.restart()
    answer = await (await app(telegram.private_chat("Sam"))).ask("press", "new:wordle")
    assert (answer["page"], "private bot" in answer["toast"]) == (None, True)
    assert (await app(owner)).page["screen"] == "home"


async def test_a_request_counts_once_from_two_sockets_and_after_a_restart(telegram, app):
    ann = telegram.private_chat("Ann")
    board = await ann.says("/wordle")
    phones, hint = [await app(ann, board), await app(ann, board)], f"hint:{ann.record.id}"
    await asyncio.gather(*(phone.ask("press", hint, id="1") for phone in phones))
    await telegram.restart(downtime=60)
    phone = await app(ann, board)
    await phone.ask("press", hint, id="1")
    assert len(ann.state.hints) == 1
    await phone.ask("press", hint, id="2")
    assert len(ann.state.hints) == 2


async def test_a_socket_is_closed_for_a_bad_request_or_one_too_many(telegram, app):
    ann = telegram.private_chat("Ann")
    someone_else = telegram.server.launch_data(telegram.server.person("Bob"))
    for fields, code in (
        ({"launch": ""}, NOT_SIGNED),
        ({"launch": someone_else}, NOT_SIGNED),
        ({"game": 2**70}, 1008),
        ({"text": "\ud800"}, 1008),
        ({"text": "a" * LARGEST_FRAME}, 1009),
    ):
        with pytest.raises(ConnectionError, match=str(code)):
            await (await app(ann)).ask("open", **fields)
    oldest, *_others = [await app(ann) for _ in range(MOST_WINDOWS + 1)]
    with pytest.raises(ConnectionError, match=str(REPLACED)):
        await oldest.hear()


async def test_whoever_asks_too_fast_waits_alone(telegram, app):
    ann, bob = telegram.group("Ann", "Bob")
    board = await ann.says("/wordle")
    hasty, calm = await app(ann, board), await app(bob, board)
    for _ in range(TELEGRAM.app.burst - 1):
        await hasty.ask("open")
    waiting = asyncio.create_task(hasty.ask("open"))
    for _ in range(20):
        await calm.ask("open")
    assert not waiting.done()
    await telegram.wait(1)
    await waiting


async def test_the_port_serves_the_app_alone_under_a_strict_policy(telegram, app, http):
    url = telegram.server.world.main_app
    for path in ("metrics", "healthz", "site.py", "..%2Fsite.py"):
        async with http.get(url + path) as response:
            assert response.status == 404
    async with http.get(url + "page_tracing.js") as response:
        policy = response.headers["Content-Security-Policy"]
    for _ in range(2):  # A body after the first 304 would spoil the second.
        tag = {"If-None-Match": response.headers["ETag"]}
        async with http.get(url + "page_tracing.js", headers=tag) as again:
            assert again.status == 304
    assert policy.startswith("default-src 'none'; script-src 'self';")
