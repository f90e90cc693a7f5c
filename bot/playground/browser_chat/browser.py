"""The browser chat's server: the page, on loopback and for nobody else."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from bot.playground.api.queries import MAX_DOWNLOAD_BYTES
from bot.playground.api.refusal import Refusal
from bot.playground.browser_chat.chat import BrowserChat
from bot.playground.browser_chat.wording import in_language
from bot.playground.local_bot import LocalBot

_PAGE = Path(__file__).with_name("page")
# Not left to `mimetypes`, which on Windows may call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@asynccontextmanager
async def serve_page(bot: LocalBot, port: int) -> AsyncIterator[str]:
    """Serve on loopback while entered, and give the page's address."""
    chat = BrowserChat(bot)
    html = in_language((_PAGE / "index.html").read_text("utf-8"), bot.app.settings.language)

    async def index(request: web.Request) -> web.Response:
        return web.Response(text=html, content_type="text/html")

    application = web.Application(middlewares=[_guard], client_max_size=MAX_DOWNLOAD_BYTES)
    application.on_response_prepare.append(_add_headers)
    application.add_routes(
        [
            web.get("/", index),
            web.get("/page/{name}", _page),
            web.get("/files/{id}", chat.file),
            web.get("/news", chat.news),
            web.post("/{action}", chat.act),
        ]
    )
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keeps other sites out: by the host's name if they rebind theirs, and else by the origin."""
    ours = request.host.partition(":")[0] in ("127.0.0.1", "localhost")
    acts = request.method not in ("GET", "HEAD") or request.path == "/news"
    if not ours or (acts and request.headers.get("Origin") != f"http://{request.host}"):
        raise web.HTTPForbidden(text="The playground answers only its own page, on 127.0.0.1.")
    try:
        return await handler(request)
    except Refusal as refusal:
        raise web.HTTPBadRequest(text=refusal.description) from None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _page(request: web.Request) -> web.StreamResponse:
    files = {path.name: path for path in _PAGE.iterdir() if path.suffix in _TYPES}
    path = files.get(request.match_info["name"])
    if path is None:
        raise web.HTTPNotFound
    return web.FileResponse(path, headers={"Content-Type": _TYPES[path.suffix]})
