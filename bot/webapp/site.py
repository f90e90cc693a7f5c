"""The app's port: its pages, their texts and the WebSocket, and nothing else."""

from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

from bot.locales.speaker import N_, speaker
from bot.operating.ports import page_files
from bot.settings import TELEGRAM_API, Settings
from bot.webapp.sockets import Sockets
from wordlists.languages import LANGUAGES

_PAGE = Path(__file__).with_name("page")
_TRACING = Path(__file__).parents[1] / "pictures" / "snake" / "page_tracing.js"
TELEGRAMS_SCRIPT = "https://telegram.org/js/telegram-web-app.js"
# The page's own texts. All else that it shows comes worded from the bot.
_TEXTS = {
    "running": N_("Your games"),
    "today": N_("Today’s puzzles"),
    "fresh": N_("New game"),
    "new": N_("new"),
    "begun": N_("still playing"),
    "won": N_("Won"),
    "lost": N_("not solved"),
    "placed": N_("in its place"),
    "elsewhere": N_("in another place"),
    "absent": N_("not in the word"),
    "send": N_("Send"),
    "erase": N_("Erase"),
    "clear": N_("Clear"),
    "close": N_("Close"),
    "trace": N_("Drag along a word, or tap its letters."),
    "shuffle": N_("🔀 Shuffle"),
    "paused": N_("⏸ Paused"),
    "end": N_("End the game"),
    "go_on": N_("▶️ Go on"),
    "share": N_("📨 Share"),
    "copied": N_("Copied."),
    "connecting": N_("Connecting…"),
    "reopen": N_("Please open the app again from Telegram."),
}


def application(settings: Settings, sockets: Sockets) -> web.Application:
    headers = {
        "Content-Security-Policy": _content_policy(settings),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding",
    }
    html = (_PAGE / "index.html").read_text("utf-8")
    if settings.api_url == TELEGRAM_API:
        html = html.replace(
            "<!-- telegram -->", f'<script async src="{TELEGRAMS_SCRIPT}"></script>'
        )

    async def index(request: web.Request) -> web.Response:
        return web.Response(text=html, content_type="text/html")

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(headers)

    site = web.Application()
    # Some proxies pass on the path of the public address, and some take it off.
    for root in {"/", urlsplit(settings.app_url).path}:
        site.router.add_get(root, index)
        site.router.add_get(root + "socket", sockets.serve)
        site.router.add_get(root + "texts/{code}.json", _texts)
        site.router.add_get(root + "{name}", page_files(*_PAGE.iterdir(), _TRACING))
    site.on_response_prepare.append(add_headers)
    site.on_shutdown.append(sockets.close)
    return site


async def _texts(request: web.Request) -> web.Response:
    if (code := request.match_info["code"]) not in LANGUAGES:
        raise web.HTTPNotFound
    return web.json_response({name: speaker(code).plain(text) for name, text in _TEXTS.items()})


def _content_policy(settings: Settings) -> str:
    url = urlsplit(settings.app_url)
    script = f" {TELEGRAMS_SCRIPT}" if settings.api_url == TELEGRAM_API else ""
    # Plain HTTP is allowed on loopback only, where the playground frames the app.
    framers = "http://127.0.0.1:* http://localhost:*" if url.scheme == "http" else ""
    return (
        f"default-src 'none'; script-src 'self'{script}; style-src 'self'; img-src 'self'; "
        f"connect-src 'self' {url.scheme.replace('http', 'ws')}://{url.netloc}; "
        "base-uri 'none'; form-action 'none'; "
        f"frame-ancestors {framers or 'https://web.telegram.org'}"
    )
