"""python-telegram-bot's requests over aiohttp, whose pool keeps its speed under a backlog."""

import ssl
from http import HTTPStatus
from typing import Any

import aiohttp
import aiohttp_socks
import certifi
from telegram.error import BadRequest, EndPointNotFound, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.telegram.failures import CertificateFault, ErrorPage, ServerFault
from bot.telegram.proxy import Proxy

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
            raise ServerFault("HTTP 500")
        if status > HTTPStatus.INTERNAL_SERVER_ERROR:
            raise NetworkError(f"HTTP {status}")
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            raise BadRequest("The request is too large")
        is_final = status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
        if is_final and b'"ok"' not in content:
            raise ErrorPage(f"HTTP {status}, not from a Bot API server")
        if status == HTTPStatus.NOT_FOUND:  # The library would take it for a refused token.
            raise EndPointNotFound("The server does not know this method")
        return content if response.content_type == "application/json" else b"{}"

    def _fault(self, error: BaseException) -> NetworkError:
        """Leaves out the error's own text, which can quote the URL and so the token."""
        cause = error.__cause__ or error
        if isinstance(cause, ssl.SSLCertVerificationError):
            return CertificateFault(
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
    for field, (name, content, media_type) in request_data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=media_type)
    return form
