"""Which proxy, if any, carries the requests to the Bot API, and the names of its faults."""

import re
from dataclasses import dataclass, field
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import quote, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import aiohttp_socks

from bot.errors import UsageError
from bot.settings import Settings
from bot.telegram.failures import ProxyFault, ProxyPassword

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
