"""Scripted players. They keep their own record of every move, for the audit to hold against."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import cycle, pairwise
from random import Random
from typing import Any, NamedTuple

from benchmarks.app_player import AppPlayer
from benchmarks.chain import chain_index
from benchmarks.groups import never_answers
from benchmarks.process import BotProcess, until
from bot.games import GAMES
from bot.playground.api.model import Chat, Message
from bot.playground.api.people import Person

_GAMES = {game.name: game for game in GAMES}
PATIENCE = 600
PAUSE = 1.5
"""The longest that a player thinks, in seconds."""
IN_APP = 0.4
"""The share of games whose moves and hints are made in the app."""


class Stored(NamedTuple):
    id: int
    live: bool
    state: Any


def load(game: str, stored_format: int, state: str) -> Any:
    return _GAMES[game].load(stored_format, state)


class Peephole:
    """Each chat's latest game, secret and all, read from the database for every table at once."""

    def __init__(self, bot: BotProcess) -> None:
        self._bot = bot
        self.latest: dict[int, Stored] = {}

    async def watch(self) -> None:
        sql = "SELECT chat_id, max(id), live, game, format, state FROM games GROUP BY chat_id"
        while True:
            for chat, game_id, live, *stored in self._bot.query(sql):
                self.latest[chat] = Stored(game_id, live, load(*stored))
            await asyncio.sleep(0.2)


@dataclass
class Played:
    game: str
    id: int
    in_app: bool
    daily: bool = False
    moves: list[tuple[int, str]] = field(default_factory=list)
    hints: int = 0
    night: int = 0
    """The id of the game night that it is a round of."""


class Party:
    """The people of one chat. Most moves wait for no reply, so they pile up in an outage."""

    def __init__(
        self, chat: Chat, people: Sequence[Person], peephole: Peephole, random: Random
    ) -> None:
        self.chats = [chat]
        """The group, then the supergroup that it became."""
        self.people = people
        self.phones: dict[int, AppPlayer] = {}
        self.played: list[Played] = []
        self.before_move: Callable[[Party], None] = lambda party: None
        self._peephole = peephole
        self._random = random
        self._turns = cycle(people)

    async def play(self, first: int, go_on: Callable[[], bool]) -> None:
        scripts = [self._wordle, self._mastermind, self._chain, self._snake]
        scripts += [self._letters, self._quiz]
        if len(self.people) == 1:
            await self._daily()
        else:
            scripts.append(self._night)
        while True:
            await scripts[(first + len(self.played)) % len(scripts)]()
            if not go_on():
                return

    def new_messages(self) -> list[Message]:
        return [message for chat in self.chats for message in chat.bot_log if not message.is_edit]

    def whole_games(self) -> int:
        """Those that end with an offer to play again, which a night's rounds do not."""
        return sum(not game.night for game in self.played)

    def endings(self) -> int:
        """How many games the chat has seen end. A repeated reply counts once."""
        return sum(
            any(button.data and button.data.startswith("new:") for button in now.buttons)
            for before, now in pairwise([None, *self.new_messages()])
            if not before or before.html != now.html
        )

    async def _daily(self) -> None:
        # Where it is about noon, so that no midnight falls within the run.
        await self._say(f"/subscribe wordle 06:00 UTC{12 - datetime.now(UTC).hour:+}")
        game = await self._start("wordle", "/daily wordle")
        self.played[-1].daily = True
        await self._guess([*self._random.sample(never_answers(), 2), game.secret], hints=0)

    async def _wordle(self) -> None:
        game = await self._start("wordle", "/wordle")
        await self._guess([*self._random.sample(never_answers(), 4), game.secret], hints=0)

    async def _mastermind(self) -> None:
        game = await self._start("mastermind", "/mastermind")
        wrong = [code for code in ("1122", "3344", "5566", "1234") if code != game.secret]
        await self._guess([*wrong, game.secret], hints=1)

    async def _snake(self) -> None:
        game = await self._start("snake", "/snake easy")
        await self._guess(list(game.hunt.puzzle.paths), hints=1)

    async def _letters(self) -> None:
        game = await self._start("letters", "/letters")
        await self._guess(game.deal.goals, hints=1)

    async def _quiz(self) -> None:
        game = await self._start("quiz", "/quiz 3")
        await self._guess([question.word for question in game.course.questions], hints=0)

    async def _chain(self) -> None:
        await self._start("chain", "/chain team" if len(self.people) > 1 else "/chain")
        played = self.played[-1]
        for _ in range(5):
            game = self._latest()
            fitting = game.state.demands.answers(chain_index("en"), set(game.state.words))
            await self._move(next(fitting))
            await self._until(lambda now, then=game.state: now.state.moves != then.moves, played)
        await self._say("/stop")

    async def _night(self) -> None:
        await self._start("night", "/night wordle wordle")
        night = self.played[-1].id
        await self._say("/join", self.people[1])
        await self._say("/go")
        await self._round(night)
        # Going on after a pause also cuts the break short, unless the round has begun by then.
        await until(
            lambda: not self._latest().live or self._latest().id > self.played[-1].id, PATIENCE, 0.1
        )
        await self._say("/night pause")
        await self._say("/night resume")
        await self._round(night)

    async def _round(self, night: int) -> None:
        last = self.played[-1].id
        await until(lambda: self._latest().id > last, PATIENCE, step=0.1)
        game = self._latest()
        self.played.append(Played("wordle", game.id, self._random.random() < IN_APP, night=night))
        await self._guess([*self._random.sample(never_answers(), 3), game.state.secret], hints=0)

    async def _guess(self, texts: Sequence[str], hints: int) -> None:
        """A repeated guess is refused, but a repeated hint would be given: so take some."""
        for _ in range(hints):
            await self._act(self.people[0], "/hint", f"hint:{self.played[-1].id}")
            self.played[-1].hints += 1
        for text in texts:
            await self._move(text)

    async def _start(self, game: str, command: str) -> Any:
        last = self.played[-1].id if self.played else 0
        # People play ahead of the replies, but not by whole games.
        await until(lambda: self.endings() >= self.whole_games(), PATIENCE, step=0.2)
        await self._say(command)
        await until(lambda: self._latest().id > last, PATIENCE, step=0.1)
        self.played.append(Played(game, self._latest().id, self._random.random() < IN_APP))
        return self._latest().state

    async def _until(self, reached: Callable[[Stored], bool], played: Played) -> None:
        await until(lambda: (now := self._latest()).id == played.id and reached(now), PATIENCE, 0.1)

    async def _move(self, text: str) -> None:
        person = next(self._turns)
        await self._act(person, text, f"move:{self.played[-1].id}:{text}")
        self.played[-1].moves.append((person.id, text))

    async def _act(self, person: Person, in_chat: str, in_app: str) -> None:
        if self.played[-1].in_app:
            await self._think()
            await self.phones[person.id].insist("press", in_app, self.played[-1].id)
        else:
            await self._say(in_chat, person)

    async def _think(self) -> None:
        await asyncio.sleep(self._random.uniform(0, PAUSE))
        self.before_move(self)

    async def _say(self, text: str, person: Person | None = None) -> None:
        await self._think()
        (person or self.people[0]).say(text, self.chats[-1])

    def _latest(self) -> Stored:
        known = (self._peephole.latest.get(chat.id) for chat in reversed(self.chats))
        return next(filter(None, known), Stored(0, False, None))
