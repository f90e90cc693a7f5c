"""Measures word chain's engine: `python -m benchmarks.chain [--games N] [PART...]`.

Times are CPU time. The exit status is 1 if a target is missed.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random
from statistics import median

from engines.chain.graph import Edge, plan
from engines.chain.opponents import COMMON, Opponent, Position, reply, stock_of
from engines.chain.rules import ChainIndex, Demands, Rules, index_of
from wordlists.gibberish import Spelling
from wordlists.languages import LANGUAGES
from wordlists.words import words_of

Player = Callable[[Position, Random], str | None]
Figure = tuple[str, bool]
"""A line to print, and whether it meets its target."""


def chain_index(code: str) -> ChainIndex:
    return index_of(words_of(code))


def common_words(code: str) -> frozenset[str]:
    """Normal's own words of a language."""
    stock = stock_of(words_of(code))
    return frozenset(stock.decent(stock.common))


def gibberish(games: int) -> Iterator[Figure]:
    for code, language in LANGUAGES.items():
        random = Random(code)
        words = list(chain_index(code).words)
        held_out = set(random.sample(words, len(words) // 10))
        model = Spelling.learn(language, [word for word in words if word not in held_out])
        passed = sum(map(model.plausible, held_out)) / len(held_out)
        rows = [row for row in language.keyboard if len(row) > 3]
        refused = [
            1 - sum(model.plausible(_mash(keys, random)) for _ in range(5000)) / 5000
            for keys in ([language.alphabet], rows)
        ]
        yield (
            f"{code}: {passed:.1%} of held-out words pass; refused are {refused[0]:.1%} of random "
            f"strings and {refused[1]:.1%} of keyboard-row strings",
            passed >= 0.98 and min(refused) >= 0.96,
        )


def _mash(keys: Sequence[str], random: Random) -> str:
    return "".join(random.choices(random.choice(keys), k=random.randint(5, 10)))


def solver(games: int) -> Iterator[Figure]:
    agreed = sum(agrees_with_brute_force(Random(seed)) for seed in range(3000))
    yield f"agrees with brute force on {agreed:,} of 3,000 graphs", agreed == 3000


def agrees_with_brute_force(random: Random) -> bool:
    """On a random small graph, the verdict is right, and so is the move if it claims a win."""
    letters = "abcdef"[: random.randint(2, 6)]
    edges = [(random.choice(letters), random.choice(letters)) for _ in range(random.randint(1, 14))]

    @cache
    def wins(left: tuple[Edge, ...], letter: str) -> bool:
        return any(
            first == letter and not wins(left[:at] + left[at + 1 :], link)
            for at, (first, link) in enumerate(left)
        )

    found = plan(Counter(edges), "a")
    if found.wins != wins(tuple(sorted(edges)), "a"):
        return False
    if not found.wins or found.link is None:
        return not found.wins
    edges.remove(("a", found.link))
    return not wins(tuple(sorted(edges)), found.link)


def duel(code: str, player: Player, bot: Player, random: Random, limit: int) -> tuple[str, int]:
    """Who wins ("player", "bot" or "nobody" within `limit` turns each), and in which turn."""
    index, rules = chain_index(code), Rules()
    chain: list[str] = []
    for turn in range(1, limit + 1):
        for mover, other in ((player, "bot"), (bot, "player")):
            word = mover(Position(code, rules, rules.demands(index, chain, random), chain), random)
            if word is None:
                return other, turn
            chain.append(word)
    return "nobody", limit


def _known(position: Position, vocabulary: frozenset[str] | None) -> list[str]:
    index, used = chain_index(position.code), set(position.chain)
    words = _openings(position.code, position.demands)
    unused = [word for word in words or index.words if word not in used]
    return [word for word in unused if word in vocabulary] if vocabulary else unused


def _openings(code: str, demands: Demands) -> list[str]:
    index = chain_index(code)
    return [word for start in demands.starts if start for word in index.beginning_with(start[0])]


def random_player(vocabulary: frozenset[str] | None = None) -> Player:
    def move(position: Position, random: Random) -> str | None:
        words = _known(position, vocabulary)
        return random.choice(words) if words else None

    return move


def tactician(vocabulary: frozenset[str], recalled: int) -> Player:
    """Thinks of a few words, and plays the one whose link letter has the fewest words left."""

    def move(position: Position, random: Random) -> str | None:
        index = chain_index(position.code)
        left = Counter(map(index.initial, common_words(position.code) - set(position.chain)))
        words = _known(position, vocabulary)
        in_mind = random.sample(words, min(recalled, len(words)))
        return min(in_mind, key=lambda word: left[index.link(word)], default=None)

    return move


def master(games: int) -> Iterator[Figure]:
    for code in LANGUAGES:
        times: list[float] = []
        started = time.process_time()
        letters = len({letter for letter, _ in chain_index(code).edges})
        building = 1000 * (time.process_time() - started)

        def timed(position: Position, random: Random, times: list[float] = times) -> str | None:
            started = time.process_time()
            word = reply(Opponent.MASTER, position, random)
            times.append(1000 * (time.process_time() - started))
            return word

        ends = [duel(code, random_player(), timed, Random(seed), 9999) for seed in range(games)]
        won = sum(winner == "bot" for winner, _ in ends)
        yield (
            f"{code}: wins {won} of {games} against a random player, in a median of "
            f"{median(turn for _, turn in ends):.0f} turns; a move takes {median(times):.0f} ms, "
            f"at most {max(times):.0f} ms; its graph of {letters} letters, {building:.0f} ms once",
            won >= 0.95 * games and max(times) <= 200,
        )


def normal(games: int) -> Iterator[Figure]:
    def bot(position: Position, random: Random) -> str | None:
        return reply(Opponent.NORMAL, position, random)

    for code in LANGUAGES:
        vocabulary = frozenset(chain_index(code).words[: 3 * COMMON])
        for name, player in (
            ("casual", random_player(vocabulary)),
            ("tactical", tactician(vocabulary, recalled=12)),
            ("ruthless", tactician(vocabulary, recalled=len(vocabulary))),
        ):
            ends = [duel(code, player, bot, Random(seed), 60) for seed in range(games)]
            wins = [turn for winner, turn in ends if winner == "player"]
            pace = f", in a median of {median(wins):.0f}, at best {min(wins)}" if wins else ""
            yield (
                f"{code}: a {name} player wins {len(wins)} of {games} within 60 turns{pace}",
                min(wins, default=60) >= 5 and (name != "ruthless" or len(wins) > games / 2),
            )


PARTS = {part.__name__: part for part in (gibberish, solver, master, normal)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=20, help="for each language and player")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"no such part: {', '.join(unknown)}; choose from {', '.join(PARTS)}")
    missed = False
    for name in arguments.parts or PARTS:
        for line, met in PARTS[name](arguments.games):
            print(f"{name:10}{line}{'' if met else '  MISSED'}", flush=True)
            missed |= not met
    sys.exit(missed)


if __name__ == "__main__":
    main()
