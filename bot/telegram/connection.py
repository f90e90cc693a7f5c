"""Connections to the Bot API, direct or by proxy, and the names of their faults."""

import base64
import ssl
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

import aiohttp
import aiohttp_socks
import certifi
from telegram.error import NetworkError

from bot.telegram.failures import CertificateFault, ProxyFault, ProxyPassword
from bot.telegram.proxy import Proxy

CONNECTIONS = 256
_SOCKS = {"socks4": aiohttp_socks.ProxyType.SOCKS4, "socks5": aiohttp_socks.ProxyType.SOCKS5}

FAULTS = (
    aiohttp.ClientError,
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyTimeoutError,
    OSError,  # A SOCKS connection does not wrap these two.
    EOFError,
)


def open_session(api_url: str, proxy: Proxy | None) -> aiohttp.ClientSession:
    is_secure = api_url.lower().startswith("https:")
    trust = _trust(ssl.get_default_verify_paths()) if is_secure else True
    connector: aiohttp.TCPConnector
    if proxy and proxy.scheme in _SOCKS:
        connector = aiohttp_socks.ProxyConnector(
            *(proxy.host.strip("[]"), proxy.port, _SOCKS[proxy.scheme]),
            username=proxy.user or None,
            password=proxy.password or None,
            rdns=True,
            limit=CONNECTIONS,
            ssl=trust,
        )
    else:
        connector = aiohttp.TCPConnector(limit=CONNECTIONS, ssl=trust)
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())


def request_options(api_url: str, proxy: Proxy | None) -> dict[str, Any]:
    """What each request needs in order to pass an HTTP proxy."""
    if not proxy or proxy.scheme in _SOCKS:
        return {}
    if not proxy.user:
        return {"proxy": proxy.url}
    credentials = base64.b64encode(f"{proxy.user}:{proxy.password}".encode()).decode()
    # A tunnel's password goes with its CONNECT alone, or Telegram would be sent it too.
    where = "proxy_headers" if api_url.lower().startswith("https:") else "headers"
    return {"proxy": proxy.url, where: {"Proxy-Authorization": f"Basic {credentials}"}}


def explain(error: BaseException, proxy: Proxy | None) -> NetworkError:
    """Without the error's own text, which can quote the token or the proxy's password."""
    cause = error.__cause__ or error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return CertificateFault(
            f"The server's certificate is not trusted: {cause.verify_message.rstrip('.')}. Check "
            "this machine's date. If your network inspects traffic, name its certificate in the "
            "environment variable SSL_CERT_FILE"
        )
    if not proxy:
        return NetworkError(type(error).__name__)
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return refused_by(proxy, error.status)
    if isinstance(error, aiohttp_socks.ProxyError) and "authentication" in str(error).lower():
        return refused_by(proxy, HTTPStatus.PROXY_AUTHENTICATION_REQUIRED)
    if isinstance(error, aiohttp.ClientProxyConnectionError | aiohttp_socks.ProxyConnectionError):
        return ProxyFault(f"The proxy {proxy.url} cannot be reached. Check {proxy.setting}")
    return ProxyFault(
        f"The proxy {proxy.url} brought no answer ({type(error).__name__}). Check that it can "
        f"reach Telegram, and that {proxy.setting} names the right kind of proxy"
    )


def refused_by(proxy: Proxy, status: int) -> ProxyFault:
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return ProxyPassword(
            f"The proxy {proxy.url} wants another user or password. Write them in "
            f"{proxy.setting}, as {proxy.scheme}://user:password@host:port"
        )
    return ProxyFault(
        f"The proxy {proxy.url} answered HTTP {status}. Check that it may reach Telegram, or "
        f"change {proxy.setting}"
    )


@cache
def _trust(paths: ssl.DefaultVerifyPaths) -> ssl.SSLContext:
    """The system's certificates or, where it has none, certifi's."""
    context = ssl.create_default_context()
    # Those in a folder are loaded only when needed, so the store does not count them.
    in_folder = paths.capath and any(Path(paths.capath).glob("*.0"))
    if not in_folder and not context.cert_store_stats()["x509"]:
        context.load_verify_locations(certifi.where())
    return context
