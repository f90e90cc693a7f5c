"""Plays word chain with the real bot: `python -m benchmarks.chain_play [company] [places] [long]`.

It is seeded, and times are CPU time. The exit status is 1 if a target is missed.
"""

import asyncio
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.chain import Figure
from bot.games.chain.state import BOT, Chain
from engines.chain.opponents import stock_of
from tests.stage import Stage
from wordlists.languages import LANGUAGES
from wordlists.words import words_of

KNOWN_TO_PLAYER = 8000
TURNS = 20
PAUSE = 5


def any_answer(chain: Chain, known: Sequence[str], random: Random) -> str | None:
    """One of the `known` words that would do, drawn at random."""
    spent, first = set(chain.spent), chain.demands.start[:1]
    near = [word for word in known if not first or chain.index.initial(word) == first[0]]
    words = list(chain.demands.met_by(chain.language, near, spent))
    random.shuffle(words)
    return next((word for word in words if not chain.source.blocks(word)), None)


@dataclass
class Company:
    """What normal did in one chat's games."""

    heard: int = 0
    announced: int = 0
    said: list[str] = field(default_factory=list)
    credited: int = 0
    repeated: int = 0
    """Its moves that it had made in one of the three games before."""
    echoed: int = 0
    """Its moves that the player had made in any game before."""


async def keep_company(stage: Any, code: str, games: int, known: int = KNOWN_TO_PLAYER) -> Company:
    player, random, company = stage.private_chat("Ann"), Random(code), Company()
    vocabulary, by_game, mine = words_of(code).chain[:known], [], set()
    for _ in range(games):
        await player.says(f"/chain {code}")
        chain = player.state
        while len(chain.moves) < 2 * TURNS and (word := any_answer(chain, vocabulary, random)):
            reply = await player.says(word)
            company.heard += 1
            company.announced += "🧠" in reply.text
            company.credited += "taught me" in reply.text
            if not reply.bold:
                break
            chain = player.state
        await player.says("/stop")
        said = [move.word for move in chain.moves if move.player == BOT]
        by_game.append(said)
        company.said += said
        company.repeated += sum(any(word in game for game in by_game[-4:-1]) for word in said)
        company.echoed += len(mine.intersection(said))
        mine.update(set(chain.words).difference(said))
    return company


async def company(stage: Any) -> AsyncIterator[Figure]:
    for code in LANGUAGES:
        stock = stock_of(words_of(code))
        for known in (KNOWN_TO_PLAYER, 2 * KNOWN_TO_PLAYER):
            seen = await keep_company(stage, code, games=10, known=known)
            moves, announced = len(seen.said), seen.announced / seen.heard
            [(letter, ended)] = Counter(map(stock.index.link, seen.said)).most_common(1)
            homely = sum(word in stock.homely for word in seen.said) / moves
            yield (
                f"{code}, {known:,} words: announces {announced:.1%}; of its {moves} moves "
                f"{seen.credited / moves:.1%} are taught, {seen.echoed / moves:.1%} the player's, "
                f"{seen.repeated / moves:.1%} from its last three games, {homely:.0%} homely, "
                f"and {ended / moves:.1%} end in {letter}",
                (announced < 0.05 or known > KNOWN_TO_PLAYER)
                and seen.credited / moves <= 0.25
                and seen.repeated / moves <= 0.1
                and ended / moves <= 0.15,
            )


async def places(stage: Any) -> AsyncIterator[Figure]:
    """A player who knows the bot's list plays until the game ends, or for 150 turns."""
    for code in LANGUAGES:
        for kind in ("cities", "countries"):
            player, random = stage.private_chat("Ann"), Random(code)
            await player.says(f"/chain {kind} {code}")
            known, turns, ending = player.state.index.words, 0, "goes on"
            while turns < 150 and ending == "goes on":
                text = (await player.says(any_answer(player.state, known, random))).text
                turns += 1
                if "👉" not in text:
                    ending = "has used up the list" if "every word" in text else "has died"
            yield f"{code} {kind}: after {turns} turns the game {ending}", ending != "has died"


async def long(stage: Any) -> AsyncIterator[Figure]:
    """A long team game and a new one take turns, so that the machine's load weighs on both.

    Each move follows a pause, so that neither game is charged with the other's tidying.
    """
    random = Random(0)

    async def move(players: list[Any], turn: int) -> float:
        """Its whole cost in milliseconds, with the local Bot API server's share."""
        chain = players[0].state
        on_letter = chain.index.beginning_with("".join(chain.demands.start)) or chain.index.words
        word = any_answer(chain, random.sample(on_letter, min(len(on_letter), 50)), random)
        word = word or any_answer(chain, on_letter, random)
        await stage.wait(PAUSE)
        started = time.process_time()
        await players[turn % 2].says(f"/g {word}")
        return 1000 * (time.process_time() - started)

    old, new = stage.group("Ann", "Bob"), stage.group("Cy", "Di")
    for players in (old, new):
        await players[0].says("/chain team de")
    for turn in range(2000):
        await move(old, turn)
    costs = [(await move(new, turn), await move(old, turn)) for turn in range(100)]
    first, last = (median(column) for column in zip(*costs, strict=True))
    yield (
        f"a move takes {first:.1f} ms in a new game and {last:.1f} ms after "
        f"{len(old[0].state.moves) - len(costs):,} turns: {last / first:.2f} times",
        last / first <= 1.3,
    )


PARTS = {part.__name__: part for part in (company, places, long)}


async def main(names: Sequence[str]) -> bool:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        stage: Any = Stage(Path(folder) / "wordnight.db")  # type: ignore[no-untyped-call]
        async with stage.server:
            await stage.start()
            for name in names:
                async for line, met in PARTS[name](stage):
                    print(f"{name:10}{line}{'' if met else '  MISSED'}", flush=True)
                    missed |= not met
            await stage.stop()
    return missed


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"No such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
    sys.exit(asyncio.run(main(sys.argv[1:] or list(PARTS))))
