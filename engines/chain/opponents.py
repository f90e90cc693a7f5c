"""The bot's three ways to play: what each knows by itself, and which word it picks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import islice, takewhile
from random import Random

from engines.chain.demands import Demands
from engines.chain.graph import plan
from engines.chain.index import ChainIndex, chain_index
from engines.chain.rules import Mode, Rules
from wordlists.lexicon import lexicon

FIRST_WORDS = 10
COMMON = 4000
STOCK = 15
"""Normal knows at least this many answers to any turn, so no single word beats it."""
_LUCKY_TURNS = 100
"""About how long normal's weak spot holds against a player who is not aiming at it."""
_SPARE = 6
"""Normal would rather not hand on a letter for which it has fewer words left than this."""


class Opponent(StrEnum):
    APPRENTICE = "apprentice"
    NORMAL = "normal"
    MASTER = "master"

    @property
    def lives(self) -> int:
        return 3 if self is Opponent.APPRENTICE else 1

    def knows(self, code: str, word: str) -> bool:
        """Whether it has the word without being taught."""
        if self is Opponent.MASTER:
            return word in chain_index(code)
        return word in (first_words(code) if self is Opponent.APPRENTICE else common_words(code))


@dataclass(frozen=True)
class Position:
    """All that an opponent sees. It is plain data, so that another process can think about it."""

    code: str
    rules: Rules
    demands: Demands
    chain: Sequence[str]
    taught: Sequence[str] = ()
    """Words that this chat taught."""
    shared: Sequence[str] = ()
    """Words that every chat has."""


@cache
def first_words(code: str) -> tuple[str, ...]:
    """The apprentice's own: an everyday word for each letter that it is most often handed."""
    index, everyday = chain_index(code), set(lexicon(code).answers(5))
    handed = Counter(map(index.link, index.words[:COMMON]))
    # The very commonest are words like "there" and "never", which no child begins with.
    everyday -= set(index.words[:500])
    words = (
        next((word for word in index.beginning_with(letter) if word in everyday), None)
        for letter, _ in handed.most_common()
    )
    return tuple(islice(filter(None, words), FIRST_WORDS))


@cache
def common_words(code: str) -> frozenset[str]:
    """Normal's own: the commonest words, a stock for every link letter, and one weak spot.

    The weak spot is the letter that it would run out of first anyway, cut down so that a player
    who aims at it wins in some twenty turns. Without it, German and Hungarian take over sixty.
    """
    index = chain_index(code)
    common = index.words[:COMMON]
    handed, supply = Counter(map(index.link, common)), Counter(map(index.initial, common))
    weak = max(sorted(index.links), key=lambda letter: handed[letter] / max(supply[letter], STOCK))
    supply[weak] = min(supply[weak], handed[weak] * _LUCKY_TURNS // COMMON)
    return frozenset(
        word
        for letter in index.links
        for word in index.beginning_with(letter)[: max(supply[letter], STOCK)]
    )


def reply(opponent: Opponent, position: Position, random: Random) -> str | None:
    """The opponent's word, or None if it is stuck. Taught words come first."""
    index, demands, used = chain_index(position.code), position.demands, set(position.chain)
    taught = list(demands.met_by(index.language, position.taught, used))
    if opponent is Opponent.APPRENTICE:
        words = taught or list(demands.met_by(index.language, first_words(position.code), used))
        return random.choice(words) if words else None
    shared = list(demands.met_by(index.language, position.shared, used))
    if opponent is Opponent.MASTER:
        return _strongest(position, [*taught, *shared, *demands.answers(index, used)], random)
    words = taught or shared or _sociable(position, _common_answers(position))
    return random.choice(words) if words else None


def words_left(position: Position) -> int:
    """How many answers normal has to this turn."""
    language, used = chain_index(position.code).language, set(position.chain)
    learned = position.demands.met_by(language, (*position.taught, *position.shared), used)
    return len({*learned, *_common_answers(position)})


def hint(index: ChainIndex, demands: Demands, used: set[str], random: Random) -> str | None:
    """A common word that would do, long enough that its first half does not give it away."""
    words = list(islice(demands.answers(index, used), 30))
    return random.choice([word for word in words if len(word) >= 5] or words) if words else None


def _common_answers(position: Position) -> list[str]:
    answers = position.demands.answers(chain_index(position.code))
    stock = list(islice(answers, STOCK))
    more = takewhile(common_words(position.code).__contains__, answers)
    used = set(position.chain)
    return [word for word in (*stock, *more) if word not in used]


def _sociable(position: Position, words: list[str]) -> list[str]:
    """Those worth saying: not tiny, and not ending in a letter that is nearly used up."""
    index, common = chain_index(position.code), common_words(position.code)
    left = _common_supply(position.code) - Counter(
        index.initial(word) for word in position.chain if word in common
    )
    fair = [word for word in words if left[index.link(word)] >= _SPARE] or words
    return [word for word in fair if len(word) >= 4] or fair


@cache
def _common_supply(code: str) -> Counter[str]:
    return Counter(map(chain_index(code).initial, common_words(code)))


def _strongest(position: Position, words: list[str], random: Random) -> str | None:
    """The word for the best move; among equals a taught one, or else one of the commonest."""
    if not words:
        return None
    index = chain_index(position.code)
    if position.rules.mode is Mode.ELIMINATION:
        return max(words, key=position.rules.points)
    letter = position.demands.start[0] if position.demands.start else index.initial(words[0])
    # Only the words that meet this turn's demands lead out of `letter`, but under twists and
    # minimum lengths the later turns are still judged as in a plain game.
    links = {word: index.link_of.get(word) or index.link(word) for word in words}
    moves = Counter((letter, link) for link in links.values())
    spent = Counter(index.edge(word) for word in position.chain if word in index.link_of)
    later = {edge: count for edge, count in (index.edges - spent).items() if edge[0] != letter}
    link = plan({**later, **moves}, letter).link
    best = [word for word in words if links[word] == link]
    learned = {*position.taught, *position.shared}
    return best[0] if best[0] in learned else random.choice(best[:8])
