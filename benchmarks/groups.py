"""Many groups with a Wordle each, and a stopwatch on their guesses."""

import asyncio
import time
from collections.abc import Sequence

from benchmarks.process import until
from bot.playground.api.model import Chat, Message
from bot.playground.api.server import BotApiServer
from wordlists.lexicon import lexicon


def never_answers(language: str = "en") -> list[str]:
    """Valid guesses that cannot end a game."""
    words = lexicon(language)
    unwanted = {*words.answers(5), *words.blocked}
    return [word for word in words.accepted.of_length(5) if word not in unwanted][::37]


class Groups:
    def __init__(self, server: BotApiServer, count: int) -> None:
        self.players = [server.person(f"Player {number}") for number in range(count)]
        self.chats = [server.group("Game night", player) for player in self.players]
        self.waits: list[float] = []
        """From each message to the bot's next in that chat, in seconds."""
        self._asked: dict[Chat, float] = {}
        self._words = iter(never_answers())
        self._last_answer = 0.0
        server.on_bot_message(self._heard)

    @property
    def unanswered(self) -> int:
        return len(self._asked)

    async def start_games(self) -> None:
        self.ask("/wordle")
        await self.answered()

    def guess(self) -> str:
        """The same new word in every group, all at once."""
        self.ask(word := next(self._words))
        return word

    async def backlog(self) -> float:
        """Guesses answered a second."""
        self.guess()
        start = time.perf_counter()
        await self.answered()
        return len(self.chats) / (self._last_answer - start)

    async def trickle(self, rate: float, count: int) -> Sequence[float]:
        self.waits, word, start = [], next(self._words), time.perf_counter()
        for number in range(count):
            await asyncio.sleep(start + number / rate - time.perf_counter())
            self._say(number, word)
        await self.answered()
        return self.waits

    def ask(self, text: str) -> None:
        for number in range(len(self.chats)):
            self._say(number, text)

    async def answered(self) -> None:
        await until(lambda: not self._asked)

    def _say(self, number: int, text: str) -> None:
        self._asked[self.chats[number]] = time.perf_counter()
        self.players[number].say(text, self.chats[number])

    def _heard(self, message: Message) -> None:
        if asked := self._asked.pop(message.chat, None):
            self._last_answer = time.perf_counter()
            self.waits.append(self._last_answer - asked)
