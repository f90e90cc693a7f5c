"""A game of word chain, as it is stored."""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.games.chain.history import Move, Moves
from engines.chain.circle import Circle
from engines.chain.demands import Demands
from engines.chain.index import ChainIndex, index_of
from engines.chain.opponents import RECENT, Opponent
from engines.chain.rules import Mode, Rules
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.words import Pack, Words, words_of

NAME = "chain"
BOT = 0
"""The bot's seat. No Telegram user or chat has this id."""
HINT_PRICE = 3


@dataclass(frozen=True)
class Question:
    """A word outside the dictionary that waits for an answer by button."""

    number: int
    player: int
    word: str
    """In the player's spelling, which `Offer.read` takes."""
    meant: str = ""
    """For a likely typo, the common word."""
    seconds_left: float = 0
    """For a vote that paused the turn's clock, what was on it."""


@dataclass(frozen=True)
class LastTurn:
    """How an untimed game stood before its last player's word, for /undo."""

    player: int
    length: int
    demands: Demands
    lives: int
    stuck: bool
    called: int
    hinted: tuple[str, ...]
    spread: bool = False
    """Whether the word took a step towards being shared."""
    played_back: str = ""
    """The bot's answer, if that was a newly taught word."""


@dataclass(frozen=True)
class Chain:
    code: str
    rules: Rules
    opponent: Opponent | None
    """None while the bot does not play."""
    pack: Pack | None = None
    lives: int = 0
    lobby: tuple[int, ...] | None = None
    """Those who have joined a timed game that has not begun."""
    circle: Circle | None = None
    """The turn order of a timed game that has."""
    moves: Moves = Moves()  # noqa: RUF009 (frozen, so safe to share)
    spellings: dict[str, str] = field(default_factory=dict)
    """How played words were written, where the lists would write them otherwise."""
    aliases: dict[str, str] = field(default_factory=dict)
    """Words that were played under another name, each with that name: Mumbai with Bombay."""
    recent: str = ""
    """The bot's last words in this chat, oldest first, with spaces between them."""
    demands: Demands = Demands()  # noqa: RUF009
    raced: Demands | None = None
    """What the last player answered: others may still be typing words for it."""
    moved_at: float = 0
    stuck: bool = False
    """The apprentice waits to be taught its own next word."""
    called: int = 0
    """The player whom `chaos` has picked in a team game."""
    record: int = 0
    """The longest chain before this one: the team's, or that of the player in a private chat."""
    hints: tuple[int, ...] = ()
    """A player for each hint taken."""
    hinted: tuple[str, ...] = ()
    """The words hinted at for this link, so that nobody pays twice for one."""
    questions: int = 0
    doubt: Question | None = None
    vote: Question | None = None
    voted: bool = False
    """Whether this turn of a timed game has had its one vote."""
    paused: tuple[int, ...] = ()
    """Those who have paused the clock for a word that did not get in, and cannot again."""
    latest_start: float = 0
    """The time past which the lobby cannot be extended."""
    is_round: bool = False
    """Of a game night, which goes by points, lets latecomers in, and keeps no records."""
    puzzling: dict[int, str] = field(default_factory=dict)
    """Each player's plain non-word for this link, which got no answer. Typing it again insists."""
    last_turn: LastTurn | None = None
    undos: tuple[int, ...] = ()
    """A player for each word taken back."""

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
    def words(self) -> list[str]:
        return list(self.moves.words)

    @property
    def spent(self) -> list[str]:
        """The words played, and the usual names of those played under another."""
        return [*self.moves.words, *self.aliases]

    @property
    def players(self) -> list[int]:
        """The people in the game."""
        seated = (*self.circle.seats, *self.circle.out) if self.circle else ()
        return [seat for seat in dict.fromkeys((*seated, *self.moves.movers)) if seat != BOT]

    @property
    def seated(self) -> list[int]:
        """The people who wait in the lobby, or are still in a timed game."""
        seats = self.circle.seats if self.circle else self.lobby or ()
        return [seat for seat in seats if seat != BOT]

    @property
    def last_word(self) -> str:
        return self.moves.words[-1] if self.moves else ""

    @property
    def last_player(self) -> int:
        """The person who moved last."""
        return next((player for player in self.moves.players_backwards() if player != BOT), BOT)

    @property
    def sets_team_record(self) -> bool:
        return self.rules.mode is Mode.TEAM and not self.is_round and len(self.moves) > self.record

    def shown(self, word: str) -> str:
        return self.spellings.get(word) or self.source.shown(word)

    def played_as(self, word: str) -> str | None:
        """The name under which the word has been played, if it has."""
        usual = self.source.usual(word)
        return usual if self.moves.has(usual) else self.aliases.get(usual)

    def would_do(self, word: str) -> bool:
        """Whether it meets this turn's demands, and has not been played."""
        return not self.demands.breach(self.language, word) and not self.played_as(word)

    def after(self, move: Move, shown: str) -> "Chain":
        word, usual = move.word, self.source.usual(move.word)
        spelling = {} if shown == self.source.shown(word) else {word: shown}
        said = [*self.recent.split(), word][-RECENT:] if move.player == BOT else [self.recent]
        return replace(
            self,
            moves=self.moves.plus(move),
            spellings=self.spellings | spelling,
            aliases=self.aliases | ({} if usual == word else {usual: word}),
            recent=" ".join(said),
        )

    def before_word(self, player: int, *, spread: bool) -> "Chain":
        """Notes what /undo would go back to."""
        standing = self.demands, self.lives, self.stuck, self.called, self.hinted
        turn = LastTurn(player, len(self.moves), *standing, spread)
        return replace(self, last_turn=None if self.circle else turn)

    def word_points(self, *, trusted: bool = True) -> Counter[int]:
        points: Counter[int] = Counter()
        for move in self.moves:
            if trusted or not move.trusted:
                points[move.player] += self.rules.points(move.word)
        return points

    def scores(self, *, trusted: bool = True) -> Counter[int]:
        return self.word_points(trusted=trusted) - Counter(self.hints * HINT_PRICE)


def from_format_1(stored: str) -> str:
    """That format had a list of moves."""
    state, moves = json.loads(stored), Moves()
    for move in state["moves"]:
        moves = moves.plus(Move(**move))
    return json.dumps(state | {"moves": vars(moves)})
