"""The state of a guessing game."""

from collections import Counter
from dataclasses import dataclass, field

from bot.events import Place
from wordlists.words import Pack, Words, words_of

HINT_PRICE = 3
NOTE = -1
"""The `place` of the hint that shows a pack's note, and no letter."""


@dataclass(frozen=True, slots=True)
class Rules:
    language: str
    length: int
    tries: int = 0
    """0 for the usual number, which depends on where the game is played."""
    hard: bool = False
    symbols: str = ""
    """What a code is made of. Without any, the secret is a word."""
    unique: bool = False
    digits: bool = False
    """Whether the symbols are shown as digits alone, without colours."""
    mode: str = ""
    """The variant that plays it, such as race."""
    pack: Pack | None = None

    @property
    def words(self) -> Words:
        return words_of(self.language, self.pack)


@dataclass(frozen=True, slots=True)
class Guess:
    text: str
    user: int
    at: float
    points: int


@dataclass(frozen=True, slots=True)
class Hint:
    place: int
    user: int


@dataclass(frozen=True, slots=True)
class Round:
    rules: Rules
    secret: str
    tries: int = 0
    extra_tries: int = 0
    """Taken after the last try, and unranked."""
    guesses: tuple[Guess, ...] = ()
    hints: tuple[Hint, ...] = ()
    drafts: dict[int, str] = field(default_factory=dict)
    """Each player's half-typed code."""
    setter: int = 0
    """Who chose the secret of a challenge."""
    race: Place | None = None
    """Where others are still racing for this secret."""

    @property
    def solved(self) -> bool:
        return bool(self.guesses) and self.guesses[-1].text == self.secret

    @property
    def hinted_places(self) -> set[int]:
        return {hint.place for hint in self.hints} - {NOTE}

    @property
    def shows_note(self) -> bool:
        return any(hint.place == NOTE for hint in self.hints)

    @property
    def tries_left(self) -> int:
        return self.tries + self.extra_tries - len(self.guesses)

    def points(self) -> dict[int, int]:
        """For each player who guessed, less what they paid for hints."""
        totals: Counter[int] = Counter()
        for guess in self.guesses:
            totals[guess.user] += guess.points
        paid = Counter(hint.user for hint in self.hints)
        return {
            user: max(total - HINT_PRICE * paid[user], 0) for user, total in totals.most_common()
        }
