"""python-telegram-bot's requests over aiohttp, whose pool keeps its speed under a backlog."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, Literal

import aiohttp
from telegram.error import BadRequest, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from bot.telegram import connection
from bot.telegram.failures import ErrorPage, ServerFault
from bot.telegram.proxy import Proxy, usual_proxy

TIMEOUT = 15.0
UPLOAD_TIMEOUT = 60.0
_FINAL = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
"""From Telegram itself, these stop the bot or mean that a chat is gone."""


class AiohttpRequest(BaseRequest):
    def __init__(self, api_url: str, proxy: Proxy | Literal["usual"] | None = "usual") -> None:
        self._session: aiohttp.ClientSession | None = None
        self._api_url = api_url
        # Once, here: aiohttp's own `trust_env` visits a thread on every request.
        self._proxy = usual_proxy(api_url, {}) if proxy == "usual" else proxy
        self._options = connection.request_options(api_url, self._proxy)

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    async def initialize(self) -> None:
        self._session = self._session or connection.open_session(self._api_url, self._proxy)

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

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
        if request_data and request_data.contains_files:
            return await self.exchange(method, url, _multipart(request_data), UPLOAD_TIMEOUT)
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT
        body = _form(request_data.json_parameters) if request_data else None
        return await self.exchange(method, url, body, seconds)

    async def exchange(
        self, method: str, url: str, body: object, seconds: float
    ) -> tuple[int, bytes]:
        """The status and content of the answer."""
        if not self._session:
            raise NetworkError("The connection is closed")
        # The errors are rebuilt without their text, which can quote the URL and so the token.
        try:
            async with self._session.request(
                method, url, data=body, timeout=aiohttp.ClientTimeout(seconds), **self._options
            ) as response:
                if self._proxy and response.status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
                    raise connection.refused_by(self._proxy, response.status)
                if response.status == HTTPStatus.INTERNAL_SERVER_ERROR:
                    raise ServerFault("HTTP 500")
                # A proxy sends these as HTML, which the library would log at length.
                if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                    raise NetworkError(f"HTTP {response.status}")
                if response.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                    raise BadRequest("The request is too large")
                content = await response.read()
                if response.status in _FINAL and b'"ok"' not in content:
                    raise ErrorPage(f"HTTP {response.status}, not from a Bot API server")
                if not response.ok and response.content_type != "application/json":
                    content = b"{}"  # An error page may quote the URL.
                elif response.ok and method == "POST" and b'"result"' not in content:
                    raise NetworkError("The answer is not a Bot API server's")
                return response.status, content
        except connection.FAULTS as error:
            if isinstance(error, TimeoutError) and not self._proxy:
                raise TimedOut from None
            raise connection.explain(error, self._proxy) from None


class PlainCall(BaseRequest):
    """A call whose parameters are plain JSON values. Its `post` sends it.

    The library still reads the answer and raises its own errors. Only its search of each
    parameter for files and dates is left out, which would add 5% to the cost of a move.
    """

    read_timeout = TIMEOUT

    def __init__(self, transport: AiohttpRequest, parameters: Mapping[str, object]) -> None:
        self._transport = transport
        self._fields = {
            name: value if isinstance(value, str) or type(value) is int else json.dumps(value)
            for name, value in parameters.items()
            if value is not None
        }

    async def initialize(self) -> None:
        """The connections are the transport's."""

    shutdown = initialize

    async def do_request(self, url: str, method: str, *_: Any, **__: Any) -> tuple[int, bytes]:
        form = _form(self._fields)
        return await self._transport.exchange(method, url, form, TIMEOUT)


def _form(fields: Mapping[str, str | int]) -> aiohttp.BytesPayload:
    """yarl quotes in C. aiohttp's own forms go byte by byte, which a board of emoji feels."""
    encoded = URL.build(query=fields).raw_query_string.encode()
    return aiohttp.BytesPayload(encoded, content_type="application/x-www-form-urlencoded")


def _multipart(request_data: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request_data.json_parameters, quote_fields=False)
    for field, (name, content, media_type) in request_data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=media_type)
    return form
