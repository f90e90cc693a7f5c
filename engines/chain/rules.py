"""Which words can follow which, what a game's mode and twists ask of a turn, and whose turn it is.

A twist changes one thing about a turn, and so combines with any mode.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import cached_property, lru_cache
from itertools import accumulate, islice
from random import Random

from wordlists.language import Language
from wordlists.storage import ChainList
from wordlists.words import Words

ENOUGH = 20
"""A turn asks for nothing that fewer words than this can answer."""
_WORDS_PER_ANSWER = 180
"""In a small list, a turn has one sure answer, and one more for each so many words."""
SHORTEST = 2

Start = tuple[str, ...]
"""The link letters that a word must begin with. Any word has the empty start."""
MOST_POINTS = 20
WORDS_PER_LEVEL = 5


class ChainIndex:
    def __init__(self, language: Language, words: Sequence[str], enough: int = ENOUGH) -> None:
        """`words` come commonest first, and every view of them keeps that order."""
        self.language = language
        self.words = words
        self.enough = enough
        self._digraph_starts = {digraph[0] for digraph in language.digraphs}
        self._digraph_ends = {digraph[-1] for digraph in language.digraphs}
        self._members: Container[str] = words if isinstance(words, ChainList) else frozenset(words)
        self._by_initial = words.by_link() if isinstance(words, ChainList) else self._grouped()
        self.links = frozenset(
            letter for letter, words in self._by_initial.items() if len(words) >= enough
        ).difference(language.scarce_links)

    def __contains__(self, word: str) -> bool:
        return word in self._members

    def beginning_with(self, letter: str) -> Sequence[str]:
        return self._by_initial.get(letter, ())

    def initial(self, word: str) -> str:
        if word[0] in self._digraph_starts:
            return self.language.link_letters(word[:3])[0]
        return self.language.links_as.get(word[0], word[0])

    def linkable(self, word: str) -> tuple[str, ...]:
        """The word's letters, less those that never link."""
        letters = self.language.link_letters(word)
        return tuple(letter for letter in letters if letter not in self.language.never_links)

    def link(self, word: str) -> str:
        """The letter that the word hands on in a plain game, or "" if it has none."""
        if word[-1] in self.links and word[-1] not in self._digraph_ends:
            return word[-1]
        return next((letter for letter in self.linkable(word)[::-1] if letter in self.links), "")

    def edge(self, word: str) -> tuple[str, str]:
        """A chain word's place in the letter graph."""
        return self.initial(word), self.link(word)

    @cached_property
    def edges(self) -> Counter[tuple[str, str]]:
        """The letter graph: how many words lead from each letter to each link.

        This reads every word, so for a dictionary only the master asks for it, in a worker.
        """
        return Counter(map(self.edge, self.words))

    @cached_property
    def usual_letters(self) -> tuple[str, ...]:
        """The twenty letters that most words begin with: what twists choose among."""
        by_use = sorted(self.links, key=lambda letter: (-len(self._by_initial[letter]), letter))
        return tuple(by_use[:20])

    def _grouped(self) -> Mapping[str, Sequence[str]]:
        by_initial = defaultdict(list)
        for word in self.words:
            by_initial[self.initial(word)].append(word)
        return by_initial


@lru_cache(maxsize=64)
def index_of(words: Words) -> ChainIndex:
    # Someone's own pack may have an entry of one letter, which is no move.
    playable = [word for word in words.chain if len(word) > 1] if words.pack else words.chain
    enough = 1 + len(playable) // _WORDS_PER_ANSWER
    return ChainIndex(words.language, playable, min(enough, ENOUGH))


class Breach(Enum):
    WRONG_START = auto()
    TOO_SHORT = auto()
    BANNED_LETTER = auto()
    MISSING_LETTER = auto()


@dataclass(frozen=True)
class Demands:
    starts: tuple[Start, ...] = ((),)
    """Each is accepted. The prompt names the last; the others were skipped as too rare."""
    min_length: int = SHORTEST
    banned: tuple[str, ...] = ()
    required: str = ""

    @property
    def start(self) -> Start:
        return self.starts[-1]

    def breach(self, language: Language, word: str) -> Breach | None:
        letters = language.link_letters(word)
        if not any(letters[: len(start)] == start for start in self.starts):
            return Breach.WRONG_START
        if len(word) < self.min_length:
            return Breach.TOO_SHORT
        if any(letter in letters for letter in self.banned):
            return Breach.BANNED_LETTER
        if self.required and self.required not in letters:
            return Breach.MISSING_LETTER
        return None

    def met_by(
        self, language: Language, words: Iterable[str], used: Container[str] = ()
    ) -> Iterator[str]:
        return (
            word
            for word in words
            if len(word) >= self.min_length and word not in used and not self.breach(language, word)
        )

    def answers(self, index: ChainIndex, used: Container[str] = ()) -> Iterator[str]:
        """The chain words on the named start that would do, commonest first."""
        words = index.beginning_with(self.start[0]) if self.start else index.words
        return self.narrowed(index.language, words, used)

    def narrowed(
        self, language: Language, words: Iterable[str], used: Container[str] = ()
    ) -> Iterator[str]:
        """Like `met_by` on the named start, and quicker, for words on its first letter."""
        if len(self.start) <= 1 and not self.banned and not self.required:
            return (word for word in words if len(word) >= self.min_length and word not in used)
        return replace(self, starts=(self.start,)).met_by(language, words, used)


def eased(wanted: Demands, index: ChainIndex, used: Container[str]) -> Demands:
    """As much of `wanted` as enough unused words meet. Its starts are tried in their order.

    The start matters most, then the banned letters, the length and the required letter.
    """

    def first_fair(choices: Iterable[Demands], otherwise: Demands) -> Demands:
        last = index.enough - 1
        fair = (one for one in choices if any(islice(one.answers(index, used), last, None)))
        return next(fair, otherwise)

    starts = (wanted.starts[: count + 1] for count in range(len(wanted.starts)))
    scarce = {(letter,) for letter in index.language.scarce_links}
    demands = first_fair((Demands(one) for one in starts if one[-1] not in scarce), Demands())
    for letter in wanted.banned:
        demands = first_fair([replace(demands, banned=(*demands.banned, letter))], demands)
    lengths = range(wanted.min_length, SHORTEST, -1)
    demands = first_fair([replace(demands, min_length=length) for length in lengths], demands)
    if wanted.required:
        demands = first_fair([replace(demands, required=wanted.required)], demands)
    return demands


class Mode(StrEnum):
    DUEL = "duel"
    TEAM = "team"
    CLASSIC = "classic"
    HARD = "hard"
    ELIMINATION = "elimination"

    @property
    def timed(self) -> bool:
        return self not in (Mode.DUEL, Mode.TEAM)


@dataclass(frozen=True)
class Twist:
    name: str
    letter: str = ""
    """With which every word of a `fixed` game begins."""
    letters: tuple[str, ...] = ()
    """Those that are `banned`."""

    @classmethod
    def drawn(cls, name: str, index: ChainIndex, random: Random) -> "Twist":
        if name == "fixed":
            return cls(name, letter=random.choice(index.usual_letters[:10]))
        return cls(name, letters=_letters_to_ban(index, random) if name == "banned" else ())

    def apply(self, demands: Demands, index: ChainIndex, last_word: str, random: Random) -> Demands:
        starts, language = demands.starts, index.language
        match self.name:
            case "fixed":
                return replace(demands, starts=((self.letter,),))
            case "random":
                return replace(demands, starts=tuple(random.sample(starts, len(starts))))
            case "two":
                pair = language.link_letters(last_word.rstrip(language.never_links))[-2:]
                return replace(demands, starts=(pair, *starts))
            case "banned":
                return replace(demands, banned=self.letters)
            case "required":
                taken = {*demands.banned, *(starts[0] if starts else ())}
                letters = [letter for letter in index.usual_letters if letter not in taken]
                return replace(demands, required=random.choice(letters or [""]))
        return demands  # Chaos draws the next player, and asks nothing of the word.


def _letters_to_ban(index: ChainIndex, random: Random) -> tuple[str, ...]:
    """At most one vowel, and no letter that `fixed` could draw."""
    # A small pack may have no more than ten first letters.
    rarer = index.usual_letters[10:] or sorted(
        set(index.linkable("".join(index.words))).difference(index.usual_letters)
    )
    vowels = [letter for letter in rarer if letter in index.language.vowels]
    consonants = [letter for letter in rarer if letter not in index.language.vowels]
    letters = consonants + random.sample(vowels, min(1, len(vowels)))
    count = min(random.randint(2, 4), len(letters))
    return tuple(sorted(random.sample(letters, count)))


TWISTS = ("chaos", "fixed", "random", "two", "banned", "required")
"""In the order in which they apply: `required` must see what `banned` has taken."""
START_TWISTS = ("fixed", "random", "two")
"""Each decides how a word begins, so a game takes at most one of them."""


@dataclass(frozen=True)
class Rules:
    mode: Mode = Mode.DUEL
    twists: tuple[Twist, ...] = ()
    spares_letters: bool = False
    """Whether a used-up letter gives way even in a plain game, as it must in a pack."""

    @classmethod
    def drawn(cls, mode: Mode, names: Container[str], index: ChainIndex, random: Random) -> "Rules":
        """Rules with the named twists, their letters drawn for the whole game."""
        return cls(mode, tuple(Twist.drawn(one, index, random) for one in TWISTS if one in names))

    @property
    def chaos(self) -> bool:
        return Twist("chaos") in self.twists

    @property
    def runs_dry(self) -> bool:
        """In a plain game a letter may run out of words, since that is how the game is won."""
        return not (self.mode.timed or self.twists or self.spares_letters)

    def seconds(self, played: int) -> int:
        """The length of a turn in a timed game, after so many words."""
        if self.mode is Mode.CLASSIC:
            return max(20, 40 - 5 * (played // WORDS_PER_LEVEL))
        return 20 if self.mode is Mode.HARD else 30

    def min_length(self, played: int) -> int:
        if self.mode is Mode.CLASSIC:
            return min(10, 3 + played // WORDS_PER_LEVEL)
        return 10 if self.mode is Mode.HARD else SHORTEST

    def points(self, word: str) -> int:
        """Outside elimination, one for every four letters: a game then weighs like a Wordle."""
        length = min(len(word), MOST_POINTS)
        return length if self.mode is Mode.ELIMINATION else math.ceil(length / 4)

    def demands(
        self, index: ChainIndex, chain: Sequence[str], random: Random, spent: Iterable[str] = ()
    ) -> Demands:
        """What the word after `chain` must be like. `spent` words were played by another name."""
        last_word = chain[-1] if chain else ""
        backwards = dict.fromkeys(index.linkable(last_word)[::-1])
        wanted = Demands(tuple((letter,) for letter in backwards), self.min_length(len(chain)))
        for twist in self.twists:
            wanted = twist.apply(wanted, index, last_word, random)
        return eased(wanted, index, () if self.runs_dry else {*chain, *spent})


@dataclass(frozen=True)
class Circle:
    """Whose turn it is in a timed game, and who is out."""

    seats: tuple[int, ...]
    """Those still in, beginning with the one whose turn it is."""
    round_scores: tuple[tuple[int, int], ...] = ()
    """In elimination, each seat that has played in this round, with its score."""
    out: tuple[int, ...] = ()
    """In the order in which they left."""
    together: tuple[int, ...] = ()
    """Those who went out at the same moment as the one before them in `out`."""

    @property
    def up(self) -> int:
        return self.seats[0]

    @property
    def over(self) -> bool:
        return len(self.seats) <= 1

    def after_word(self, rules: Rules, score: int, random: Random) -> "Circle":
        circle = replace(self, seats=(*self.seats[1:], self.up))
        if rules.mode is Mode.ELIMINATION:
            circle = replace(circle, round_scores=(*self.round_scores, (self.up, score)))
        return circle._settled()._drawn(rules, self.up, random)

    def after_time_out(self, rules: Rules, random: Random) -> "Circle":
        if rules.mode is Mode.ELIMINATION:
            return self.after_word(rules, 0, random)
        return self.after_leaving(self.up, rules, random)

    def after_leaving(self, seat: int, rules: Rules, random: Random) -> "Circle":
        circle = self._without({seat})._settled()
        return circle._drawn(rules, seat, random) if seat == self.up else circle

    def joined_by(self, seat: int) -> "Circle":
        """The newcomer plays after all the others."""
        return replace(self, seats=(*self.seats, seat))

    def ranked(self, earlier: int, scores: Mapping[int, int]) -> "Circle":
        """Orders by score those who have just gone out together, after the `earlier` leavers.

        If they were the last in the game, a single best among them stays in, and so wins.
        """
        leavers = sorted(self.out[earlier:], key=lambda seat: scores.get(seat, 0))
        best = [scores.get(seat, 0) for seat in leavers[-2:]]
        seats = self.seats or ((leavers.pop(),) if len(set(best)) == 2 else ())
        out, together = (*self.out[:earlier], *leavers), (*self.together, *leavers[1:])
        return replace(self, seats=seats, out=out, together=together)

    def lasted(self) -> dict[int, int]:
        """For each seat, a number that is the higher the longer it stayed in."""
        moments = accumulate(int(seat not in self.together) for seat in self.out)
        return dict(zip(self.out, moments, strict=True)) | dict.fromkeys(
            self.seats, len(self.out) + 1
        )

    def _without(self, leavers: set[int]) -> "Circle":
        return replace(
            self,
            seats=tuple(seat for seat in self.seats if seat not in leavers),
            round_scores=tuple(entry for entry in self.round_scores if entry[0] not in leavers),
            out=(*self.out, *(seat for seat in self.seats if seat in leavers)),
        )

    def _settled(self) -> "Circle":
        """Ends a finished round. A tie of all is played again, unless nobody played at all."""
        if self.over or len(self.round_scores) < len(self.seats):
            return self
        lowest = min(score for _, score in self.round_scores)
        leavers = {seat for seat, score in self.round_scores if score == lowest}
        if lowest and len(leavers) == len(self.seats):
            leavers = set()
        return replace(self._without(leavers), round_scores=())

    def _drawn(self, rules: Rules, last: int, random: Random) -> "Circle":
        if not rules.chaos or self.over:
            return self
        played = dict(self.round_scores)
        due = [seat for seat in self.seats if seat != last and seat not in played]
        up = random.choice(due)
        return replace(self, seats=(up, *(seat for seat in self.seats if seat != up)))
