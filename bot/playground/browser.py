"""The browser chat: serves the page on loopback, takes its actions, and sends it the news."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qs, quote, urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.locales.speaker import N_, speaker
from bot.operating.ports import page_files, serving
from bot.playground import view
from bot.playground.api.markup import Button
from bot.playground.api.methods import MAX_DOWNLOAD_BYTES
from bot.playground.api.model import BOT, Chat, Message
from bot.playground.api.people import Person, deep_link
from bot.playground.api.wire import Json, Params, Refusal, Upload, read_params
from bot.playground.local_bot import LocalBot
from bot.playground.skipping import GOALS
from bot.settings import LOOPBACK, Address

PLAYERS = ("Ann", "Bob", "Cleo", "Dan")
_PRESS_SECONDS = 15
"""How long a button waits for the bot's answer."""
_PAGE = Path(__file__).with_name("page")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; frame-src http://127.0.0.1:*; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@asynccontextmanager
async def serve_page(bot: LocalBot, port: int) -> AsyncIterator[str]:
    """Serve on loopback while entered, and give the page's address."""
    chat = BrowserChat(bot)
    application = web.Application(middlewares=[_guard], client_max_size=MAX_DOWNLOAD_BYTES)
    application.on_response_prepare.append(_add_headers)
    application.add_routes(
        [
            web.get("/", chat.index),
            web.get("/page/{name}", page_files(*_PAGE.iterdir())),
            web.get("/files/{id}", chat.file),
            web.get("/news", chat.news),
            web.post("/{action}", chat.act),
        ]
    )
    async with serving(application, Address(LOOPBACK, port), "--port") as taken:
        yield f"http://{LOOPBACK}:{taken}/"


class BrowserChat:
    def __init__(self, bot: LocalBot) -> None:
        self._bot = bot
        self._world = bot.server.world
        self._speaker = speaker(bot.app.settings.language)
        self._players = [bot.player(name) for name in PLAYERS]
        self._readers: set[asyncio.Queue[Json]] = set()
        self._world.watchers.append(self._on_change)

    async def index(self, request: web.Request) -> web.Response:
        html = view.page((_PAGE / "index.html").read_text("utf-8"), self._speaker)
        return web.Response(text=html, content_type="text/html")

    async def file(self, request: web.Request) -> web.Response:
        file = self._world.files.get(request.match_info["id"])
        if file is None:
            raise web.HTTPNotFound
        if file.size:
            return web.Response(body=file.content, content_type="image/png")
        disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(body=file.content, headers={"Content-Disposition": disposition})

    async def news(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        queue: asyncio.Queue[Json] = asyncio.Queue()
        queue.put_nowait(self._scene())
        self._readers.add(queue)
        relay = asyncio.create_task(_relay(queue, socket))
        try:
            await socket.receive()  # The page says nothing here, so this is its goodbye.
        finally:
            self._readers.discard(queue)
            relay.cancel()
        return socket

    async def act(self, request: web.Request) -> web.Response:
        try:
            params = await read_params(request)
        except web.HTTPRequestEntityTooLarge:
            raise self._mistake(N_("A bot cannot read a file of over 20 MB.")) from None
        player = self._bot.players.get(params.integer("player"))
        chat = self._world.chats.get(params.integer("chat"))
        if player is None or chat is None or not chat.member(player.user).is_present:
            raise self._mistake(N_("That player is not in that chat. Reload the page."))
        match request.match_info["action"]:
            case "say":
                return web.json_response(self._say(player, chat, params))
            case "press":
                return web.json_response(await self._press(player, chat, params))
            case "follow":
                return web.json_response(self._follow(player, params.text("url") or ""))
            case "launch":
                return web.json_response(self._launch(player, params.text("url") or ""))
            case "menu":
                menu = [] if chat.kind == "channel" else self._world.menu(chat, player.user)
                return web.json_response(menu)
            case "skip":
                return web.json_response(await self._skip(chat, params))
            case "switch":
                return web.json_response(await self._switch(params))
            case "add":
                return web.json_response(await self._add_bot(chat))
        raise web.HTTPNotFound

    def _say(self, player: Person, chat: Chat, params: Params) -> Json:
        # A form turns every line end into CRLF.
        text = (params.text("text") or "").replace("\r\n", "\n")
        upload = params.values.get("file")
        document = (upload.name, upload.content) if isinstance(upload, Upload) else None
        if not text.strip() and not document:
            raise self._mistake(N_("A message needs some text or a file."))
        post = chat.copy_of(params.integer("post"))
        reply_to = chat.messages.get(params.integer("reply_to"), post)
        return {"id": player.say(text, chat, reply_to=reply_to, document=document).id}

    async def _press(self, player: Person, chat: Chat, params: Params) -> Json:
        message = chat.messages.get(params.integer("message"))
        if message is None:
            raise self._mistake(N_("That message has been deleted."))
        press = player.press(message, Button("", data=params.text("data") or ""))
        with suppress(TimeoutError):
            await asyncio.wait_for(press.answered.wait(), _PRESS_SECONDS)
        return {"toast": press.toast, "alert": press.alert, "url": press.url}

    def _follow(self, player: Person, url: str) -> Json:
        if not deep_link(url):
            raise self._mistake(N_("Telegram would not open this link."))
        opened = player.follow(url, self._bot.group).chat
        return {"kind": "private" if opened is player.chat else "group"}

    def _launch(self, player: Person, url: str) -> Json:
        """A `startapp` link opens the main app, and a button the address that it carries."""
        app = self._world.main_app
        start = parse_qs(urlsplit(url).query).get("startapp", [""])[0]
        address = url if url.startswith(app) else f"{app}?tgWebAppStartParam={quote(start)}"
        return {"address": address, "launch_data": self._bot.server.launch_data(player, start)}

    async def _skip(self, chat: Chat, params: Params) -> Json:
        goal = next((goal for goal in GOALS if goal == params.text("goal")), None)
        report = await self._bot.skip(goal or "turn", chat, chat.copy_of(params.integer("post")))
        self._tell({"kind": "clock", "now": self._bot.clock.now()})
        return {"report": report}

    async def _switch(self, params: Params) -> Json:
        switches = {name: params.flag(name) for name in self._switches() if name in params.values}
        await self._bot.switch(**switches)
        self._tell({"kind": "switches", "switches": self._switches()})
        return {}

    async def _add_bot(self, chat: Chat) -> Json:
        if chat.kind == "channel" and not chat.member(BOT).is_present:
            await self._bot.add_to(chat)
            self._tell(self._scene())
        return {"owner": self._bot.owner.id}

    def _mistake(self, text: str) -> web.HTTPBadRequest:
        return web.HTTPBadRequest(text=self._speaker.plain(text))

    def _switches(self) -> Json:
        return {"paced": self._bot.paced, "privacy_mode": self._bot.privacy_mode}

    def _scene(self) -> Json:
        bot = self._bot
        roles = {
            bot.group: "group",
            bot.channel: "channel",
            bot.new_channel: "new_channel",
            bot.discussion: "comments",
        }
        return {
            "kind": "scene",
            "now": bot.clock.now(),
            "bot": view.user(BOT),
            "players": [view.user(player.user) for player in self._players],
            "switches": self._switches(),
            "menuButton": self._world.menu_button,
            "chats": [
                view.chat(chat, self._speaker) | {"role": roles.get(chat, "private")}
                for chat in self._world.chats.values()
            ],
        }

    def _on_change(self, message: Message) -> None:
        if not message.current:
            self._tell({"kind": "deleted", "chat": message.chat.id, "id": message.id})
        elif not message.copied_post:
            self._tell({"kind": "message", "message": view.message(message)})

    def _tell(self, news: Json) -> None:
        for queue in self._readers:
            queue.put_nowait(news)


async def _relay(queue: asyncio.Queue[Json], socket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_json(await queue.get())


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
