"""The terminal chat: what a typed line means, and who is speaking where."""

import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from bot.playground.api.keyboard import Button
from bot.playground.api.model import Chat, Message
from bot.playground.api.people import deep_link
from bot.playground.comments import commented_post, copied_post, copy_of
from bot.playground.local_bot import LocalBot
from bot.playground.skip_goals import GOALS
from bot.playground.terminal_chat.printing import Printer, aside
from bot.playground.view import link_to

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
        self._go(self._bot.discussion, copy_of(max(posts), self._bot.discussion))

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
        post = self._post and copied_post(self._post)
        for message in reversed(self._chat.messages.values()):
            if wanted(message) and commented_post(message) == post:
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
