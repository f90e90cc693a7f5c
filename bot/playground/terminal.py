"""The terminal chat: acts on lines from a keyboard or a pipe, and prints the bot's answers."""

import asyncio
import io
import re
import sys
import tempfile
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import click

from bot.playground.api.markup import Button, Formatted
from bot.playground.api.model import Chat, File, Message
from bot.playground.api.people import deep_link
from bot.playground.api.wire import Json
from bot.playground.local_bot import LocalBot, local_bot
from bot.playground.skipping import GOALS
from bot.playground.view import link_to, tree

HELP = """\
#2              press button 2 (or by its label: #play again)
Bob: crane      speak as Bob in the group, or in these comments; any one-word name will do
:private        go to the speaker's private chat (also :group, :channel)
:comments       go to the comments under the channel's last post
:as Bob         become Bob, and stay in this kind of chat
:reply TEXT     reply to the bot's last message
:quote TEXT     reply to the speaker's own last message
:upload FILE    send a file
:send Bob       after "Send to a friend", become Bob and open the link
:skip           skip the clock to the end of the turn (also :skip round, daily or event)
:pacing on      make the bot keep to Telegram's pace (or off)
:privacy on     in a group, let the bot see only commands and replies (or off)
:quit           leave (or Ctrl-D)"""

_SPEAKER = re.compile(r"([^\W\d_][\w-]{0,31}):\s+(.+)")
_STYLES = {
    "bold": {"bold": True},
    "italic": {"italic": True},
    "underline": {"underline": True},
    "strikethrough": {"strikethrough": True},
    "spoiler": {"dim": True},
}
_COLOURS = {None: None, "primary": "blue", "success": "green", "danger": "red"}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_GREETING = (
    "Wordnight in your terminal. Type #1 to press a button, or :help for groups and more. Games "
    "are kept in {database}.\nTo run it on Telegram, get a token from @BotFather (send it "
    "/newbot), and then run: wordnight setup"
)


class Mistake(Exception):
    """A line that cannot be acted on. The chat says why, and goes on."""


class TerminalChat:
    def __init__(self, bot: LocalBot, show: Callable[[str], None]) -> None:
        self._bot = bot
        self._show = show
        self._printer = Printer()
        self._speaker = bot.owner
        self._chat = bot.owner.chat
        self._post: Message | None = None
        """In the comments, the copy of the post that they stand under."""
        self._shared_link = ""
        self._reactions: dict[tuple[int, int], str] = {}
        bot.server.on_bot_message(self._on_message)
        bot.server.world.watchers.append(self._on_reaction)

    @property
    def prompt(self) -> str:
        place = "" if self._chat.kind == "private" else f" in {self._name_of(self._chat)}"
        return f"{self._speaker.name}{place}> "

    async def enter(self, line: str) -> None:
        """Act on one line, and wait for the bot's answer."""
        self._printer.start_turn()
        try:
            await self._act(line.strip())
        except Mistake as mistake:
            self._show(aside(str(mistake)))
        await self._bot.settle()

    async def _act(self, line: str) -> None:
        if spoken := _SPEAKER.fullmatch(line):
            self._speaker, line = self._bot.player(spoken[1]), spoken[2]
            if not self._post:
                self._go(self._bot.group)
        if line.startswith("#"):
            await self._press(*self._choice(line[1:].strip()))
        elif line.startswith(":"):
            order, _, argument = line[1:].partition(" ")
            await self._obey(order.lower(), argument.strip())
        elif line:
            self._speaker.say(line, self._chat, reply_to=self._post)

    async def _obey(self, order: str, argument: str) -> None:
        match order, argument:
            case "private", "":
                self._go(self._speaker.chat)
            case "group", "":
                self._go(self._bot.group)
            case "channel", "":
                self._go(self._bot.channel)
            case "comments", "":
                self._go_to_comments()
            case "send", name if name:
                if not self._shared_link:
                    raise Mistake('There is no link to send. Press "Send to a friend" first.')
                self._speaker = self._bot.player(name)
                self._open(self._shared_link)
            case "pacing", "on" | "off":
                await self._bot.switch(paced=argument == "on")
                self._show(aside(f"Telegram's pacing is {argument}."))
            case "privacy", "on" | "off":
                await self._bot.switch(privacy_mode=argument == "on")
                self._show(aside(f"Privacy mode is {argument}."))
            case "as", name if name:
                self._speaker = self._bot.player(name)
                if self._chat.kind == "private":
                    self._chat = self._speaker.chat
            case "reply", text if text:
                self._speaker.say(text, reply_to=self._last(lambda said: said.from_bot))
            case "quote", text if text:
                own = self._last(lambda said: said.sender == self._speaker.user)
                self._speaker.say(text, reply_to=own)
            case "upload", path if path:
                self._speaker.say("", self._chat, reply_to=self._post, document=_document(path))
            case "skip", _ if goals := [goal for goal in GOALS if goal == (argument or "turn")]:
                self._show(aside(await self._bot.skip(goals[0], self._chat, self._post)))
            case _:
                self._show(aside(HELP))

    def _go(self, chat: Chat, post: Message | None = None) -> None:
        self._chat, self._post = chat, post

    def _go_to_comments(self) -> None:
        if not (posts := self._bot.channel.messages):
            raise Mistake("The channel has no post yet. Type :channel, and then write one.")
        self._go(self._bot.discussion, self._bot.discussion.copy_of(max(posts)))

    def _choice(self, wanted: str) -> tuple[Message, Button]:
        choices = self._printer.choices
        if not choices:
            raise Mistake("There is no button to press yet. Try /start.")
        numbered = {str(number): choice for number, choice in enumerate(choices, start=1)}
        labelled = [choice for choice in choices if wanted.lower() in choice[1].text.lower()]
        if wanted in numbered:
            return numbered[wanted]
        if labelled and wanted and not wanted.isdecimal():
            return labelled[-1]
        raise Mistake(f"There is no button #{wanted}. The last one is #{len(choices)}.")

    async def _press(self, message: Message, button: Button) -> None:
        if button.url:
            self._open(button.url)
        elif button.copy_text:
            self._show(aside(button.copy_text))
        elif message.chat.kind == "private" and message.chat is not self._speaker.chat:
            name = message.chat.title
            raise Mistake(f"That button is in {name}'s private chat. Type :as {name} first.")
        else:
            press = self._speaker.press(message, button)
            await self._bot.settle()
            if press.toast:
                self._show(f"{aside('(pop-up)')} {press.toast}")
            if press.url:
                self._open(press.url)

    def _open(self, url: str) -> None:
        shared = (self._bot.group, self._bot.channel)
        if link := deep_link(url):
            self._go(self._speaker.chat if link[0] == "start" else self._bot.group)
            self._speaker.follow(url, self._bot.group)
        elif chats := [chat for chat in shared if f"{url}/".startswith(f"{link_to(chat)}/")]:
            self._go(chats[0])
        elif url.startswith("https://t.me/share/url?"):
            self._shared_link = parse_qs(urlsplit(url).query)["url"][0]
            self._show(aside("Who gets the link? Type :send Bob, or any other name."))
        else:
            self._show(aside(url))

    def _last(self, wanted: Callable[[Message], bool]) -> Message:
        post = self._post and self._post.copied_post
        for message in reversed(self._chat.messages.values()):
            if wanted(message) and message.commented_post == post:
                return message
        raise Mistake("There is no such message in this chat yet.")

    def _on_message(self, message: Message) -> None:
        if lines := self._printer.lines(message):
            notes = [] if message.chat is self._chat else [f"in {self._name_of(message.chat)}"]
            notes += ["edited"] if message.is_edit else []
            heading = [aside(f"({', '.join(notes)})")] if notes else []
            self._show("\n".join([*heading, *lines]))

    def _on_reaction(self, message: Message) -> None:
        key, emoji = (message.chat.id, message.id), message.chat.reactions.get(message.id)
        if emoji and self._reactions.get(key) != emoji:
            self._reactions[key] = emoji
            self._show(f"{emoji} {aside(f'(reaction to {message.sender.name}: {message.text})')}")

    def _name_of(self, chat: Chat) -> str:
        if chat is self._bot.discussion:
            return "the comments"
        if chat.kind == "private":
            return f"{chat.title}'s private chat"
        return "the channel" if chat.kind == "channel" else "the group"


def _document(name: str) -> tuple[str, bytes]:
    path = Path(name.strip("'\"")).expanduser()
    try:
        return path.name, path.read_bytes()
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None


class Printer:
    """Numbers the buttons that it shows, and saves the files."""

    def __init__(self) -> None:
        self.choices: list[tuple[Message, Button]] = []
        self._renumber = False
        self._shown: dict[tuple[int, int], Message] = {}
        self._folder: Path | None = None

    def start_turn(self) -> None:
        """The next buttons are numbered from one again. Until they come, the old ones stand."""
        self._renumber = True

    def lines(self, message: Message) -> list[str]:
        """What is new in this message: of an edit, only the parts that changed."""
        before = self._shown.get((message.chat.id, message.id))
        self._shown[message.chat.id, message.id] = message
        lines = []
        if message.file and not (before and before.file == message.file):
            kind = "Picture" if message.photo else "File"
            lines.append(aside(f"{kind}: {self._save(message.file)}"))
        if message.text and not (before and before.body == message.body):
            lines.append("".join(_node(node, {}) for node in tree(message.body)))
        rows = [*_links_to_bot(message.body), *message.keyboard]
        if rows and self._renumber:
            self.choices, self._renumber = [], False
        for row in rows:
            lines.append("  ".join(self._choice(message, button) for button in row))
        return lines

    def _choice(self, message: Message, button: Button) -> str:
        self.choices.append((message, button))
        number = click.style(f"[#{len(self.choices)}]", fg="cyan")
        return f"{number} {click.style(printable(button.text), fg=_COLOURS[button.style])}"

    def _save(self, file: File) -> Path:
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="wordnight-"))
        path = self._folder / f"{file.id[:6]}-{Path(file.name).name}"
        path.write_bytes(file.content)
        return path


def _links_to_bot(body: Formatted) -> list[tuple[Button, ...]]:
    """A terminal can follow a link in the text only as a button."""
    return [
        (Button(body.text[entity.start : entity.end], url=entity.url),)
        for entity in body.entities
        if entity.url and deep_link(entity.url)
    ]


def _node(node: str | Json, style: dict[str, Any]) -> str:
    if isinstance(node, str):
        return click.style(printable(node), **style) if style else printable(node)
    inner = style | _STYLES.get(node["kind"], {})
    text = "".join(_node(child, inner) for child in node["children"])
    url = node["url"] or ""
    return f"{text} {aside(f'<{url}>')}" if url.startswith("http") else text


def aside(text: str) -> str:
    """The terminal chat's own words, set apart from the bot's."""
    return click.style(printable(text), dim=True)


def printable(text: str) -> str:
    return _CONTROLS.sub("�", text)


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
