"""The app's port: its pages, their texts, and one WebSocket for each open app.

A socket answers requests, and pushes each change of its game.
"""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError
from pydantic_core import to_json

from bot.chat.scene import Refusal
from bot.core.journal import Effects
from bot.core.pacing import Buckets, Rate
from bot.events import MIGRATED, NOBODY, Place
from bot.locales.speaker import N_, speaker
from bot.messages import Message, plain_text
from bot.operating.ports import page_files
from bot.settings import TELEGRAM_API, Settings
from bot.webapp import screens
from bot.webapp.requests import Answer, Desk, NotFromTelegram, Request, ShutOut, news, signer
from bot.webapp.screens import Json
from wordlists.languages import LANGUAGES

log = logging.getLogger(__name__)

LARGEST_FRAME = 8192
MOST_WINDOWS = 4
"""Of one person. The oldest makes room, since it may be a phone that has lost its network."""
GREETING_SECONDS = 10
"""How long a socket may stay open without showing its launch data."""
NOT_SIGNED, REPLACED = 4401, 4429
_NEWS_KEPT = 5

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


class Window:
    """One open app."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.user = NOBODY
        self.game = 0
        self.place = Place(0)
        self.shown: Json | None = None
        self.news: list[Message] = []
        self.changed = asyncio.Event()
        self.turn = asyncio.Lock()
        """Held through each answer and each push, so that no older page follows a newer."""


class Sockets:
    def __init__(self, desk: Desk, rate: Rate) -> None:
        self._desk = desk
        self._world = desk.world
        self._token = desk.world.settings.require_token()
        self._requests = Buckets(rate)
        self._of_user: defaultdict[int, list[Window]] = defaultdict(list)
        self._in_chat: defaultdict[int, set[Window]] = defaultdict(set)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        # A compressor for each socket would take more memory than all the rest of it.
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=30, compress=False, max_msg_size=LARGEST_FRAME
        )
        await socket.prepare(request)
        window = Window(socket)
        pushing = asyncio.create_task(self._push(window))
        try:
            await self._listen(window)
        except NotFromTelegram:
            await socket.close(code=NOT_SIGNED)
        except (ValidationError, TimeoutError):
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        except ConnectionError:
            pass  # The page connects again, and repeats what it has no answer to.
        finally:
            pushing.cancel()
            self._forget(window)
        return socket

    def committed(self, effects: Effects) -> None:
        """Wakes the windows on a chat in which an event was handled or a clock has started."""
        self._desk.committed(effects)
        chats = {timer.note.place.chat for timer, kind in effects.timers if kind == "turn"}
        if cause := effects.cause:
            migrated = MIGRATED.read(cause)
            chats.add(migrated.old if migrated else cause.place.chat)
        for chat in chats:
            for window in self._in_chat.get(chat, ()):
                if effects.game and effects.game == window.game:
                    window.news = [*window.news, *news(effects, window.place, [])][-_NEWS_KEPT:]
                window.changed.set()

    async def close(self, _application: web.Application) -> None:
        windows = [window for windows in self._of_user.values() for window in windows]
        await asyncio.gather(*(each.socket.close(code=WSCloseCode.GOING_AWAY) for each in windows))

    async def _listen(self, window: Window) -> None:
        clock = self._world.clock
        frame = await asyncio.wait_for(window.socket.receive(), GREETING_SECONDS)
        while frame.type is WSMsgType.TEXT:
            request = Request.model_validate_json(frame.data)
            user = signer(request.launch, self._token, clock.now())
            if window.user is NOBODY:
                window.user = user
                await self._make_room(window)
            if user.id != window.user.id:
                raise NotFromTelegram
            # Whoever asks too fast waits, and is not read meanwhile.
            await clock.sleep(self._requests.reserve(user.id, clock.monotonic()))
            async with window.turn:
                try:
                    answer = await self._desk.answer(user, request)
                except Refusal as error:
                    answer = Answer(0, refused=True, toast=plain_text(error.reason))
                await self._answer(window, request.id, answer)
            frame = await window.socket.receive()

    async def _make_room(self, window: Window) -> None:
        windows = self._of_user[window.user.id]
        windows.append(window)
        if len(windows) > MOST_WINDOWS:
            await windows.pop(0).socket.close(code=REPLACED)

    async def _answer(self, window: Window, request_id: str, answer: Answer) -> None:
        window.game, window.news = answer.game, answer.said
        update = await self._update(window)
        await _send(
            window, {"id": request_id, "refused": answer.refused, "toast": answer.toast} | update
        )

    async def _push(self, window: Window) -> None:
        with suppress(ConnectionError):
            while await window.changed.wait():
                async with window.turn:
                    if not window.changed.is_set():  # An answer has carried the change.
                        continue
                    before, update = window.shown, await self._update(window)
                    if update["page"] != before or update["said"]:
                        await _send(window, update)

    async def _update(self, window: Window) -> Json:
        window.changed.clear()
        game, said, window.news = window.game, window.news, []
        window.shown = await self._page(window)
        if window.game != game or not window.shown:  # They may no longer hear of that game.
            said = []
        return {"page": window.shown, "said": [screens.said(self._world, each) for each in said]}

    async def _page(self, window: Window) -> Json | None:
        """The right to see it is checked each time. Whoever has lost it is sent home."""
        try:
            scene, record = await self._desk.admit(window.user, window.game)
            self._watch(window, scene.place)
            return screens.game(scene, record) if record else screens.home(scene)
        except ShutOut:
            self._watch(window, Place(0))
            return None
        except (Refusal, ValueError) as error:
            if not window.game:
                raise
            if isinstance(error, ValueError):
                log.error("Game %d cannot be read, and is not shown in the app.", window.game)
            window.game = 0
            return await self._page(window)

    def _watch(self, window: Window, place: Place) -> None:
        if place == window.place:
            return
        left = self._in_chat[window.place.chat]
        left.discard(window)
        if not left:
            del self._in_chat[window.place.chat]
        window.place = place
        if place.chat:
            self._in_chat[place.chat].add(window)

    def _forget(self, window: Window) -> None:
        self._watch(window, Place(0))
        others = [each for each in self._of_user.pop(window.user.id, ()) if each is not window]
        if others:
            self._of_user[window.user.id] = others


async def _send(window: Window, message: Json) -> None:
    await window.socket.send_frame(to_json(message), WSMsgType.TEXT)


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
