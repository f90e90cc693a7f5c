"""The moves of a word chain, in the compact form in which they are stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Move(NamedTuple):
    word: str
    player: int
    learned: bool = False
    trusted: bool = False
    """Accepted on the player's say-so alone, which earns no global points."""


@dataclass(frozen=True)
class Moves:
    """The moves as lines of text, which a long game reads and stores far faster than a list."""

    played: str = ""
    """The words, each followed by a space."""
    movers: tuple[int, ...] = ()
    """Everyone who has moved, once each."""
    order: str = ""
    """A character for each move, which numbers its player among `movers`: 0, 1, 2 and on."""
    marks: str = ""
    """A digit for each move: 1 if it was learned, plus 2 if it was trusted."""

    def __len__(self) -> int:
        return len(self.marks)

    def __iter__(self) -> Iterator[Move]:
        for word, player, mark in zip(self.words, self.players, map(int, self.marks), strict=True):
            yield Move(word, player, learned=bool(mark & 1), trusted=bool(mark & 2))

    def has(self, word: str) -> bool:
        return f" {word} " in f" {self.played}"

    @cached_property
    def words(self) -> list[str]:
        return self.played.split()

    @cached_property
    def players(self) -> list[int]:
        return list(map(self._mover, self.order))

    def players_backwards(self) -> Iterator[int]:
        return map(self._mover, reversed(self.order))

    def plus(self, move: Move) -> "Moves":
        movers = tuple(dict.fromkeys((*self.movers, move.player)))
        return Moves(
            f"{self.played}{move.word} ",
            movers,
            self.order + chr(ord("0") + movers.index(move.player)),
            f"{self.marks}{move.learned + 2 * move.trusted}",
        )

    def first(self, count: int) -> "Moves":
        order, played = self.order[:count], "".join(f"{word} " for word in self.words[:count])
        return Moves(played, self.movers[: len(set(order))], order, self.marks[:count])

    def _mover(self, character: str) -> int:
        return self.movers[ord(character) - ord("0")]
