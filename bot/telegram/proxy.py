"""Which proxy, if any, carries the requests to the Bot API."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass_environment  # type: ignore[attr-defined]

from bot.errors import UsageError
from bot.settings import Settings

_PORTS = {"http": 80, "https": 443, "socks4": 1080, "socks5": 1080}
# Host names are always looked up by the proxy, since the local DNS may be blocked too.
_SYNONYMS = {"": "http", "socks": "socks5", "socks5h": "socks5", "socks4a": "socks4"}
# Not urlsplit, which cannot read a password that was pasted with its # or / unescaped.
_ADDRESS = re.compile(
    r"(?:(\w+)://)?(?:([^:]*)(?::(.*))?@)?(\[[0-9a-f:.]+\]|[\w-]+(?:\.[\w-]+)*\.?)"
    r"(?::([0-9]{1,5}))?/?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Proxy:
    setting: str
    """The name of the variable that it was read from."""
    scheme: str
    host: str
    port: int
    user: str = field(default="", repr=False)
    password: str = field(default="", repr=False)

    @property
    def url(self) -> str:
        """Without the user and the password, so that it may be shown."""
        return f"{self.scheme}://{self.host}:{self.port}"


def choose_proxy(settings: Settings, api_url: str) -> Proxy | None:
    """WORDNIGHT_PROXY carries everything. The usual variables yield to NO_PROXY."""
    if own := settings.proxy.get_secret_value():
        return _read("WORDNIGHT_PROXY", own)
    return usual_proxy(api_url, settings.proxies_in_file)


def usual_proxy(api_url: str, in_file: Mapping[str, str]) -> Proxy | None:
    """`in_file` has the variables of `.env`, named as `getproxies` names the environment's."""
    url, variables = urlsplit(api_url), {**in_file, **getproxies()}
    # The playground's server is such a one, and no proxy elsewhere could reach it.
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
        if scheme in _PORTS and 0 < (number := int(port or _PORTS[scheme])) < 2**16:
            return Proxy(setting, scheme, host, number, user, password)
    raise UsageError(
        f"{setting} must be an HTTP or SOCKS5 proxy, such as http://127.0.0.1:3128 or "
        "socks5://user:password@host:1080. An MTProto proxy cannot carry a bot's requests."
    )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
