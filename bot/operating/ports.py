"""Serves a web application and its files on a port, or says why the port cannot be had."""

import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.errors import UsageError
from bot.settings import Address

CLOSING_SECONDS = 1
BACKLOG = 1024
"""After a restart, every open app connects again at once."""
# On Windows, `mimetypes` may call a script plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@asynccontextmanager
async def serving(
    application: web.Application, address: Address, setting: str
) -> AsyncIterator[int]:
    """Gives the port, which the system chooses if the address has 0."""
    # A handler outlives its connection, so an update on its way to the disk is also handled.
    runner = web.AppRunner(
        application, access_log=None, handler_cancellation=False, shutdown_timeout=CLOSING_SECONDS
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, address.host, address.port, backlog=BACKLOG).start()
        except (OSError, UnicodeError) as error:
            raise UsageError(cannot_listen(address, error, setting)) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def page_files(*paths: Path) -> Handler:
    """Serves the scripts, styles and icons among these, by the route's `name`."""
    files = {path.name: path for path in paths if path.suffix in _TYPES}

    async def serve(request: web.Request) -> web.StreamResponse:
        if not (path := files.get(request.match_info["name"])):
            raise web.HTTPNotFound
        response = web.FileResponse(path, headers={"Content-Type": _TYPES[path.suffix]})
        # aiohttp would put a compressed body after a 304 or a HEAD too, which must have none.
        if request.method == "GET" and not (request.if_none_match or request.if_modified_since):
            response.enable_compression()
        return response

    return serve


def cannot_listen(address: Address, error: OSError | UnicodeError, setting: str) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        cause = "No such host"
    else:
        cause = os.strerror(error.errno or errno.EADDRNOTAVAIL)
    return (
        f"Cannot listen on {address}: {cause}. Set {setting} to a free port at one of "
        "this machine's addresses."
    )
