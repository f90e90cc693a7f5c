"""`wordnight setup` as a real process, answered from a pipe, and the link that it prints."""

import asyncio
import os
import re
import sys
from subprocess import PIPE

import pytest

from benchmarks.process import ROOT, until
from bot.operating import owner_link
from bot.playground.api.model import BOT
from bot.playground.api.server import BotApiServer
from bot.settings import load_settings


@pytest.fixture
async def server():
    async with BotApiServer(privacy_mode=True) as server:
        yield server


async def spawn(folder, command, **settings):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", command),
        cwd=folder,
        env={**os.environ, **settings, "PYTHONPATH": str(ROOT)},
        **dict.fromkeys(("stdin", "stdout", "stderr"), PIPE),
    )


@pytest.fixture
def setup(server, tmp_path):
    async def setup(*answers):
        process = await spawn(tmp_path, "setup", WORDNIGHT_API_URL=server.url)
        out, err = await process.communicate("".join(f"{line}\n" for line in answers).encode())
        assert server.token.encode() not in out + err
        return process.returncode, out.decode(), err.decode()

    return setup


async def test_from_a_token_to_a_private_bot_that_plays(server, setup, tmp_path):
    status, out, _ = await setup(f" “{server.token}” ", "Invited", "")
    assert (status, server.world.privacy_mode) == (0, False)
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
    assert load_settings(tmp_path / ".env").database == tmp_path / "wordnight.db"

    async def answer(person, act):
        before = len(person.chat.bot_log)
        act()
        await until(lambda: len(person.chat.bot_log) > before)
        return person.chat.bot_log[-1].text

    link = re.search(rf"https://t\.me/{BOT.username}\S+", out)[0]
    olga, sam = server.person("Olga"), server.person("Sam")
    bot = await spawn(tmp_path, "run")
    try:
        assert "an owner" in await answer(olga, lambda: olga.follow(link))
        await answer(olga, lambda: olga.say("/wordle"))
        assert "CRANE" in await answer(olga, lambda: olga.say("crane"))
        assert "has been used" in await answer(sam, lambda: sam.follow(link))
    finally:
        bot.terminate()
        _, log = await bot.communicate()
    assert f"{tmp_path / 'wordnight.db'} is new" in log.decode()


async def test_an_existing_file_keeps_what_it_holds(server, setup, tmp_path):
    others = "# Wörter\r\nWORDNIGHT_LANGUAGE=de\r\nWORDNIGHT_OWNERS=7\r\nOTHER='a$b'\r\n"
    own = f'export WORDNIGHT_TOKEN="{server.token}"  # mine\r\nWORDNIGHT_ACCESS=invited\r\n'
    file = tmp_path / ".env"
    file.write_bytes(f"{others}{own}wordnight_database = data/my bot.db".encode("utf-16"))
    file.chmod(0o644)
    assert (await setup("", "", "no"))[0] == 0
    settings = load_settings(file)
    assert file.read_bytes().startswith(others.encode())
    assert b"# mine" in file.read_bytes()
    assert (settings.require_token(), settings.access) == (server.token, "invited")
    assert settings.database == tmp_path / "data/my bot.db"
    assert (file.stat().st_mode & 0o777, server.world.privacy_mode) == (0o600, True)


async def test_an_older_server_gets_the_steps_for_botfather(server, setup, tmp_path):
    server.unknown_methods.add("setMySettings")
    status, out, _ = await setup(server.token)
    assert (status, load_settings(tmp_path / ".env").access) == (0, "open")
    assert "/setprivacy" in out


async def test_the_apps_address_is_set_kept_and_taken_away(server, setup, tmp_path):
    server.world.privacy_mode, url = False, "https://play.example.org/"
    for typed, status, saved in (
        ("play.example.org", 0, url),
        ("http://play.example.org", 2, url),
        ("yes", 0, url),
        ("none", 0, ""),
    ):
        assert (await setup(server.token, "", typed))[0] == status
        assert load_settings(tmp_path / ".env").app_url == saved


@pytest.mark.parametrize(
    ("answers", "cause"),
    [((), "not a bot token"), (("1:wrong",), "refused the token"), ((None, "mum"), "or invited")],
)
async def test_a_mistake_gets_one_line_and_writes_nothing(server, setup, tmp_path, answers, cause):
    status, _, err = await setup(*(answer or server.token for answer in answers))
    [line] = err.splitlines()
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert cause in line


def link_of(telegram, token=None):
    payload = owner_link.payload(token or telegram.server.token, telegram.clock.now())
    return telegram.app.api.me.link(payload)


async def is_owner(player):
    return "All is well" in (await player.privately.says("/status")).text


async def test_the_link_makes_one_owner_for_good(telegram):
    ann, bob, cat = map(telegram.private_chat, ("Ann", "Bob", "Cat"))
    link = link_of(telegram)
    ann.person.follow(link)
    await bob.follows(link)
    await telegram.restart()
    assert "has been used" in (await cat.follows(link)).text
    assert [await is_owner(each) for each in (ann, bob, cat)] == [True, False, False]
    await telegram.wait(1)
    await cat.follows(link_of(telegram))
    assert await is_owner(cat)


async def test_a_lapsed_forged_or_public_link_makes_no_owner(telegram):
    (ann,) = telegram.group("Ann")
    old = link_of(telegram)
    await ann.says(f"/start {old.partition('=')[2]}")
    await telegram.wait(owner_link.LIFETIME + 1)
    redated = re.sub(r"_[0-9]+_", f"_{int(telegram.clock.now() * 1000)}_", old)
    for link in (old, redated, link_of(telegram, "1:another")):
        assert "has lapsed" in (await ann.privately.follows(link)).text
    assert not await is_owner(ann)
