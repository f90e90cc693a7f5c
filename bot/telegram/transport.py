"""python-telegram-bot's requests over aiohttp, directly or through the operator's proxy.

The pool of aiohttp keeps its speed under a backlog.
"""

import re
import ssl
from dataclasses import dataclass, field
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any
from urllib.parse import quote, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import aiohttp_socks
import certifi
from telegram.error import BadRequest, EndPointNotFound, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.errors import UsageError
from bot.settings import Settings
from bot.telegram import failures
from bot.telegram.failures import ProxyFault, ProxyPassword

TIMEOUT = 15.0
UPLOAD_TIMEOUT = 60.0
CONNECTIONS = 256

_FAULTS = (
    aiohttp.ClientError,
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyTimeoutError,
    OSError,  # A SOCKS connection does not wrap this or the next.
    EOFError,
)


_PORTS = {"http": 80, "https": 443, "socks4": 1080, "socks5": 1080}
# Host names are always looked up by the proxy, since the local DNS may be blocked too.
_SYNONYMS = {"": "http", "socks": "socks5", "socks5h": "socks5", "socks4a": "socks4"}
# urlsplit cannot read a password that was pasted with its # or / unescaped.
_ADDRESS = re.compile(
    r"(?:(\w+)://)?(?:([^:]*)(?::(.*))?@)?(\[[0-9a-f:.]+\]|[\w-]+(?:\.[\w-]+)*\.?)"
    r"(?::([0-9]{1,5}))?/?",
    re.IGNORECASE,
)
_UNREACHABLE = (aiohttp.ClientProxyConnectionError, aiohttp_socks.ProxyConnectionError)


@dataclass(frozen=True)
class Proxy:
    setting: str
    """The name of the variable that it was read from."""
    scheme: str
    host: str
    port: int
    login: str = field(repr=False)
    """Empty, or `user:password@` as a URL has it."""

    @property
    def url(self) -> str:
        """Without the user and the password, so that it may be shown."""
        return f"{self.scheme}://{self.host}:{self.port}"

    @property
    def url_with_login(self) -> str:
        return self.url.replace("://", f"://{self.login}")

    def fault(self, error: BaseException) -> ProxyFault:
        """Leaves out the error's own text, which can quote the token or the password."""
        if isinstance(error, aiohttp.ClientHttpProxyError):
            return self.refusal(error.status)
        if isinstance(error, aiohttp_socks.ProxyError) and "authentication" in str(error).lower():
            return self.refusal(HTTPStatus.PROXY_AUTHENTICATION_REQUIRED)
        if isinstance(error, _UNREACHABLE):
            return ProxyFault(f"The proxy {self.url} cannot be reached. Check {self.setting}")
        return ProxyFault(
            f"The proxy {self.url} brought no answer ({type(error).__name__}). Check that it can "
            f"reach Telegram, and that {self.setting} names the right kind of proxy"
        )

    def refusal(self, status: int) -> ProxyFault:
        if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            return ProxyPassword(
                f"The proxy {self.url} wants another user or password. Write them in "
                f"{self.setting}, as {self.scheme}://user:password@host:port"
            )
        return ProxyFault(
            f"The proxy {self.url} answered HTTP {status}. Check that it may reach Telegram, or "
            f"change {self.setting}"
        )


def choose_proxy(settings: Settings, api_url: str) -> Proxy | None:
    """WORDNIGHT_PROXY carries everything. The usual variables yield to NO_PROXY."""
    if own := settings.proxy.get_secret_value():
        return _read("WORDNIGHT_PROXY", own)
    url, variables = urlsplit(api_url), {**settings.proxies_in_file, **getproxies()}
    # No proxy on another machine could reach a local server, such as the playground's.
    is_local = url.scheme == "http" and _is_loopback(url.hostname or "")
    if is_local or proxy_bypass_environment(url.netloc, variables):
        return None
    for name in (url.scheme, "all"):
        if address := variables.get(name):
            return _read(f"{name.upper()}_PROXY", address)
    return None


def _read(setting: str, address: str) -> Proxy:
    if match := _ADDRESS.fullmatch(address.strip(" \"'")):
        scheme, user, password, host, port = match.groups("")
        scheme = _SYNONYMS.get(scheme.lower(), scheme.lower())
        user, password = unquote(user), unquote(password)
        if scheme.startswith("socks") and not (user + password).isascii():
            raise UsageError(f"{setting} needs a SOCKS user and password in ASCII letters alone.")
        login = f"{_quoted(user)}:{_quoted(password)}@" if user else ""
        if scheme in _PORTS and 0 < (number := int(port or _PORTS[scheme])) < 2**16:
            return Proxy(setting, scheme, host, number, login)
    raise UsageError(
        f"{setting} must be an HTTP or SOCKS5 proxy, such as http://127.0.0.1:3128 or "
        "socks5://user:password@host:1080. An MTProto proxy cannot carry a bot's requests."
    )


def _quoted(text: str) -> str:
    """aiohttp sends a login as Latin-1, and proxies expect the bytes of UTF-8."""
    return quote(text.encode().decode("latin-1"), safe="")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class AiohttpRequest(BaseRequest):
    def __init__(self, api_url: str, proxy: Proxy | None = None) -> None:
        self._trust = _certificates() if api_url.lower().startswith("https:") else True
        self._proxy = proxy

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    async def initialize(self) -> None:
        url = self._proxy.url_with_login if self._proxy else None
        if url and url.startswith("socks"):
            socks = aiohttp_socks.ProxyConnector.from_url(
                url, rdns=True, limit=CONNECTIONS, ssl=self._trust
            )
            self._session = aiohttp.ClientSession(connector=socks)
        else:
            direct = aiohttp.TCPConnector(limit=CONNECTIONS, ssl=self._trust)
            self._session = aiohttp.ClientSession(connector=direct, proxy=url)

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT
        body: dict[str, Any] = {}
        if request_data and request_data.contains_files:
            body, seconds = {"data": _multipart(request_data)}, UPLOAD_TIMEOUT
        elif request_data:
            body = {"json": request_data.parameters}
        try:
            async with self._session.request(
                method, url, timeout=aiohttp.ClientTimeout(seconds), **body
            ) as response:
                return response.status, self._checked(response, await response.read())
        except _FAULTS as error:
            raise self._fault(error) from None

    def _checked(self, response: aiohttp.ClientResponse, content: bytes) -> bytes:
        """Raises for the answers that the library would misread, or log with the token."""
        status = response.status
        if response.ok:
            if response.method == "POST" and b'"result"' not in content:
                raise NetworkError("The answer is not a Bot API server's")
            return content
        if self._proxy and status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            raise self._proxy.refusal(status)
        if status == HTTPStatus.INTERNAL_SERVER_ERROR:
            raise failures.ServerFault("HTTP 500")
        if status > HTTPStatus.INTERNAL_SERVER_ERROR:
            raise NetworkError(f"HTTP {status}")
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            raise BadRequest("The request is too large")
        is_final = status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
        if is_final and b'"ok"' not in content:
            raise failures.ErrorPage(f"HTTP {status}, not from a Bot API server")
        if status == HTTPStatus.NOT_FOUND:  # The library would take it for a refused token.
            raise EndPointNotFound("The server does not know this method")
        return content if response.content_type == "application/json" else b"{}"

    def _fault(self, error: BaseException) -> NetworkError:
        """Leaves out the error's own text, which can quote the URL and so the token."""
        cause = error.__cause__ or error
        if isinstance(cause, ssl.SSLCertVerificationError):
            return failures.CertificateFault(
                f"The server's certificate is not trusted: {cause.verify_message.rstrip('.')}. "
                "Check this machine's date. If your network inspects traffic, name its "
                "certificate in the environment variable SSL_CERT_FILE"
            )
        if self._proxy:
            return self._proxy.fault(error)
        return TimedOut() if isinstance(error, TimeoutError) else NetworkError(type(error).__name__)


def _certificates() -> ssl.SSLContext:
    """truststore would read them all again for each connection, stalling every chat for 33 ms."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _multipart(request_data: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request_data.json_parameters, quote_fields=False)
    for part, (name, content, media_type) in request_data.multipart_data.items():
        form.add_field(part, content, filename=name, content_type=media_type)
    return form
