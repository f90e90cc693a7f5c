"""Lines in and out of the terminal chat, from a keyboard or a pipe."""

import asyncio
import io
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from bot.playground.local_bot import local_bot
from bot.playground.terminal import TerminalChat, aside, printable

_GREETING = (
    "Wordnight in your terminal. Type #1 to press a button, or :help for groups and more. Games "
    "are kept in {database}.\nTo run it on Telegram, get a token from @BotFather (send it "
    "/newbot), and then run: wordnight setup"
)


class Pipe:
    """Echoes each line after its prompt, so that the output reads as a dialogue."""

    def __init__(self) -> None:
        self._unread: list[str] = []
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")

    def read(self, prompt: str) -> str:
        self.flush()
        line = input()
        click.echo(prompt + printable(line.strip()))
        return line

    def show(self, text: str) -> None:
        # Kept for the main thread, where a reader that has gone away ends the program quietly.
        self._unread.append(text)

    def flush(self) -> None:
        while self._unread:
            click.echo(f"{self._unread.pop(0)}\n")


class Keyboard:
    """Shows a message that comes while the player is typing above the half-typed line."""

    def __init__(self) -> None:
        self._prompt = ""
        self._typed: Callable[[], str] = str
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if sys.platform != "win32":
            import readline  # Importing it is what gives `input` history and editing.

            self._typed = readline.get_line_buffer

    def read(self, prompt: str) -> str:
        self._prompt = prompt
        try:
            return input(prompt)
        finally:
            self._prompt = ""

    def show(self, text: str) -> None:
        if prompt := self._prompt:
            click.echo(f"\r\x1b[K{text}\n\n{prompt}{self._typed()}", nl=False)
        else:
            click.echo(f"{text}\n")

    def flush(self) -> None:
        click.echo()


def converse(database: Path, language: str) -> None:
    console = Keyboard() if sys.stdin.isatty() else Pipe()
    running = AsyncExitStack()

    async def start() -> TerminalChat:
        bot = await running.enter_async_context(local_bot(database, language))
        chat = TerminalChat(bot, console.show)
        await bot.settle()
        return chat

    # Turn clocks run on while the main thread, which alone hears Ctrl-C, waits for a line.
    with background_loop() as run:
        try:
            chat = run(start())
            if isinstance(console, Keyboard):
                console.show(aside(_GREETING.format(database=database)))
                run(chat.enter("/start"))
            while (line := console.read(chat.prompt)).strip().lower() != ":quit":
                run(chat.enter(line))
        except (EOFError, KeyboardInterrupt):
            console.flush()
        finally:
            run(running.aclose())


@contextmanager
def background_loop() -> Iterator[Callable[[Coroutine[Any, Any, Any]], Any]]:
    """Gives a function that runs a coroutine in another thread, and waits for its result."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield lambda work: asyncio.run_coroutine_threadsafe(work, loop).result()
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
