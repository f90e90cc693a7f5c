"""Serves a web application on a port, and says what to do when the port cannot be had."""

import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.errors import UsageError
from bot.settings import Address

CLOSING_SECONDS = 1
BACKLOG = 1024
"""After a restart, every open app connects again at once."""


@asynccontextmanager
async def serving(
    application: web.Application, address: Address, setting: str
) -> AsyncIterator[None]:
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
        yield
    finally:
        await runner.cleanup()


def cannot_listen(address: Address, error: OSError | UnicodeError, setting: str) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        cause = "No such host"
    else:
        cause = os.strerror(error.errno or errno.EADDRNOTAVAIL)
    return (
        f"Cannot listen on {address}: {cause}. Set {setting} to a free port at one of "
        "this machine's addresses."
    )
