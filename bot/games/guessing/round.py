"""A round of a guessing game: its state, what a guess earns, and what its players may see."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random

from bot.events import Place
from engines import mastermind, wordle
from engines.bitsets import LetterIndex
from wordlists.words import Pack, Words, words_of

TRIES = range(1, 31)
EXTRA_TRIES = 6
HINT_PRICE = 3
SOLO_POINTS = 10
GREEN_POINTS, YELLOW_POINTS = 2, 1
SOLVE_BONUS = 3
"""Less than two greens: on a shared board, helping pays more than waiting for the last guess."""
NOTE = -1
"""The `place` of the hint that shows a pack's note, and no letter."""
BLANK, MASK = "_", "•••"
# Black and white are the pegs', and Unicode has only seven other circles.
COLOURS = dict(zip("1234567890", "🔴🟠🟡🟢🔵🟣🟤🩷🩵🩶", strict=True))

Feedback = str | mastermind.Pegs
"""Wordle's tiles, such as "GYBBG", or Mastermind's exact and misplaced hits."""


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
    pegs: bool = False
    """Whether a guess gets Mastermind's pegs, and not Wordle's tiles."""

    @property
    def words(self) -> Words:
        return words_of(self.language, self.pack)

    @property
    def codes(self) -> mastermind.Board:
        return mastermind.Board(self.length, self.symbols, self.unique)

    @property
    def are_ranked(self) -> bool:
        """Whether they allow global points: nothing may have made the game easier."""
        is_small = bool(self.symbols) and self.codes.size < mastermind.Board().size
        return not (self.tries or self.pack or is_small)

    def in_colours(self, code: str) -> str:
        return "".join(map(COLOURS.__getitem__, code)) if self.symbols and not self.digits else ""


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
    """Where others are still playing for this secret, which must then not be shown."""

    @property
    def solved(self) -> bool:
        return bool(self.guesses) and self.guesses[-1].text == self.secret

    @property
    def all_tries(self) -> int:
        return self.tries + self.extra_tries

    @property
    def tries_left(self) -> int:
        return self.all_tries - len(self.guesses)

    @property
    def answer(self) -> str:
        """The secret as it is shown."""
        return self.secret if self.rules.symbols else self.rules.words.shown(self.secret)

    @property
    def hinted(self) -> str:
        """The secret with a blank for each place that no hint has shown."""
        shown = {hint.place for hint in self.hints}
        return "".join(each if at in shown else BLANK for at, each in enumerate(self.secret))

    @property
    def shows_note(self) -> bool:
        return any(hint.place == NOTE for hint in self.hints)

    def feedback(self, guess: str) -> Feedback:
        return (mastermind.score if self.rules.pegs else wordle.score)(self.secret, guess)

    def tiles(self) -> list[wordle.Row]:
        return [(guess.text, wordle.score(self.secret, guess.text)) for guess in self.guesses]

    def with_hint(self, user: int, random: Random) -> "Round | None":
        """A pack's note comes first, and then any letter that is still unknown, but the last."""
        if not self.shows_note and masked_note(self.rules.words, self.secret):
            return replace(self, hints=(*self.hints, Hint(NOTE, user)))
        greens = {} if self.rules.pegs else wordle.known_greens(self.tiles())
        unknown = [at for at, each in enumerate(self.hinted) if each == BLANK and at not in greens]
        if len(unknown) <= 1:
            return None
        return replace(self, hints=(*self.hints, Hint(random.choice(unknown), user)))

    def with_more_tries(self) -> "Round":
        return replace(self, extra_tries=EXTRA_TRIES)

    def points(self) -> dict[int, int]:
        """For each player who guessed, less what they paid for hints."""
        totals: Counter[int] = Counter()
        for guess in self.guesses:
            totals[guess.user] += guess.points
        for hint in self.hints:
            if hint.user in totals:
                totals[hint.user] -= HINT_PRICE
        return {user: max(total, 0) for user, total in totals.most_common()}


def usual_tries(rules: Rules, *, alone: bool) -> int:
    if rules.symbols:
        return 12 if rules.codes.size > 10_000 else 10
    if rules.pegs:
        return 15
    return rules.words.language.tries if alone else 12


def with_guess(state: Round, text: str, user: int, now: float, *, alone: bool) -> Round:
    """For a guess that has been judged. One after the last try accepts the offer of more."""
    state = state if state.tries_left else state.with_more_tries()
    guess = Guess(text, user, round(now), _points(state, text, alone=alone))
    drafts = {player: draft for player, draft in state.drafts.items() if player != user}
    return replace(state, guesses=(*state.guesses, guess), drafts=drafts)


def _points(state: Round, guess: str, *, alone: bool) -> int:
    """Alone, a solve earns more the sooner it comes. On a shared board, all news is paid for."""
    solved = guess == state.secret
    if state.extra_tries:
        return 0
    if alone:
        spare = usual_tries(state.rules, alone=True) - len(state.guesses) - 1
        return max(SOLO_POINTS + 2 * spare, 1) * solved
    if state.rules.pegs:
        return round(math.log2(possible(state) / possible(state, guess))) + SOLVE_BONUS * solved
    row = (guess, wordle.score(state.secret, guess))
    greens, yellows = wordle.discoveries([*state.tiles(), as_tiles(state.hinted)], row)
    return GREEN_POINTS * greens + YELLOW_POINTS * yellows + SOLVE_BONUS * solved


def as_tiles(hinted: str) -> wordle.Row:
    """The hints, as if one guess had uncovered them."""
    return hinted, "".join(wordle.GREY if each == BLANK else wordle.GREEN for each in hinted)


def possible(state: Round, *further: str) -> int:
    """How many secrets fit the hints, the guesses so far, and any `further` guesses."""
    rules, guesses = state.rules, [*(guess.text for guess in state.guesses), *further]
    if rules.pegs:
        pegs = [(text, mastermind.score(state.secret, text)) for text in [*guesses, state.hinted]]
        if rules.symbols:
            return mastermind.left(rules.codes, pegs)
        count = mastermind.words_left(_index(rules.words, rules.length), pegs)
    else:
        tiles = [(guess, wordle.score(state.secret, guess)) for guess in guesses]
        count = wordle.left(_index(rules.words, rules.length), [*tiles, as_tiles(state.hinted)])
    # A challenge's secret, or one from an older list, fits without being among the answers.
    return count + (state.secret not in rules.words.secrets(rules.length))


@lru_cache(maxsize=64)
def _index(words: Words, length: int) -> LetterIndex:
    return LetterIndex.of_words(words.secrets(length))


@dataclass(frozen=True, slots=True)
class Row:
    guess: str
    feedback: Feedback
    player: int
    points: int


@dataclass(frozen=True, slots=True)
class View:
    """All that a board shows to one player, as plain data without the secret."""

    rules: Rules
    """Without the pack, which lists the secret."""
    tries: int
    rows: tuple[Row, ...]
    hinted: str
    note: str
    """The pack's note with the secret masked, once a hint has bought it."""
    hints_taken: dict[int, int]
    """How many each player has taken."""
    possible: int | None
    """How many secrets still fit, where that is shown."""
    draft: str


def view(state: Round, viewer: int, *, counting: bool) -> View:
    return View(
        rules=replace(state.rules, pack=None) if state.rules.pack else state.rules,
        tries=state.all_tries,
        rows=tuple(Row(g.text, state.feedback(g.text), g.user, g.points) for g in state.guesses),
        hinted=state.hinted,
        note=masked_note(state.rules.words, state.secret) if state.shows_note else "",
        hints_taken=dict(Counter(hint.user for hint in state.hints)),
        possible=possible(state) if counting and state.guesses else None,
        draft=state.drafts.get(viewer, ""),
    )


def masked_note(words: Words, secret: str) -> str:
    """The secret's note, with the secret hidden however it is spelt there; "" if none is left."""
    note = words.note(secret)
    letters = [
        (letter, at) for at, typed in enumerate(note) for letter in words.language.letters_of(typed)
    ]
    spelt = "".join(letter for letter, _at in letters)
    for found in reversed([*re.finditer(re.escape(secret), spelt)]):
        start, end = letters[found.start()][1], letters[found.end() - 1][1] + 1
        # "Music at home" does not name CAT.
        if not (" " in note[start:end] and note[start - 1 : start].isalpha()):
            note = note[:start] + MASK + note[end:]
    return note if note.strip(MASK + " .!") else ""
