"""The app's port: its pages, their texts and the WebSocket, and nothing else."""

import gzip
import json
import zlib
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

from bot.settings import TELEGRAM_API, Settings
from bot.webapp.sockets import Sockets
from bot.webapp.texts import texts
from wordlists.languages import LANGUAGES

_PAGE = Path(__file__).with_name("page")
_TRACING = Path(__file__).parents[1] / "pictures" / "snake" / "page_tracing.js"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES |= {".svg": "image/svg+xml"}
TELEGRAMS_SCRIPT = "https://telegram.org/js/telegram-web-app.js"


def application(settings: Settings, sockets: Sockets) -> web.Application:
    headers = {
        "Content-Security-Policy": content_policy(settings),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding",
    }
    paths = (path for path in (*_PAGE.glob("*"), _TRACING) if path.suffix in _TYPES)
    files = {path.name: path.read_bytes() for path in paths}
    if settings.api_url == TELEGRAM_API:
        script = f'<script async src="{TELEGRAMS_SCRIPT}"></script>'.encode()
        files["index.html"] = files["index.html"].replace(b"<!-- telegram -->", script)

    async def file(request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in files:
            raise web.HTTPNotFound
        return _response(request, files[name], _TYPES[Path(name).suffix], headers)

    async def catalogue(request: web.Request) -> web.Response:
        if (code := request.match_info["code"]) not in LANGUAGES:
            raise web.HTTPNotFound
        return _response(request, json.dumps(texts(code)).encode(), "application/json", headers)

    site = web.Application()
    # Some proxies pass on the path of the public address, and some take it off.
    for root in {"/", urlsplit(settings.app_url).path}:
        site.router.add_get(root + "socket", sockets.serve)
        site.router.add_get(root + "texts/{code}.json", catalogue)
        site.router.add_get(root + "{name:[^/]*}", file)
    site.on_shutdown.append(sockets.close)
    return site


def content_policy(settings: Settings) -> str:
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


def _response(
    request: web.Request, body: bytes, kind: str, headers: dict[str, str]
) -> web.Response:
    packed, tag = _packed(body)
    headers = headers | {"ETag": tag}
    if request.headers.get("If-None-Match") == tag:
        return web.Response(status=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = packed, "gzip"
    return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)


@cache
def _packed(body: bytes) -> tuple[bytes, str]:
    return gzip.compress(body), f'W/"{zlib.crc32(body):x}"'
