"""A group's game, brought into a state in which the next line of a script could be a move."""

import re
from random import Random
from typing import Any

from bot.chat.game_steps import game_of
from bot.store import games
from engines.chain.rules import Demands
from wordlists.words import Pack, words_of

LONGEST_GAME = 20
_ONE_WORD = re.compile(r"(?:/g )?\W*([^\W\d_]+(?:-[^\W\d_]+)*)\W*(?: :D)?")


class Board:
    """`host` starts the games, and has no line in the script."""

    command: str

    def __init__(self, host: Any, code: str) -> None:
        self.host, self.words = host, words_of(code)
        # Animals and food are plainly moves, whatever the lists of talk hold.
        themes = [words_of(code, Pack(theme)) for theme in ("animals", "food")]
        self.unplayed = sorted({word for theme in themes for word in self.choices(theme)})
        Random(code).shuffle(self.unplayed)

    def choices(self, theme: Any) -> list[str]:
        raise NotImplementedError

    def movers(self) -> list[int]:
        """Who made each move of the game."""
        raise NotImplementedError

    async def prepare(self, player: Any, word: str) -> None:
        if len(self.movers()) >= LONGEST_GAME:
            await self.restart(self.host)

    def fitting(self, text: str) -> str:
        """The one word of the text, if it has the shape of a move."""
        match = _ONE_WORD.fullmatch(text)
        word = self.words.read(match[1].replace("-", "")) if match else ""
        return word if len(word) > 1 and self.words.language.spells(word) else ""

    async def restart(self, starter: Any) -> None:
        await self.host.says("/stop")
        await starter.says(f"{self.command} {self.words.language.code}")


class WordleBoard(Board):
    command = "/wordle 5 tries=30"

    def choices(self, theme: Any) -> list[str]:
        return list(theme.secrets(5))

    def movers(self) -> list[int]:
        return [guess.user for guess in self.host.state.guesses]

    def fitting(self, text: str) -> str:
        return word if len(word := super().fitting(text)) == 5 else ""

    async def prepare(self, player: Any, word: str) -> None:
        """The word is neither the secret nor on the board, and the player may guess again."""
        await super().prepare(player, word)
        while self.movers()[-2:] == [player.id] * 2 or word in self._taken():
            await self.restart(self.host)

    def _taken(self) -> list[str]:
        state = self.host.state
        return [state.secret, *(guess.text for guess in state.guesses)]


class ChainBoard(Board):
    command = "/chain"

    def choices(self, theme: Any) -> list[str]:
        return [word for length in (4, 5, 6, 7) for word in theme.secrets(length)]

    def movers(self) -> list[int]:
        return [move.player for move in self.host.state.moves]

    async def prepare(self, player: Any, word: str) -> None:
        """Rewrites the stored link, so that the word begins with it."""
        await super().prepare(player, word)
        if self.host.state.played_as(word):
            await self.restart(self.host)
        if word:
            app, record = self.host.stage.app, self.host.record
            link = Demands(starts=(self.words.language.link_letters(word)[:1],))
            record.state = game_of(record).dump(self.host.state.with_turn(demands=link))
            await app.db.commit([games.update(record)])


BOARDS = {"wordle": WordleBoard, "chain": ChainBoard}
