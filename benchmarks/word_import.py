"""The peak memory of the largest `wordnight words import`: `python -m benchmarks.word_import`."""

import os
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from benchmarks.solver import python

SIZE = 50_000_000
LENGTHS = range(5, 13)


def write_words(path: Path) -> int:
    """Random letters, a word a line, so that nearly every word is new. Returns how many."""
    random, count, room = Random(0), 0, SIZE
    with path.open("w", newline="") as file:
        while (room := room - (length := random.choice(LENGTHS)) - 1) >= 0:
            file.write("".join(random.choices(ascii_lowercase, k=length)) + "\n")
            count += 1
    return count


def main() -> None:
    with TemporaryDirectory() as folder:
        os.environ["WORDNIGHT_DATABASE"] = str(Path(folder, "wordnight.db"))
        count = write_words(words := Path(folder, "words.txt"))
        run = python("-m", "bot", "words", "import", str(words), "--language", "en")
    print(f"importing {count:,} words: {run.megabytes:.0f} MB, {run.cpu_seconds:.0f} s of CPU")


if __name__ == "__main__":
    main()
