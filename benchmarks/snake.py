"""What snake puzzles cost, and how much fits in one: python -m benchmarks.snake [fill] [speed]"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import mean
from typing import NamedTuple

WORDS = Path(__file__).parents[2] / "shared" / "reference" / "snake_it.txt"
SEEDS = range(20)
# Flags, then the least words and letters, and the most CPU seconds.
TARGETS = (
    ("-w 10 -h 10", 25, 145, 0.5),
    ("-w 15 -h 14", 45, 280, 0.5),
    ("-w 10 -h 10 --pack", 45, 190, 2),
    ("-w 15 -h 14 --pack", 68, 360, 2),
)


class Run(NamedTuple):
    words: float
    letters: float
    seconds: float
    megabytes: float


def run(flags: str, seed: int) -> Run:
    """The whole command, Python's start included."""
    command = [sys.executable, "-m", "bot", "snake", str(WORDS), f"--seed={seed}", *flags.split()]
    with subprocess.Popen(
        [*command, "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert process.stdout
        words = [entry["word"] for entry in json.load(process.stdout)["words"]]
        _, _, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    return Run(len(words), len("".join(words)), seconds, usage.ru_maxrss / 1024)


def measure(flags: str, seeds: range) -> Run:
    means = Run(*map(mean, zip(*(run(flags, seed) for seed in seeds), strict=True)))
    print(
        f"{flags:20} {means.words:5.1f} words {means.letters:5.0f} letters "
        f"{means.seconds:5.2f} s {means.megabytes:4.0f} MB"
    )
    return means


def fill() -> list[str]:
    """Returns the targets that were missed."""
    if not WORDS.exists():
        print("Skipped: ../shared/reference is absent")
        return []
    missed = []
    for flags, words, letters, seconds in TARGETS:
        means = measure(flags, SEEDS)
        if means.words < words or means.letters < letters or means.seconds > seconds:
            missed.append(flags)
    for side in (25, 50, 100):
        measure(f"-w {side} -h {side}", SEEDS[:3])
    return missed


def speed() -> list[str]:
    """Prints the CPU time of a board and of the costliest PDF. Returns the targets missed."""
    # Imported late, since a command that `fill` starts is charged with this process's memory.
    from benchmarks import snake_speed

    return snake_speed.speed()


PARTS = {part.__name__: part for part in (fill, speed)}


def main() -> None:
    if missed := [target for name in sys.argv[1:] or PARTS for target in PARTS[name]()]:
        sys.exit(f"Short of the target: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
