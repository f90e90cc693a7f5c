"""Twists: small rules that each change one thing about a turn, and so combine with any mode."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from engines.chain.demands import Demands
from engines.chain.index import ChainIndex


@dataclass(frozen=True)
class Turn:
    """What a twist may look at."""

    index: ChainIndex
    last_word: str
    """Empty on the first turn."""
    random: Random


@dataclass(frozen=True)
class Chaos:
    """The next player is drawn at random. The word is not affected."""

    name: Literal["chaos"] = "chaos"

    def apply(self, demands: Demands, turn: Turn) -> Demands:
        return demands


@dataclass(frozen=True)
class Fixed:
    letter: str
    name: Literal["fixed"] = "fixed"

    def apply(self, demands: Demands, turn: Turn) -> Demands:
        return replace(demands, starts=((self.letter,),))


@dataclass(frozen=True)
class RandomLetter:
    name: Literal["random"] = "random"

    def apply(self, demands: Demands, turn: Turn) -> Demands:
        starts = turn.random.sample(demands.starts, len(demands.starts))
        return replace(demands, starts=tuple(starts))


@dataclass(frozen=True)
class Two:
    name: Literal["two"] = "two"

    def apply(self, demands: Demands, turn: Turn) -> Demands:
        language = turn.index.language
        pair = language.link_letters(turn.last_word.rstrip(language.never_links))[-2:]
        return replace(demands, starts=(pair, *demands.starts))


@dataclass(frozen=True)
class Banned:
    letters: tuple[str, ...]
    name: Literal["banned"] = "banned"

    def apply(self, demands: Demands, turn: Turn) -> Demands:
        return replace(demands, banned=self.letters)


@dataclass(frozen=True)
class Required:
    """A new letter each turn."""

    name: Literal["required"] = "required"

    def apply(self, demands: Demands, turn: Turn) -> Demands:
        taken = {*demands.banned, *(letter for start in demands.starts[:1] for letter in start)}
        letters = [letter for letter in turn.index.usual_letters if letter not in taken]
        return replace(demands, required=turn.random.choice(letters or [""]))


Twist = Chaos | Fixed | RandomLetter | Two | Banned | Required


def _fixed(index: ChainIndex, random: Random) -> Fixed:
    return Fixed(random.choice(index.usual_letters[:10]))


def _banned(index: ChainIndex, random: Random) -> Banned:
    """At most one vowel, and no letter that `fixed` could draw."""
    # A small pack may have no more than ten first letters.
    rarer = index.usual_letters[10:] or sorted(
        set(index.linkable("".join(index.words))).difference(index.usual_letters)
    )
    vowels = [letter for letter in rarer if letter in index.language.vowels]
    consonants = [letter for letter in rarer if letter not in index.language.vowels]
    letters = consonants + random.sample(vowels, min(1, len(vowels)))
    count = min(random.randint(2, 4), len(letters))
    return Banned(tuple(sorted(random.sample(letters, count))))


# In the order in which they apply: `required` must see what `banned` has taken.
TWISTS: dict[str, Callable[[ChainIndex, Random], Twist]] = {
    "chaos": lambda index, random: Chaos(),
    "fixed": _fixed,
    "random": lambda index, random: RandomLetter(),
    "two": lambda index, random: Two(),
    "banned": _banned,
    "required": lambda index, random: Required(),
}
START_TWISTS = ("fixed", "random", "two")
"""Each decides how a word begins, so a game takes at most one of them."""
