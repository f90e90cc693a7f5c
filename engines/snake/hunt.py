"""The game: players claim a grid's hidden words, and earn a little for others that lie there.

A `Hunt` keeps the score, a `Search` adds the words' list, and its `View` holds no secret.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random

from engines.snake.generator import LEVELS, OWN_LENGTHS, deal, deal_own
from engines.snake.grid import Path, Puzzle
from engines.snake.tracing import Letters
from wordlists.words import Pack, WordChoice

SHORTEST_BONUS = 4
BONUS_POINTS = 2
BONUSES_A_PLAYER = 3
HINT_PRICE = 3
USUAL_LEVEL = "normal"


class Fault(Enum):
    TAKEN = auto()
    TOO_SHORT = auto()
    NOT_IN_GRID = auto()
    NOT_A_WORD = auto()
    NO_BONUS_LEFT = auto()


@dataclass(frozen=True)
class Claim:
    word: str
    player: int
    points: int


@dataclass(frozen=True)
class Hunt:
    puzzle: Puzzle
    extra_points: int = 0
    finds: tuple[Claim, ...] = ()
    bonuses: tuple[Claim, ...] = ()
    hints: tuple[Claim, ...] = ()
    """Each shows one more letter of its word, and its points are what the asker paid."""
    clues: tuple[Claim, ...] = ()
    """Like `hints`, for the words whose note was bought."""

    @property
    def missing(self) -> list[str]:
        found = {find.word for find in self.finds}
        return [word for word in self.puzzle.paths if word not in found]

    @property
    def scores(self) -> Counter[int]:
        """Nobody falls below nought, however many hints they take."""
        totals = Counter[int]()
        for claim in self.finds + self.bonuses + self.hints + self.clues:
            totals[claim.player] += claim.points
        return Counter({player: max(0, total) for player, total in totals.items()})

    def known_letters(self, word: str) -> int:
        return 1 + sum(hint.word == word for hint in self.hints)

    def has_clue(self, word: str) -> bool:
        return any(clue.word == word for clue in self.clues)

    def bonuses_left(self, player: int) -> int:
        return BONUSES_A_PLAYER - sum(bonus.player == player for bonus in self.bonuses)

    def lies_in_grid(self, word: str) -> bool:
        return Letters.of(self.puzzle).trace(word) is not None

    def fault(self, word: str, player: int, *, in_dictionary: bool) -> Fault | None:
        if any(claim.word == word for claim in self.finds + self.bonuses):
            return Fault.TAKEN
        if word in self.puzzle.paths:
            return None
        if len(word) < SHORTEST_BONUS:
            return Fault.TOO_SHORT
        if not self.lies_in_grid(word):
            return Fault.NOT_IN_GRID
        if not in_dictionary:
            return Fault.NOT_A_WORD
        return None if self.bonuses_left(player) else Fault.NO_BONUS_LEFT

    def claimed(self, word: str, player: int) -> "Hunt":
        """For a word without a fault."""
        if word in self.puzzle.paths:
            find = Claim(word, player, len(word) + self.extra_points)
            return replace(self, finds=(*self.finds, find))
        return replace(self, bonuses=(*self.bonuses, Claim(word, player, BONUS_POINTS)))

    def clued(self, word: str, player: int) -> "Hunt":
        return replace(self, clues=(*self.clues, Claim(word, player, -HINT_PRICE)))

    def hinted(self, player: int) -> "Hunt | None":
        """One more letter of the least known word; None if only last letters are left to give."""
        open_words = [word for word in self.missing if self.known_letters(word) < len(word) - 1]
        if not open_words:
            return None
        hint = Claim(min(open_words, key=self.known_letters), player, -HINT_PRICE)
        return replace(self, hints=(*self.hints, hint))


@dataclass(frozen=True)
class Choice(WordChoice):
    """Once the grid is dealt, its pack keeps only the entries that are hidden there."""

    level: str = USUAL_LEVEL

    def pool(self) -> list[str]:
        """The words that a grid may hide."""
        if self.is_own_pack:
            upper = self.words.language.upper
            return [upper(word) for word in self.words.chain if len(word) in OWN_LENGTHS]
        return [word for n in LEVELS[self.level].lengths for word in self.words.secrets(n)]


@dataclass(frozen=True)
class WordView:
    letters: str
    """With _ for each one that is still secret."""
    path: Path
    """As far as it is known."""
    finder: int | None
    hinted: bool
    note: str
    """While the word is hidden, only if it was bought, and without the word."""
    shown: str = ""
    """Properly spelt, with its accents, once it is no secret."""


@dataclass(frozen=True)
class View:
    """All that players may see of a game."""

    level: str
    grid: Puzzle
    """Its rows and rules, without any path."""
    words: tuple[WordView, ...]
    bonuses: int
    scores: Mapping[int, int]

    @property
    def missing(self) -> list[WordView]:
        return [word for word in self.words if word.finder is None]


@dataclass(frozen=True)
class Search:
    choice: Choice
    hunt: Hunt

    def read(self, typed: str) -> str | None:
        """The word as it would stand in the grid, if it is one word of the game's alphabet."""
        words = self.choice.words
        word = words.read(typed)
        return words.language.upper(word) if words.language.spells(word) else None

    def is_blocked(self, word: str) -> bool:
        # A word that was blocked only after the deal must not leave the game unwinnable.
        return word not in self.hunt.puzzle.paths and self.choice.words.blocks(self._listed(word))

    def fault(self, word: str, player: int) -> Fault | None:
        is_word = self.choice.words.accepts(self._listed(word))
        return self.hunt.fault(word, player, in_dictionary=is_word)

    def claimed(self, word: str, player: int) -> "Search":
        return replace(self, hunt=self.hunt.claimed(word, player))

    def hinted(self, player: int) -> "tuple[Search, str] | None":
        """The state after a hint, and its word. A pack's notes come first, and then letters."""
        for word in self.hunt.missing:
            if self._note(word) and not self.hunt.has_clue(word):
                return replace(self, hunt=self.hunt.clued(word, player)), word
        hunt = self.hunt.hinted(player)
        return (replace(self, hunt=hunt), hunt.hints[-1].word) if hunt else None

    def view(self, *, over: bool = False) -> View:
        hunt = self.hunt
        words = tuple(self.word_view(word, over=over) for word in hunt.puzzle.paths)
        grid = Puzzle(hunt.puzzle.rows, hunt.puzzle.rules)
        return View(self.choice.level, grid, words, len(hunt.bonuses), dict(hunt.scores))

    def word_view(self, word: str, *, over: bool = False) -> WordView:
        hunt, path, note = self.hunt, self.hunt.puzzle.paths[word], self._note(word)
        finder = next((find.player for find in hunt.finds if find.word == word), None)
        known = hunt.known_letters(word)
        hinted = known > 1 or hunt.has_clue(word)
        if over or finder is not None:
            return WordView(word, path, finder, hinted, note, self.shown(word))
        clue = as_clue(note, self.shown(word)) * hunt.has_clue(word)
        # Where a word begins is the first thing that a hint gives away.
        start = path[: known if known > 1 else 0]
        return WordView(word[:known].ljust(len(word), "_"), start, None, hinted, clue)

    def shown(self, word: str) -> str:
        return self.choice.words.shown(self._listed(word))

    def _note(self, word: str) -> str:
        return self.choice.words.note(self._listed(word))

    def _listed(self, word: str) -> str:
        return self.choice.words.language.lower(word)


def new_search(
    choice: Choice, random: Random, used: Iterable[str], in_order: bool
) -> Search | None:
    """A grid that avoids the `used` words, or None if a pack's words fit none. For the worker."""
    level, pack = LEVELS[choice.level], choice.pack
    if not (pack and pack.entries):
        themed = choice.pool() if pack else None
        puzzle = deal(choice.language, level, random, used, themed)
        return Search(choice, Hunt(puzzle, level.extra_points))
    if not (
        own := deal_own(choice.language, choice.pool(), level, random, used, in_order=in_order)
    ):
        return None
    language = choice.words.language
    hidden = (
        one for one in pack.entries if language.upper(language.letters_of(one[0])) in own.paths
    )
    return Search(
        replace(choice, pack=Pack(pack.name, tuple(hidden))), Hunt(own, level.extra_points)
    )


def as_clue(note: str, entry: str) -> str:
    """Without the entry itself, which an example sentence would give away."""
    return re.sub(rf"(?<!\w){re.escape(entry)}(?!\w)", "…", note, flags=re.IGNORECASE)
