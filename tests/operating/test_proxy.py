"""Reaching the Bot API through a proxy, and trusting its certificate."""

import os
import shutil
import ssl
import subprocess

import certifi
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as WebServer

from bot.cli.doctor import examine
from bot.errors import UsageError
from bot.settings import TELEGRAM_API, Settings, load_settings
from bot.telegram.api import Obstructed, connect
from bot.telegram.transport import choose_proxy
from tests.operating.proxies import LocalProxy

LOGIN = "ann:p@ss/word#1"
schemes = pytest.mark.parametrize("scheme", ["http", "socks5"])


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
async def secure_server(tmp_path):
    """Answers getMe over TLS, as localhost, with the certificate `cert.pem` that it signed."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        " -addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem"
    )
    subprocess.run(request.split(), check=True, capture_output=True)  # noqa: ASYNC221
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")

    async def headers(request):
        return web.json_response({"ok": True, "result": dict(request.headers)})

    application = web.Application()
    application.router.add_post("/{path:.*}", headers)
    server = WebServer(application)
    await server.start_server(ssl=context)
    yield server
    await server.close()


@schemes
async def test_a_game_is_played_through_the_proxy_alone(telegram, address, scheme):
    await telegram.stop()
    async with LocalProxy(scheme, telegram.server.port, LOGIN).running() as proxy:
        nobody_listens = f"http://localhost:{address.partition(':')[2]}"
        await telegram.start(proxy=proxy.url, api_url=nobody_listens)
        assert "first guess" in (await telegram.private_chat("Ann").says("/wordle")).text
        await telegram.stop()
        with pytest.raises(UsageError, match=r"user or password.*WORDNIGHT_PROXY") as stop:
            await telegram.start(proxy=proxy.url.replace("#1", "#2"))
    assert set(proxy.asked_for) == {"localhost"}
    assert "p@ss" not in str(stop.value)


async def test_an_http_proxys_password_may_be_in_any_alphabet(server):
    async with (
        LocalProxy("http", server.port, "änn:пароль").running() as proxy,
        connect(server.token, server.url, Settings(proxy=proxy.url)) as api,
    ):
        assert await api.profile()
    assert proxy.asked_for


@schemes
async def test_a_tunnel_checks_the_certificate_and_keeps_the_password(
    secure_server, tmp_path, monkeypatch, scheme
):
    url = f"https://localhost:{secure_server.port}"
    async with LocalProxy(scheme, secure_server.port, LOGIN).running() as proxy:
        (tmp_path / ".env").write_text(f"ALL_PROXY='{proxy.url}'", "utf-8")
        async with connect("1:a", url) as api:
            with pytest.raises(Obstructed, match=r"not trusted: self.signed.*SSL_CERT_FILE"):
                await api.profile()
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        async with connect("1:a", url) as api:
            assert "Proxy-Authorization" not in await api.profile()
    assert proxy.asked_for == ["localhost"] * 2


async def test_a_system_without_certificates_uses_certifis(secure_server, tmp_path, monkeypatch):
    for name in "SSL_CERT_FILE", "SSL_CERT_DIR":
        monkeypatch.setenv(name, str(tmp_path / "none"))
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "cert.pem"))
    async with connect("1:a", f"https://localhost:{secure_server.port}") as api:
        assert await api.profile()


@pytest.mark.parametrize(
    ("exported", "in_file", "api_url", "chosen"),
    [
        ("HTTPS_PROXY=socks5h://a", "", TELEGRAM_API, "socks5://a:1080"),
        ("all_proxy=socks://[::1]:9", "", TELEGRAM_API, "socks5://[::1]:9"),
        ("", "HTTPS_PROXY=a:3128\nALL_PROXY=b", TELEGRAM_API, "http://a:3128"),
        ("HTTPS_PROXY=a", "HTTPS_PROXY=b", TELEGRAM_API, "http://a:80"),
        ("ALL_PROXY=a", "no_proxy=b, .telegram.org", TELEGRAM_API, None),
        ("ALL_PROXY=a", "HTTP_PROXY=b", "http://127.0.0.1:8081", None),
        ("NO_PROXY=*", "WORDNIGHT_PROXY=a\nALL_PROXY=b", "http://127.0.0.1:8081", "http://a:80"),
    ],
)
def test_which_proxy_is_chosen(tmp_path, monkeypatch, exported, in_file, api_url, chosen):
    if exported:
        monkeypatch.setenv(*exported.split("="))
    (tmp_path / ".env").write_text(in_file)
    proxy = choose_proxy(load_settings(), api_url)
    assert (proxy and proxy.url) == chosen


@pytest.mark.parametrize(
    ("proxy", "cause"),
    [
        ("http://ann:hidden@{}", "cannot be reached"),
        ("socks5://ann:hidden@{}", "cannot be reached"),
        ("socks5://änn:hidden@{}", "ASCII"),
        ("tg://proxy?server={}&secret=hidden", "MTProto"),
    ],
)
async def test_the_doctor_names_a_proxys_fault(server, address, monkeypatch, proxy, cause):
    settings = {"TOKEN": server.token, "API_URL": server.url, "PROXY": proxy.format(address)}
    for name, value in settings.items():
        monkeypatch.setenv(f"WORDNIGHT_{name}", value)
    report = [finding async for finding in examine()]
    assert report[-1][:2] == ("FAIL", "proxy")
    assert cause in report[-1].text
    assert "WORDNIGHT_PROXY" in report[-1].text
    assert "hidden" not in str(report)
    assert not server.calls
