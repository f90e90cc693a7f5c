"""A game of word chain as it is stored, and how a word or /undo changes it."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from bot.chat.lobby import Lobby
from engines.chain.opponents import RECENT, Opponent
from engines.chain.rules import ChainIndex, Circle, Demands, Mode, Rules, index_of
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.words import Pack, Words, words_of

NAME = "chain"
BOT = 0
"""The bot's seat. No Telegram user or chat has this id."""
HINT_PRICE = 3
CALL_SECONDS = 60
"""A team game has no clock, so it waits only this long for the player whom `chaos` picked."""


class Move(NamedTuple):
    word: str
    player: int
    learned: bool = False
    trusted: bool = False
    """Accepted on the player's say-so alone, which earns no global points."""


@dataclass(frozen=True)
class Moves:
    """Kept as lines of text, so that a long game is read and stored as fast as a short one."""

    played: str = ""
    """The words, each followed by a space."""
    movers: tuple[int, ...] = ()
    """Everyone who has moved, once each."""
    order: str = ""
    """A character for each move, which numbers its player among `movers`: 0, 1, 2 and on."""
    marks: str = ""
    """A digit for each move: 1 if it was learned, plus 2 if it was trusted."""
    spellings: dict[str, str] = field(default_factory=dict)
    """How words were written, where the lists would write them otherwise."""
    aliases: dict[str, str] = field(default_factory=dict)
    """Words played in another form or under another name: toast as toasts, Mumbai as Bombay."""

    def __len__(self) -> int:
        return len(self.marks)

    def __iter__(self) -> Iterator[Move]:
        for word, player, mark in zip(self.words, self.players, map(int, self.marks), strict=True):
            yield Move(word, player, learned=bool(mark & 1), trusted=bool(mark & 2))

    @cached_property
    def words(self) -> list[str]:
        return self.played.split()

    @cached_property
    def players(self) -> list[int]:
        return list(map(self._mover, self.order))

    @property
    def last_person(self) -> int:
        return next((one for one in map(self._mover, reversed(self.order)) if one != BOT), BOT)

    def has(self, word: str) -> bool:
        return f" {word} " in f" {self.played}"

    def plus(self, move: Move, usual: str, spelling: str = "") -> "Moves":
        movers = tuple(dict.fromkeys((*self.movers, move.player)))
        return Moves(
            f"{self.played}{move.word} ",
            movers,
            self.order + chr(ord("0") + movers.index(move.player)),
            f"{self.marks}{move.learned + 2 * move.trusted}",
            self.spellings | ({move.word: spelling} if spelling else {}),
            self.aliases | ({} if usual == move.word else {usual: move.word}),
        )

    def first(self, count: int) -> "Moves":
        order, dropped = self.order[:count], self.words[count:]
        return Moves(
            "".join(f"{word} " for word in self.words[:count]),
            self.movers[: len(set(order))],
            order,
            self.marks[:count],
            {word: shown for word, shown in self.spellings.items() if word not in dropped},
            {usual: word for usual, word in self.aliases.items() if word not in dropped},
        )

    def _mover(self, character: str) -> int:
        return self.movers[ord(character) - ord("0")]


@dataclass(frozen=True)
class Question:
    """A word outside the dictionary that waits for an answer by button."""

    number: int
    player: int
    word: str
    """As it is shown."""
    meant: str = ""
    """For a likely typo, the common word."""
    seconds_left: float = 0
    """For a vote that paused the turn's clock, what was on it."""


@dataclass(frozen=True)
class Turn:
    """The wait for one word."""

    demands: Demands
    began: float = 0
    before: Demands | None = None
    """What the last player answered. Others may still be typing words for it."""
    lives: int = 0
    """Of the opponent."""
    stuck: bool = False
    """The apprentice waits to be taught its own next word."""
    called: int = 0
    """The player whom `chaos` has picked in a team game."""
    hinted: tuple[str, ...] = ()
    """The words hinted at, so that nobody pays twice for one."""
    doubt: Question | None = None
    vote: Question | None = None
    voted: bool = False
    """Whether this turn of a timed game has had its one vote."""


@dataclass(frozen=True)
class Aids:
    """The help that players have had. Each lists a player once for every time."""

    hints: tuple[int, ...] = ()
    undos: tuple[int, ...] = ()
    pauses: tuple[int, ...] = ()
    """Of the clock, for a vote that the word has not won."""


@dataclass(frozen=True)
class Undo:
    """How a game without a clock stood before its last player's word, and what that led to."""

    player: int
    length: int
    turn: Turn
    spread: bool = False
    """Whether the word took a step towards being shared."""
    played_back: str = ""
    """The bot's answer, if that was a newly taught word."""


@dataclass(frozen=True)
class Chain:
    code: str
    pack: Pack | None
    rules: Rules
    opponent: Opponent | None
    """None while the bot does not play."""
    turn: Turn
    moves: Moves = field(default_factory=Moves)
    lobby: Lobby | None = None
    """Of a timed game that has not begun."""
    circle: Circle | None = None
    """The turn order of a timed game that has."""
    aids: Aids = field(default_factory=Aids)
    undo: Undo | None = None
    recent: str = ""
    """The bot's last words in this chat, oldest first, with spaces between them."""
    record: int = 0
    """The longest chain before this one: the team's, or that of the player in a private chat."""
    is_round: bool = False
    """Of a game night, which goes by points, lets latecomers in, and keeps no records."""

    @cached_property
    def source(self) -> Words:
        """Where the game draws and judges its words."""
        return words_of(self.code, self.pack)

    @property
    def index(self) -> ChainIndex:
        return index_of(self.source)

    @property
    def language(self) -> Language:
        return LANGUAGES[self.code]

    @property
    def demands(self) -> Demands:
        return self.turn.demands

    @property
    def words(self) -> list[str]:
        return self.moves.words

    @property
    def last_word(self) -> str:
        return self.words[-1] if self.moves else ""

    @property
    def spent(self) -> list[str]:
        """The words played, and the usual forms of those played in another."""
        return [*self.words, *self.moves.aliases]

    @property
    def players(self) -> list[int]:
        """The people in the game."""
        seated = (*self.circle.seats, *self.circle.out) if self.circle else ()
        return [seat for seat in dict.fromkeys((*seated, *self.moves.movers)) if seat != BOT]

    @property
    def seated(self) -> list[int]:
        """The people who wait in the lobby, or are still in a timed game."""
        seats = self.circle.seats if self.circle else self.lobby.players if self.lobby else ()
        return [seat for seat in seats if seat != BOT]

    @property
    def is_used_up(self) -> bool:
        """Whether a pack has no word left for the bot to say or to hint at."""
        return bool(self.pack) and set(self.spent).issuperset(self.index.words)

    @property
    def sets_team_record(self) -> bool:
        return self.rules.mode is Mode.TEAM and not self.is_round and len(self.moves) > self.record

    def shown(self, word: str) -> str:
        return self.moves.spellings.get(word) or self.source.shown(word)

    def played_as(self, word: str) -> str | None:
        """The form in which the word has been played, if it has."""
        usual = self.source.usual(word)
        played = (form for form in (word, usual) if self.moves.has(form))
        return next(played, self.moves.aliases.get(usual))

    def would_do(self, word: str) -> bool:
        """Whether it meets this turn's demands, and has not been played."""
        return not self.demands.breach(self.language, word) and not self.played_as(word)

    def whose_turn(self, player: int, now: float) -> int:
        """Who may move when this player wants to. In most games that is they themselves."""
        if self.turn.called and player in self.players and now - self.turn.began < CALL_SECONDS:
            return self.turn.called
        return self.circle.up if self.circle else player

    def scores(self, *, trusted: bool = True, hints: bool = True) -> Counter[int]:
        points: Counter[int] = Counter()
        for move in self.moves:
            if trusted or not move.trusted:
                points[move.player] += self.rules.points(move.word)
        return points - Counter(self.aids.hints * HINT_PRICE if hints else ())

    def with_turn(self, **changes: Any) -> "Chain":
        return replace(self, turn=replace(self.turn, **changes))

    def with_aids(self, **changes: tuple[int, ...]) -> "Chain":
        return replace(self, aids=replace(self.aids, **changes))

    def after_person(
        self, move: Move, shown: str, now: float, random: Random, undo: Undo
    ) -> "Chain":
        chain = replace(self, undo=None if self.circle else undo)
        chain = chain.with_turn(before=self.demands, began=now).after(move, shown, random)
        if self.rules.mode is not Mode.TEAM or not self.rules.chaos:
            return chain
        others = [player for player in chain.players if player != move.player]
        return chain.with_turn(called=random.choice(others) if others else 0)

    def after(self, move: Move, shown: str, random: Random) -> "Chain":
        source, word, turn = self.source, move.word, self.turn
        moves = self.moves.plus(
            move, source.usual(word), "" if shown == source.shown(word) else shown
        )
        said = [*self.recent.split(), word][-RECENT:] if move.player == BOT else [self.recent]
        demands = self.rules.demands(self.index, moves.words, random, moves.aliases)
        following = Turn(demands, turn.began, turn.before, turn.lives)
        return replace(self, moves=moves, turn=following, recent=" ".join(said))

    def taken_back(self, undo: Undo) -> "Chain":
        """Hints stay paid for, since they have been read."""
        turn = replace(undo.turn, before=None, doubt=None, vote=None)
        chain = replace(self, moves=self.moves.first(undo.length), turn=turn, undo=None)
        return chain.with_aids(undos=(*self.aids.undos, undo.player))


def upgraded(stored: str) -> str:
    """Formats 1 and 2 had every field side by side, and format 1 had a list of moves."""
    old = json.loads(stored)

    def part(kind: type, source: dict[str, Any], **renamed: str) -> dict[str, Any]:
        names = {one.name: renamed.get(one.name, one.name) for one in fields(kind)}
        return {name: source[was] for name, was in names.items() if was in source}

    if isinstance(old["moves"], list):
        moves = Moves()
        for move in old["moves"]:
            moves = moves.plus(Move(**move), move["word"])
        old["moves"] = vars(moves)
    new = {"pack": None, **part(Chain, old)}
    new["moves"] = old["moves"] | part(Moves, old)
    new["turn"] = part(Turn, old, began="moved_at", before="raced")
    new["aids"] = part(Aids, old, pauses="paused")
    if old.get("lobby") is not None:
        new["lobby"] = part(Lobby, old, players="lobby")
    if last := old.get("last_turn"):
        new["undo"] = part(Undo, last) | {"turn": part(Turn, last)}
    return json.dumps(new)
