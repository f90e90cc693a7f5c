"""Someone with the app open: speaks to the bot as the page does."""

import asyncio
from contextlib import suppress
from typing import Any
from uuid import uuid4

import aiohttp

Json = dict[str, Any]


class AppPlayer:
    def __init__(self, http: aiohttp.ClientSession, url: str, launch: str) -> None:
        self.launch = launch
        self.socket: aiohttp.ClientWebSocketResponse | None = None
        self.heard: list[Json] = []
        self._http = http
        self._url = f"{url}socket"

    @property
    def page(self) -> Any:
        return self.heard[-1]["page"]

    async def hear(self) -> Json:
        """Raises ConnectionError, with the socket's closing code, once nothing more will come."""
        assert self.socket
        frame = await self.socket.receive(timeout=600)
        if frame.type is not aiohttp.WSMsgType.TEXT:
            await self.socket.close()
            raise ConnectionError(frame.data)
        self.heard.append(frame.json())
        return self.heard[-1]

    async def ask(self, do: str, text: str = "", **fields: object) -> Json:
        """By default it is about the game on the screen."""
        if not self.socket or self.socket.closed:
            self.socket = await self._http.ws_connect(self._url)
        game = (self.page or {}).get("id", 0) if self.heard else 0
        request = {"id": uuid4().hex, "launch": self.launch, "do": do, "game": game, "text": text}
        await self.socket.send_json(request := request | fields)
        while (await self.hear()).get("id") != request["id"]:
            pass
        return self.heard[-1]

    async def insist(self, do: str, text: str, game: int) -> Json:
        """Sends one request again and again, until it is answered with a game.

        While Telegram cannot vouch for a group's member, the answer is the home screen.
        """
        request_id = uuid4().hex
        while True:
            with suppress(ConnectionError, aiohttp.ClientError):
                answer = await self.ask(do, text, game=game, id=request_id)
                if answer["page"]["screen"] != "home":
                    return answer
            if self.socket:
                await self.socket.close()
            await asyncio.sleep(0.2)
