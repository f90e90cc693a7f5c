"""The CPU time of a snake board and of the costliest PDF: python -m benchmarks.snake speed"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random
from statistics import mean
from string import ascii_uppercase
from time import process_time
from typing import Any

from bot.games.snake.printing import LONGEST_WORD, MOST_WORDS, Order, Trouble, make_sheet, spelt
from bot.pictures import paint
from engines.snake.generator import LEVELS, Level, deal
from wordlists.lexicon import lexicon
from wordlists.reader.findings import Findings
from wordlists.wordfile import Entry

BOARD_MILLISECONDS = 150
SHEET_SECONDS = 20


def boards(level: Level, seed: int) -> Iterator[dict[str, Any]]:
    """The pictures of one game, from no word found to all of them."""
    puzzle = deal("en", level, Random(seed))
    for found in range(len(puzzle.paths) + 1):
        words = [
            {"letters": word, "path": path, "found": True, "finder": "Ann"}
            if index < found
            else {"letters": word[0].ljust(len(word), "_"), "path": (), "found": False}
            for index, (word, path) in enumerate(puzzle.paths.items())
        ]
        yield {
            "title": "Snake · normal",
            "rule": "Words turn, and run over the edges",
            "progress": f"{found} / {len(words)}",
            "puzzle": puzzle.to_data() | {"words": []},
            "words": words,
        }


def board_milliseconds() -> dict[str, float]:
    """The mean for each level, with games of all levels taking turns as they do in a worker."""
    games = [(name, list(boards(LEVELS[name], seed))) for seed in range(3) for name in LEVELS]
    paint("snake_board", games[0][1][0])
    times: dict[str, list[float]] = {name: [] for name in LEVELS}
    for turn in range(max(len(game) for _, game in games)):
        for name, game in games:
            for description in game[turn : turn + 1]:
                start = process_time()
                paint("snake_board", description)
                times[name].append(1000 * (process_time() - start))
    return {name: mean(some) for name, some in times.items()}


def costly_lists() -> dict[str, list[str]]:
    """Each has as many words as the chat accepts."""
    rng = Random(0)

    def drawn(letters: str, length: int, start: str = "") -> list[str]:
        size = length - len(start)
        return [start + "".join(rng.choices(letters, k=size)) for _ in range(MOST_WORDS)]

    def joined(language: str) -> list[str]:
        words = list(lexicon(language).answers(5))
        return ["".join(rng.sample(words, LONGEST_WORD // 5)) for _ in range(MOST_WORDS)]

    return {
        "random letters": drawn(ascii_uppercase, LONGEST_WORD),
        "English phrases": joined("en"),
        "Russian phrases": joined("ru"),
        "two letters": drawn("AB", LONGEST_WORD),
        "rude letters": drawn("ANUSHIT", LONGEST_WORD),
        "one long stem": drawn(ascii_uppercase, LONGEST_WORD, start="A" * (LONGEST_WORD - 4)),
        "short words": drawn("AEINRST", 4),
    }


def sheet_seconds(words: list[str], level: Level) -> float:
    """The grid and its PDF, as the worker makes them."""
    start = process_time()
    sheet = make_sheet(
        spelt((Entry(0, word) for word in words), "en", Findings()), Order(level, "en")
    )
    if isinstance(sheet, Trouble):
        print(f"Refused ({sheet.name}): {words[0]} and others under {level.rules}")
    else:
        paint("snake_pdf", {"puzzle": sheet.puzzle.to_data(), "language": "en"})
    return process_time() - start


def sheet_levels() -> dict[str, Level]:
    return LEVELS | {
        f"{name} straight": replace(level, rules=replace(level.rules, straight=True, wrap=False))
        for name, level in LEVELS.items()
    }


def speed() -> list[str]:
    """Prints the CPU time of a board and of the costliest PDF. Returns the targets missed."""
    means = board_milliseconds()
    print("snake board:", ", ".join(f"{name} {ms:.0f} ms" for name, ms in means.items()))
    sheet_seconds(["CAKE"], LEVELS["easy"])
    seconds, costliest = max(
        (sheet_seconds(words, level), f"{shape}, {name}")
        for (shape, words), (name, level) in product(costly_lists().items(), sheet_levels().items())
    )
    print(f"costliest snake PDF: {seconds:.1f} s ({costliest})")
    over = {"board": max(means.values()) > BOARD_MILLISECONDS, "PDF": seconds > SHEET_SECONDS}
    return [name for name, is_over in over.items() if is_over]
