"""One WebSocket for each open app: it answers requests, and pushes each change of its game."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError
from pydantic_core import to_json

from bot.chat.scene import Refusal
from bot.core.journal import Effects
from bot.core.pacing import Buckets, Rate
from bot.events import MIGRATED, NOBODY, Place
from bot.messages import Message, plain_text
from bot.webapp import screens
from bot.webapp.requests import Answer, Desk, NotFromTelegram, Request, ShutOut, news, signer
from bot.webapp.screens import Json

log = logging.getLogger(__name__)

LARGEST_FRAME = 8192
MOST_WINDOWS = 4
"""Of one person. The oldest makes room, since it may be a phone that has lost its network."""
GREETING_SECONDS = 10
"""How long a socket may stay open without showing its launch data."""
NOT_SIGNED, REPLACED = 4401, 4429
_NEWS_KEPT = 5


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
        frame = await asyncio.wait_for(window.socket.receive(), GREETING_SECONDS)
        while frame.type is WSMsgType.TEXT:
            request = Request.model_validate_json(frame.data)
            user = signer(request.launch, self._token, self._world.clock.now())
            if window.user is NOBODY:
                window.user = user
                await self._make_room(window)
            if user.id != window.user.id:
                raise NotFromTelegram
            await self._keep_pace(user.id)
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

    async def _keep_pace(self, user: int) -> None:
        """Whoever asks too fast waits, and is not read meanwhile."""
        clock = self._world.clock
        wait = self._requests.wait(user, clock.monotonic())
        self._requests.take(user, clock.monotonic())
        await clock.sleep(wait)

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
