import time

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as WebServer

from benchmarks.process import BotProcess, until
from bot.cli.doctor import check_chat, check_webhook, examine
from bot.playground.api.faults import Fault
from bot.playground.api.server import TOKEN
from bot.store import schema, subscriptions
from bot.store.database import open_database
from bot.store.subscriptions import Subscription
from bot.telegram.api import connect
from tests.operating.operator import locked, query

SECRET = TOKEN.partition(":")[2]


@pytest.fixture
def doctor(server, tmp_path, monkeypatch):
    """Gives the report's lines, as "verdict subject: text"."""
    monkeypatch.chdir(tmp_path)

    async def doctor(**changes):
        usual = {"token": server.token, "api_url": server.url, "owners": 1}
        for name, value in {**usual, **changes}.items():
            monkeypatch.setenv(f"WORDNIGHT_{name.upper()}", str(value))
        return [f"{each.verdict} {each.subject}: {each.text}" async for each in examine()]

    return doctor


def finding(report, start):
    [line] = [line for line in report if line.startswith(start)]
    return line


async def test_a_running_bot_is_found_well_and_left_undisturbed(
    server, tmp_path, address, wordnight
):
    (tmp_path / ".env").write_text(f"WORDNIGHT_OWNERS=1\nWORDNIGHT_LISTEN={address}", "utf-8")
    (tmp_path / ".env").chmod(0o600)
    async with BotProcess(server, tmp_path):
        status, out, err = await wordnight("doctor")
    checked = {line.split()[1] for line in out.splitlines() if line.startswith("ok ")}
    assert checked == {
        *["settings", "database", "backups", "port", "token", "privacy", "webhook", "channels"]
    }
    assert "is healthy" in out
    assert (status, err, server.refused, server.calls["sendMessage"]) == (0, "", [], 0)


async def test_a_failure_gives_status_2_and_creates_nothing(server, tmp_path, wordnight):
    server.faults.once(Fault.SERVER_ERROR, "getMe")
    status, out, err = await wordnight("doctor")
    assert status == 2
    assert "FAIL  Telegram  No answer (HTTP 502). Check" in out
    assert err == "wordnight: Mend what is marked FAIL (Telegram), then check again.\n"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("settings", "start", "cure"),
    [
        ({"token": ""}, "FAIL token", "@BotFather"),
        ({"token": "1:revoked"}, "FAIL token", "Copy it again"),
        ({"owners": ""}, "warn settings", "WORDNIGHT_OWNERS"),
        ({"langauge": "de"}, "warn settings", "Did you mean WORDNIGHT_LANGUAGE?"),
        ({"database": "no/such.db"}, "FAIL database", "a folder that exists"),
        ({"database": "."}, "FAIL database", "WORDNIGHT_DATABASE"),
    ],
)
async def test_a_bad_setting_comes_with_its_cure(doctor, settings, start, cure):
    assert cure in finding(await doctor(**settings), start)


async def test_privacy_mode_and_a_readable_token_are_pointed_out(doctor, server, tmp_path):
    server.world.privacy_mode = True
    (tmp_path / ".env").touch()
    (tmp_path / ".env").chmod(0o644)
    report = await doctor()
    assert "/setprivacy" in finding(report, "warn privacy")
    assert "chmod" in finding(report, "warn settings")


async def test_a_port_that_another_program_has(doctor, server):
    assert "in use" in finding(await doctor(listen=server.port), "FAIL port")


async def test_the_app_is_tried_at_its_public_address(doctor, server, telegram, address):
    url = f"http://{address}/"
    report = await doctor(app_url=url, app_listen=address)
    assert "is free" in finding(report, "ok port")
    assert "@BotFather" in finding(report, "warn app")
    await telegram.restart()
    assert url in finding(await doctor(), "ok app")
    assert "WebSockets" in finding(await doctor(app_url=server.url), "FAIL app")
    assert "APP_LISTEN" in finding(await doctor(app_listen=server.port), "FAIL port")


async def test_a_stuck_bot_is_reported_though_nothing_can_be_written(
    doctor, telegram, address, quick
):
    await telegram.stop()
    await telegram.start(listen=address, owners=[])
    with locked(telegram):
        telegram.private_chat("Ann").types("/help")
        await until(lambda: telegram.app.db.trouble)
        report = await doctor(listen=address)
    assert "disk: database is locked" in finding(report, "FAIL port")
    assert finding(report, "ok channels")
    await telegram.deliver()
    telegram.errors.clear()


async def test_a_damaged_and_a_newer_database(doctor, tmp_path):
    schema.prepare(database := tmp_path / "wordnight.db")
    sound = database.read_bytes()
    database.write_bytes(sound[:8192] + b"\xff" * 4096 + sound[12288:])
    assert "wordnight restore" in finding(await doctor(), "FAIL database")
    database.write_bytes(sound)
    query(database, "PRAGMA user_version = 999")
    assert "Upgrade Wordnight" in finding(await doctor(), "FAIL database")


async def test_each_state_of_the_webhook(doctor, server):
    url = f"{server.url}/nothing-here/{SECRET}"
    assert "not set yet" in finding(await doctor(webhook_url=url, listen=server.port), "warn web")
    async with connect(server.token, server.url) as api:
        await api.call("setWebhook", url=url)
        assert "delivers to" in finding(await doctor(), "ok webhook")
        server.person("Ann").say("/help")
        while "last_error_date" not in await api.webhook_info():
            pass
    assert "404" in finding(await doctor(), "FAIL webhook")
    foreign = finding(await doctor(webhook_url=""), "warn webhook")
    assert "not in the settings" in foreign
    assert SECRET not in foreign


def test_an_error_of_long_ago_is_not_held_against_a_busy_webhook():
    info = {"url": "https://bot.example.org", "pending_update_count": 2, "last_error_message": "x"}
    verdicts = [
        check_webhook({**info, "last_error_date": time.time() - age}, info["url"]).verdict
        for age in (100, 3600)
    ]
    assert verdicts == ["FAIL", "ok"]


async def test_each_subscribed_channel_is_checked(doctor, server, tmp_path):
    ann = server.person("Ann")
    channels = [server.channel(title, ann) for title in ("Fine\x1b", "Muted", "Kicked", "Ended")]
    server.admin(channels[1]).promote_bot(without=["can_post_messages"])
    server.admin(channels[2]).kick_bot()
    async with open_database(tmp_path / "wordnight.db") as db:
        for chat, state in zip(channels, ("active", "paused", "active", "ended"), strict=True):
            where = (chat.title, chat.id, 0, "channel", chat.title, ann.id)
            subscription = Subscription(*where, "wordle", "en", 0, "UTC", state)
            await db.commit([subscriptions.save(subscription)])

    report = await doctor()
    assert "may post" in finding(report, "ok channel: Fine (")
    assert "right to post" in finding(report, "FAIL channel: Muted")
    assert "right to post" in finding(report, "FAIL channel: Kicked")
    assert not any("Ended" in line for line in report)


@pytest.mark.parametrize(
    ("status", "body"),
    [(200, "<p>{}"), (200, '{{"a": 1}}'), (200, "[]"), (400, "No {}"), (403, "No {}"), (404, "{}")],
)
async def test_a_server_that_is_no_bot_api_fails_without_showing_the_token(doctor, status, body):
    async def answer(request):
        return web.Response(status=status, text=body.format(request.path))

    application = web.Application()
    application.router.add_post("/{path:.*}", answer)
    async with WebServer(application) as stranger:
        line = finding(await doctor(api_url=stranger.make_url("")), "FAIL")
    assert "WORDNIGHT_API_URL" in line
    assert SECRET not in line


async def test_a_chat_is_tried_step_by_step_and_left_as_it_was(server, wordnight):
    chat = server.group("Friends", server.person("Ann"))
    server.world.threaded_mode = True
    status, out, _ = await wordnight("doctor", "--chat", str(chat.id))
    steps = [line.split()[:2] for line in out.splitlines()[-5:]]
    assert steps == [["ok", act] for act in ("board", "picture", "edit", "reaction", "delete")]
    board, picture, edited = chat.bot_log
    assert board.buttons and picture.photo and edited.is_edit and chat.reactions
    assert (status, chat.messages, "Threaded Mode is on" in out) == (0, {}, True)

    chat.reactions_off, chat.forbidden = True, {"photos"}
    async with connect(server.token, server.url) as api:
        verdicts = [finding.verdict async for finding in check_chat(api, chat.id)]
        assert (verdicts, chat.messages) == (["ok", "FAIL", "ok", "warn", "ok"], {})
        assert [finding.verdict async for finding in check_chat(api, -5)] == ["FAIL", "skip"]
