"""The local Bot API server: HTTP on loopback for the bot, Python for everyone else."""

import asyncio
import hmac
import inspect
import itertools
import json
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, Self
from urllib.parse import urlencode

from aiohttp import web

from bot.core.clock import Clock
from bot.playground.api.faults import Fault, Faults, FloodControl
from bot.playground.api.methods import MAX_DOCUMENT_BYTES, Methods
from bot.playground.api.model import ADMIN_RIGHTS, BOT, Chat, ChatKind, Member, Message, User
from bot.playground.api.people import Admin, Person
from bot.playground.api.updates import Receiving
from bot.playground.api.wire import Params, Refusal, Refused, given, read_params, too_many_requests
from bot.playground.api.world import World

TOKEN = f"{BOT.id}:local-bot-api-server-token-0123456789"
_FIRST_USER_ID = 5_000_000_001
"""Past 32 bits, as new accounts are."""


class BotApiServer:
    """Serves one bot while it is entered. Every switch may also be set later, as an attribute."""

    def __init__(
        self,
        clock: Clock | None = None,
        *,
        port: int = 0,
        token: str = TOKEN,
        privacy_mode: bool = False,
        flood_control: bool = False,
        send_delay: float = 0,
    ) -> None:
        self.port = port
        self.token = token
        self.send_delay = send_delay
        """The real seconds between taking a message or an edit and answering."""
        self.world = World(clock or Clock(), privacy_mode=privacy_mode)
        self.updates = self.world.updates
        self.flood = FloodControl(per_chat=flood_control)
        self.faults = Faults()
        self.refused: list[Refused] = []
        """Every request turned down on its merits; injected faults are not among them."""
        self.calls: Counter[str] = Counter()
        self.unknown_methods: set[str] = set()
        """These draw a 404, as from an older server. They are not among `refused`."""
        self._user_ids = itertools.count(_FIRST_USER_ID)
        self._receiving = Receiving(self.updates, self.world.clock)
        self._methods = _methods_of(self._receiving, Methods(self.world, self.flood))

    @property
    def url(self) -> str:
        """The value for WORDNIGHT_API_URL."""
        return f"http://127.0.0.1:{self.port}"

    def launch_data(self, person: Person, start_param: str = "") -> str:
        """What Telegram hands a Mini App that this person opens, signed with the bot's token."""
        fields = {
            "auth_date": str(int(self.world.clock.now())),
            **given(start_param=start_param or None),
            "user": json.dumps(person.user.wire(), ensure_ascii=False),
        }
        signed = "\n".join(map("=".join, fields.items())).encode()
        secret = hmac.digest(b"WebAppData", self.token.encode(), "sha256")
        return urlencode(fields | {"hash": hmac.digest(secret, signed, "sha256").hex()})

    async def __aenter__(self) -> Self:
        application = web.Application(client_max_size=2 * MAX_DOCUMENT_BYTES)
        application.router.add_route("*", "/bot{token}/{method}", self._answer)
        application.router.add_get("/file/bot{token}/documents/{id}", self._download)
        self._runner = web.AppRunner(
            application, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.updates.end_poll()
        await self._runner.cleanup()
        await self._receiving.close()

    def person(
        self,
        name: str,
        language: str | None = "en",
        *,
        username: str | None = None,
        user_id: int | None = None,
        is_bot: bool = False,
    ) -> Person:
        user_id = user_id or next(self._user_ids)
        return Person(self.world, User(user_id, name, username, language, is_bot))

    def group(
        self,
        title: str,
        owner: Person,
        members: Iterable[Person] = (),
        *,
        kind: ChatKind = "supergroup",
        forum: bool = False,
        username: str | None = None,
        with_bot: bool = True,
    ) -> Chat:
        """A group that the bot is in already; no update tells of it, as `Admin.add_bot` would."""
        chat = self.world.new_chat(kind, title, username)
        chat.is_forum = forum
        chat.privacy_mode = self.world.privacy_mode
        chat.members = {person.id: Member(person.user) for person in members}
        chat.members[owner.id] = Member(owner.user, "creator")
        if with_bot:
            chat.members[BOT.id] = Member(BOT)
        return chat

    def channel(
        self, title: str, owner: Person, username: str | None = None, *, with_bot: bool = True
    ) -> Chat:
        """A channel in which the bot is an admin already, with every right."""
        chat = self.world.new_chat("channel", title, username)
        chat.members[owner.id] = Member(owner.user, "creator")
        if with_bot:
            chat.members[BOT.id] = Member(BOT, "administrator", ADMIN_RIGHTS)
        return chat

    def admin(self, chat: Chat) -> Admin:
        return Admin(self.world, chat)

    def on_bot_message(self, watcher: Callable[[Message], object]) -> None:
        """Call `watcher` with each message that the bot sends or edits."""
        self.world.bot_watchers.append(watcher)

    async def _answer(self, request: web.Request) -> web.Response:
        method, params = request.match_info["method"], Params({})
        self.calls[method] += 1
        try:
            if request.match_info["token"] != self.token:
                raise Refusal(401, "Unauthorized")
            params = await read_params(request)
            if method in self.unknown_methods:
                return _refuse(Refusal(404, "Not Found: method not found"))
            text = params.text("text") or params.text("caption") or ""
            if fault := self.faults.draw(method, params.text("chat_id"), text):
                return await self._spoil(fault, request, method, params)
            return web.json_response({"ok": True, "result": await self._call(method, params)})
        except Refusal as refusal:
            now = self.world.clock.now()
            record = Refused(method, refusal.status, refusal.description, params.values, now)
            self.refused.append(record)
            return _refuse(refusal)

    async def _call(self, method: str, params: Params) -> Any:
        if method in self.faults.answers:
            return self.faults.answers[method]
        handler = self._methods.get(method.lower())
        if handler is None:
            raise Refusal(404, "Not Found: method not found")
        result = handler(params)
        if inspect.iscoroutine(result):
            result = await result
        if self.send_delay and method.startswith(("send", "edit")):
            await asyncio.sleep(self.send_delay)
        return result

    async def _spoil(
        self, fault: Fault | Refusal, request: web.Request, method: str, params: Params
    ) -> web.Response:
        if fault is Fault.FLOOD:
            fault = too_many_requests(self.faults.retry_after)
        if isinstance(fault, Refusal):
            return _refuse(fault)
        if fault is Fault.ERROR_PAGE:
            return web.Response(status=self.faults.page_status, text="No such service")
        if fault in (Fault.LOST_ANSWER, Fault.TIMEOUT):
            await self._call(method, params)
        if fault is Fault.TIMEOUT:
            await asyncio.sleep(self.faults.silence)
        if fault is not Fault.SERVER_ERROR and request.transport:
            request.transport.abort()
        return web.Response(status=502, text="<h1>502 Bad Gateway</h1>", content_type="text/html")

    async def _download(self, request: web.Request) -> web.Response:
        file = self.world.files.get(request.match_info["id"])
        if file is None or request.match_info["token"] != self.token:
            return _refuse(Refusal(404, "Not Found"))
        return web.Response(body=file.content)


def _methods_of(*parts: object) -> dict[str, Callable[[Params], Any]]:
    """Each public method that takes `params`, by its Bot API name, in which case is ignored."""
    return {
        name.replace("_", ""): getattr(part, name)
        for part in parts
        for name, member in vars(type(part)).items()
        if not name.startswith("_") and "params" in member.__annotations__
    }


def _refuse(refusal: Refusal) -> web.Response:
    return web.json_response(refusal.wire(), status=refusal.status)
