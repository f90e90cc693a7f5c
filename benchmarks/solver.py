"""The solver against the known records, and the coach against its time and memory limits.

Run `python -m benchmarks.solver`. Every row is a new process, start-up included.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from engines import mastermind, wordle
from engines.mastermind import Board
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

REFERENCE = Path(__file__).parents[2] / "shared" / "reference"
ANSWERS = REFERENCE / "wordle_answers_2315.txt"
GUESSES = REFERENCE / "wordle_guesses_12972.txt"
IMPORTS = "from engines.mastermind import Board; from bot.games.coach_job import *; "


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.cpu_seconds:6.2f} s CPU {self.megabytes:4.0f} MB"


def python(*arguments: str) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        if status:
            sys.exit(output.read())
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(output.read(), seconds, usage.ru_utime + usage.ru_stime, megabytes)


def record(name: str, optimum: int, score: Callable[[str, str], object], *options: str) -> None:
    run = python("-m", "bot", "solve", *options, "--all")
    games = [line.split() for line in run.output.splitlines() if ":" not in line]
    check_fair(games, score, hard="--hard" in options)
    total, worst = sum(map(len, games)), max(map(len, games))
    print(f"{name:28} {run}  {len(games)} games, {total} guesses (record {optimum}), worst {worst}")


def check_fair(games: list[list[str]], score: Callable[[str, str], object], *, hard: bool) -> None:
    """The same feedback must get the same next guess, or the solver has seen the secret."""
    next_guess: dict[object, str] = {}
    for game in games:
        rows = [(guess, str(score(game[-1], guess))) for guess in game]
        for turn, guess in enumerate(game):
            if next_guess.setdefault(tuple(rows[:turn]), guess) != guess:
                sys.exit(f"Not one strategy: {game}")
            if hard and wordle.hard_mode_breach(rows[:turn], guess):
                sys.exit(f"Not legal in hard mode: {game}")


def slowest(name: str, calls: list[str]) -> None:
    runs = [python("-c", IMPORTS + call) for call in calls]
    peak = max(run.megabytes for run in runs)
    worst = max(runs, key=lambda run: run.cpu_seconds)
    print(f"{name:28} {Run('', worst.seconds, worst.cpu_seconds, peak)}  worst of {len(runs)}")


def word_reviews(code: str, length: int, options: str = "") -> list[str]:
    """An ordinary game, and thirty guesses that leave as many possibilities as they can."""
    answers = lexicon(code).answers(length)
    secret, *guesses = Random(0).sample(answers, 6)
    absent = next(letter for letter in "qxzъ" if letter not in secret)
    games = [[*guesses, secret], [absent * length] * 30]
    return [f"review_words({code!r}, {secret!r}, {game}, {options})" for game in games]


def code_reviews(board: Board) -> list[str]:
    random = Random(0)
    secret = board.symbols[-board.places :]
    games = [[board.draw(random) for _ in range(10)], [board.symbols[0] * board.places] * 30]
    return [f"review_codes({board}, {secret!r}, {game})" for game in games]


def breaker_moves(board: Board) -> list[str]:
    secret, *guesses = (board.draw(Random(seed)) for seed in range(6))
    rows = [(guess, mastermind.score(secret, guess)) for guess in guesses]
    start = "from engines.solver.breaker import next_guess; "
    return [f"{start}next_guess({board}, {rows[:turn]})" for turn in range(len(rows) + 1)]


def main() -> None:
    if REFERENCE.exists():
        salet = ("wordle", f"--answers={ANSWERS}", f"--guesses={GUESSES}", "--opener=salet")
        record("Wordle, SALET", 7920, wordle.score, *salet)
        record("Wordle, SALET, hard", 8122, wordle.score, *salet, "--hard")
    else:
        print("Wordle's records are skipped: ../shared/reference is absent.")
    record("Mastermind, knuth", 5801, mastermind.score, "mastermind", "--strategy=knuth")
    record("Mastermind, best", 5625, mastermind.score, "mastermind", "--strategy=best")
    for length in (5, 7):
        slowest(f"Coach, {length} letters", [c for n in LANGUAGES for c in word_reviews(n, length)])
    slowest("Coach, Mastermind in words", word_reviews("hu", 7, "pegs=True"))
    million = Board.with_colours(6, 10)
    slowest("Coach, 1,296 codes", code_reviews(Board()))
    slowest("Coach, a million codes", code_reviews(million))
    slowest("Breaker, a million codes", breaker_moves(million))


if __name__ == "__main__":
    main()
