"""The bot's one port: /healthz, /metrics and the webhook. Imported only when it is opened."""

import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.chat.routes import INSTALLED
from bot.chat.world import World
from bot.errors import UsageError
from bot.operating import metrics
from bot.settings import Address
from bot.store.upkeep import take_census

CLOSING_SECONDS = 1


@asynccontextmanager
async def listening(address: Address, world: World, webhook: Handler | None) -> AsyncIterator[None]:
    async def health(request: web.Request) -> web.Response:
        faults = [f"{part}: {cause}\n" for part, cause in world.pulse().stuck.items()]
        return web.Response(status=503 if faults else 200, text="".join(faults) or "ok\n")

    async def measures(request: web.Request) -> web.Response:
        census = await take_census(world.db)
        page = metrics.render(world.pulse(), census, INSTALLED.games)
        return web.Response(body=page, headers={"Content-Type": metrics.CONTENT_TYPE})

    application = web.Application()
    application.add_routes([web.get("/healthz", health), web.get("/metrics", measures)])
    if webhook:
        application.router.add_route("*", "/{path:.*}", webhook)
    # A handler outlives its connection, so an update on its way to the disk is also handled.
    runner = web.AppRunner(
        application, access_log=None, handler_cancellation=False, shutdown_timeout=CLOSING_SECONDS
    )
    await runner.setup()
    try:
        await _open(runner, address)
        yield
    finally:
        await runner.cleanup()


async def _open(runner: web.AppRunner, address: Address) -> None:
    try:
        await web.TCPSite(runner, address.host, address.port).start()
    except (OSError, UnicodeError) as error:
        raise UsageError(cannot_listen(address, error)) from None


def cannot_listen(address: Address, error: OSError | UnicodeError) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        cause = "No such host"
    else:
        cause = os.strerror(error.errno or errno.EADDRNOTAVAIL)
    return (
        f"Cannot listen on {address}: {cause}. Set WORDNIGHT_LISTEN to a free port at one of "
        "this machine's addresses."
    )
