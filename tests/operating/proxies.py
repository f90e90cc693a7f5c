"""Proxies on loopback. Whatever host they are asked for, they lead to one port on loopback."""

import asyncio
import base64
import re
from contextlib import asynccontextmanager, closing, suppress


class LocalProxy:
    def __init__(self, scheme, onward_port, login=""):
        self.scheme, self.login = scheme, login
        self.asked_for = []
        self._onward_port = onward_port

    @asynccontextmanager
    async def running(self):
        server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        with closing(server):
            self.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
            self.url = f"{self.scheme}://{self.login}{'@' * bool(self.login)}{self.address}"
            yield self

    async def _serve(self, reader, writer):
        greet = self._socks if self.scheme == "socks5" else self._http
        with closing(writer), suppress(EOFError, ConnectionError, asyncio.CancelledError):
            if (opening := await greet(reader, writer)) is not None:
                back, onward = await asyncio.open_connection("127.0.0.1", self._onward_port)
                onward.write(opening)
                await asyncio.gather(_copy(reader, onward), _copy(back, writer))

    async def _http(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        if self.login and b"Basic " + base64.b64encode(self.login.encode()) not in head:
            writer.write(b"HTTP/1.1 407 Who is it\r\nContent-Length: 0\r\n\r\n")
            return None
        self.asked_for.append(re.search(rb" (?:http://)?([^:/]+)", head)[1].decode())
        if not head.startswith(b"CONNECT"):
            return head
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return b""

    async def _socks(self, reader, writer):
        async def counted():
            return await reader.readexactly((await reader.readexactly(1))[0])

        await reader.readexactly(1)
        await counted()
        writer.write(b"\5\2" if self.login else b"\5\0")
        if self.login:
            await reader.readexactly(1)
            is_right = b":".join([await counted(), await counted()]) == self.login.encode()
            writer.write(b"\1\0" if is_right else b"\1\1")
            if not is_right:
                return None
        is_name = (await reader.readexactly(4))[3] == 3
        host = await (counted() if is_name else reader.readexactly(4))
        self.asked_for.append(host.decode() if is_name else ".".join(map(str, host)))
        await reader.readexactly(2)
        writer.write(b"\5\0\0\1" + bytes(6))
        return b""


async def _copy(reader, writer):
    with closing(writer):
        while data := await reader.read(2**16):
            writer.write(data)
