"""The contract between a game and the host.

A game reads options and moves, calls its engine, and says what to show. It keeps nothing:
each step gets the stored state and returns the next. The host does the rest, which is
storage, focus, clocks, pacing, /stop, /board, /hint, "play again", expiry and statistics.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from markupsafe import Markup
from pydantic import TypeAdapter

from bot.chat.options import Options
from bot.chat.puzzle import Draw, Puzzle, PuzzleOptions
from bot.chat.scene import Refusal, Scene
from bot.chat.table import Table, Titled
from bot.locales.speaker import N_, Speaker
from bot.messages import Keyboard
from bot.store import packs

Rules = TypeVar("Rules")
State = TypeVar("State")


@dataclass(frozen=True)
class RoundPlan:
    """How a listed game is played as one round of a game night."""

    minutes: int
    options: str = ""
    """As they would be typed after the game's command."""
    name: str = ""
    """What /night calls it, and what the round is called, if not the game's own name and title."""
    title: str = ""
    modes: Sequence[str] = ()
    """What a night may draw in place of `options`."""
    easy: str | None = ""
    """What takes their place for children, if anything need. None if the round is not for them."""


@dataclass(frozen=True)
class Feat:
    """Something in a finished game that may earn an honour at the end of a game night."""

    honour: str
    """An untranslated line with {name} and {detail}. The feat with the most `merit` gets it."""
    player: int
    merit: float
    detail: str


BEST_SOLVE = N_("🎯 Best solve: {name}, {detail}")
LONGEST_WORD = N_("📏 Longest word: {name}, {detail}")


@dataclass(frozen=True)
class Screen:
    """What the app shows one player of a game."""

    name: str
    """Of the script in `bot/webapp/page` that draws it."""
    view: object
    """A dataclass of plain data, without the secret or a rival's letters."""
    text: str = ""
    buttons: Keyboard = ()
    names: dict[int, str] = field(default_factory=dict)
    """Of any players besides the people who have moved, such as the bot."""


class Game(Titled, ABC, Generic[State]):
    """Something that can hold a place's focus. One that has a command is a `ListedGame`."""

    state_type: type[State]
    """A frozen dataclass of plain data, holding its own secret and rules."""
    format = 1
    """Raise it when an old state would no longer read rightly, and write `upgrade`."""

    def fits(self, table: Table, state: State, text: str) -> bool:
        """Whether plain text in a group is shaped like a move. What is not gets no answer."""
        return True

    def is_secret(self, state: State, text: str) -> bool:
        """Whether the text is what the players are looking for. Then even HELLO is a move."""
        return False

    def awaits(self, table: Table, state: State) -> bool:
        """Whether this player has just been asked for a word, so that even HELLO is a move."""
        seating, waited = table.seating, table.now - table.record.moved_at
        return table.user.id == seating.starter and not seating.names and waited < 60

    def takes_phrase(self, state: State, text: str) -> bool:
        """Whether several plain words in a group are a move. If not, they never reach the disk."""
        return False

    @abstractmethod
    async def move(self, table: Table, state: State, text: str) -> State:
        """Raises Refusal, NotAMove or NotAWord for text that does not count, and costs nothing."""

    @abstractmethod
    def show(self, table: Table, state: State) -> None:
        """Posts the board as it stands: for /board, and after an outage."""

    @abstractmethod
    async def stop(self, table: Table, state: State) -> State:
        """Ends the game early, with `table.finish`."""

    def view(self, table: Table, state: State) -> Screen | None:
        """For `table.user`, even once the game is over. With None, the app shows the board."""
        return None

    async def press(self, table: Table, state: State, action: str) -> State:
        """One of `table.button`'s, though `action` may be made up."""
        raise Refusal(table._("That button is out of date."))

    async def hint(self, table: Table, state: State) -> State:
        raise Refusal(table._("This game has no hints."))

    def seats(self, state: State) -> Sequence[int]:
        """The players of a lobby or a timed game, whom an admin may `remove`."""
        return ()

    async def remove(self, table: Table, state: State, player: int) -> State:
        """Takes one of `seats` out of the game."""
        return state

    async def time_out(self, table: Table, state: State) -> State:
        """The clock that `table.start_clock` set has run down."""
        return await self.stop(table, state)

    def feats(self, state: State) -> Sequence[Feat]:
        return ()

    def upgrade(self, stored_format: int, stored: str) -> State:
        raise ValueError(f"{self.name} cannot read a state of format {stored_format}")

    def load(self, stored_format: int, stored: str) -> State:
        if stored_format != self.format:
            return self.upgrade(stored_format, stored)
        return self._codec.validate_json(stored, context=packs.version_named)

    def dump(self, state: State) -> str:
        return self._codec.dump_json(state).decode()

    @cached_property
    def _codec(self) -> TypeAdapter[State]:
        return TypeAdapter(self.state_type)


class Startable(Game[State], Generic[Rules, State]):
    @abstractmethod
    async def start(self, table: Table, rules: Rules) -> State:
        """Posts the first board."""


class ListedGame(Startable[Rules, State]):
    """A game that /`name` starts."""

    summary: str
    """One line, for the command menu."""
    variants: Sequence[Startable[Rules, Any]] = ()
    """Games with another state that `variant` may choose. Each is named `name`-something."""
    rounds: Sequence[RoundPlan] = ()
    """The ways in which it can be part of a game night."""

    needs_company = False
    """Whether /start leaves out its button in a private chat."""

    @abstractmethod
    def help(self, _: Speaker) -> Markup: ...

    @abstractmethod
    def read_options(self, scene: Scene, options: Options) -> Rules: ...

    def variant(self, rules: Rules) -> Startable[Rules, Any]:
        return self

    async def start_round(self, table: Table, rules: Rules, players: Sequence[int]) -> Any:
        """Like `start`, for a game night's `players`. A game with seats gives each of them one."""
        return await self.start(table, rules)

    async def require_playable(self, scene: Scene, rules: Rules) -> None:
        """Refuses rules that cannot be played here, before a running game is ended for them."""

    async def divert(self, scene: Scene, text: str) -> bool:
        """Lets a game answer its command with something other than a game."""
        return False


class HasPuzzles(Game[State]):
    """A listed game that can be a puzzle of the day."""

    pack_lengths = range(0)
    """The lengths of a pack's words that it can use."""
    puzzle_key = "state"
    """Under which a puzzle's data holds the first state. It is stored, so it never changes."""

    @abstractmethod
    async def draw_puzzle(self, draw: Draw) -> Puzzle: ...

    def as_puzzle(self, answer: str, state: State) -> Puzzle:
        return Puzzle(answer, {"format": self.format, self.puzzle_key: self.dump(state)})

    def state_in(self, puzzle: Puzzle) -> State:
        return self.load(puzzle.data["format"], puzzle.data[self.puzzle_key])

    def puzzles_in(self, language: str, options: PuzzleOptions) -> int:
        """How many different puzzles these options give; 0 if the game cannot use them."""
        return 0

    def meaning_of(self, puzzle: Puzzle) -> str:
        """One line of plain text about the answer, or ""."""
        return ""

    def missed_in(self, puzzle: Puzzle, grid: str) -> Sequence[str]:
        """For a puzzle of several words: those that the player with this `grid` did not know."""
        return ()

    async def start_puzzle(self, table: Table, puzzle: Puzzle) -> State:
        """Like `start`, in a private chat."""
        self.show(table, state := self.state_in(puzzle))
        return state


AnyGame = Game[Any]
AnyListedGame = ListedGame[Any, Any]
