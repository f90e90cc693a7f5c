"""The solver against the known records, and the coach against its time and memory limits.

Run `python -m benchmarks.solver [records|coach|warm]`. But for `warm`, every row is a new process,
start-up included.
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
REPEATS = 3
COACH = "from engines.solver import Board, review_codes, review_words; "
BREAKER = "from engines.solver import Board, next_guess; "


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


def quickest(call: str) -> Run:
    """The work is the same each time, so any difference is the machine's other load."""
    return min((python("-c", call) for _ in range(REPEATS)), key=lambda run: run.cpu_seconds)


def slowest(name: str, calls: list[str]) -> None:
    runs = [quickest(call) for call in calls]
    peak = max(run.megabytes for run in runs)
    worst = max(runs, key=lambda run: run.cpu_seconds)
    print(f"{name:28} {Run('', worst.seconds, worst.cpu_seconds, peak)}  slowest of {len(runs)}")


def warm() -> None:
    """As in a worker that has already loaded NumPy and the language."""
    repeated = "import time, timeit; print(min(timeit.repeat({!r}, '', time.process_time, {}, 1)))"
    for n in (5, 7):
        calls = (word_review(code, n, futile=False) for code in LANGUAGES)
        seconds = max(float(python("-c", repeated.format(call, REPEATS)).output) for call in calls)
        print(f"The coach, warm, {n} letters {seconds:6.2f} s CPU  slowest of {len(LANGUAGES)}")


def word_review(code: str, length: int, *, futile: bool, pegs: bool = False) -> str:
    """Six guesses, or thirty futile ones, each of which leaves nearly everything to search."""
    secret, *guesses = Random(0).sample(lexicon(code).answers(length), 6)
    game = ["q" * length] * 30 if futile else [*guesses, secret]
    return f"{COACH}review_words({secret!r}, {game}, 30, {code!r}, {pegs}, False)"


def code_review(board: Board, *, futile: bool) -> str:
    guesses = [board.draw(Random(seed)) for seed in range(10)]
    game = [board.symbols[0] * board.places] * 30 if futile else guesses
    return f"{COACH}review_codes({board.symbols[-board.places :]!r}, {game}, 30, {board})"


def breaker_moves(board: Board) -> list[str]:
    secret, *guesses = (board.draw(Random(seed)) for seed in range(6))
    rows = [(guess, mastermind.score(secret, guess)) for guess in guesses]
    return [f"{BREAKER}next_guess({board}, {rows[:turn]})" for turn in range(len(rows) + 1)]


def records() -> None:
    if REFERENCE.exists():
        salet = ("wordle", f"--answers={ANSWERS}", f"--guesses={GUESSES}", "--opener=salet")
        record("Wordle, SALET", 7920, wordle.score, *salet)
        record("Wordle, SALET, hard", 8122, wordle.score, *salet, "--hard")
    else:
        print("Wordle's records are skipped: ../shared/reference is absent.")
    record("Mastermind, knuth", 5801, mastermind.score, "mastermind", "--strategy=knuth")
    record("Mastermind, best", 5625, mastermind.score, "mastermind", "--strategy=best")


def coach() -> None:
    million = Board.with_colours(6, 10)
    for futile in (False, True):
        print("The coach, on thirty futile guesses:" if futile else "The coach, on a usual game:")
        for n in (5, 7):
            slowest(f"  {n} letters", [word_review(code, n, futile=futile) for code in LANGUAGES])
        slowest("  7 Hungarian letters, pegs", [word_review("hu", 7, futile=futile, pegs=True)])
        slowest("  1,296 codes", [code_review(Board(), futile=futile)])
        slowest("  a million codes", [code_review(million, futile=futile)])
    slowest("Breaker, a million codes", breaker_moves(million))


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As in the bot's worker.
    parts = {"records": records, "coach": coach, "warm": warm}
    for name in sys.argv[1:] or parts:
        if name not in parts:
            sys.exit(f"Choose from: {', '.join(parts)}")
        parts[name]()


if __name__ == "__main__":
    main()
