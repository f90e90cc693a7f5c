"""The terminal chat: what a typed line means, and who is speaking where."""

import re
from collections.abc import Callable
from pathlib import Path

from bot.playground.api.keyboard import Button
from bot.playground.api.model import Chat, Message
from bot.playground.api.people import deep_link
from bot.playground.local_bot import LocalBot
from bot.playground.terminal_chat.printing import Printer, aside

HELP = """\
#2              press button 2 (or by its label: #play again)
Bob: crane      speak as Bob in the group; any one-word name will do
:private        go to the speaker's private chat (also :group, :channel)
:as Bob         become Bob, and stay in this kind of chat
:reply TEXT     reply to the bot's last message
:quote TEXT     reply to the speaker's own last message
:upload FILE    send a file
:skip           skip the clock to the end of the turn (:skip daily, to the next daily post)
:quit           leave (or Ctrl-D)"""

_SPEAKER = re.compile(r"([^\W\d_][\w-]{0,31}):\s+(.+)")


class Mistake(Exception):
    """A line that cannot be acted on. The chat says why, and goes on."""


class TerminalChat:
    def __init__(self, bot: LocalBot, show: Callable[[str], None]) -> None:
        self._bot = bot
        self._show = show
        self._printer = Printer()
        self._speaker = bot.owner
        self._chat = bot.owner.chat
        bot.server.on_bot_message(self._on_message)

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
            self._speaker, self._chat = self._bot.player(spoken[1]), self._bot.group
            line = spoken[2]
        if line.startswith("#"):
            await self._press(*self._choice(line[1:].strip()))
        elif line.startswith(":"):
            order, _, argument = line[1:].partition(" ")
            await self._obey(order.lower(), argument.strip())
        elif line:
            self._speaker.say(line, self._chat)

    async def _obey(self, order: str, argument: str) -> None:
        match order, argument:
            case "private", "":
                self._chat = self._speaker.chat
            case "group", "":
                self._chat = self._bot.group
            case "channel", "":
                self._chat = self._bot.channel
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
                self._speaker.say("", self._chat, document=_document(path))
            case "skip", "" | "turn" | "daily":
                report = await self._bot.skip(
                    "daily" if argument == "daily" else "turn", self._chat
                )
                self._show(aside(report))
            case _:
                self._show(aside(HELP))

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
        if link := deep_link(url):
            self._chat = self._speaker.chat if link[0] == "start" else self._bot.group
            self._speaker.follow(url, self._bot.group)
        else:
            self._show(aside(url))

    def _last(self, wanted: Callable[[Message], bool]) -> Message:
        for message in reversed(self._chat.messages.values()):
            if wanted(message):
                return message
        raise Mistake("There is no such message in this chat yet.")

    def _on_message(self, message: Message) -> None:
        if lines := self._printer.lines(message):
            notes = [] if message.chat is self._chat else [f"in {self._name_of(message.chat)}"]
            notes += ["edited"] if message.is_edit else []
            heading = [aside(f"({', '.join(notes)})")] if notes else []
            self._show("\n".join([*heading, *lines]))

    @staticmethod
    def _name_of(chat: Chat) -> str:
        if chat.kind == "private":
            return f"{chat.title}'s private chat"
        return "the channel" if chat.kind == "channel" else "the group"


def _document(name: str) -> tuple[str, bytes]:
    path = Path(name.strip("'\"")).expanduser()
    try:
        return path.name, path.read_bytes()
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
