"""How many everyday words the dictionary knows, and how many non-words it lets in.

`python -m benchmarks.everyday [--misses]` reads `LANG.txt` and `LANG.refused.txt` from this folder.
"""

import argparse
from pathlib import Path
from random import Random

from engines.chain.judge import Verdict, look_up
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.words import words_of

FOLDER = Path(__file__).parent
TYPOS = 10_000


def listed(name: str) -> list[str]:
    lines = (FOLDER / name).read_text("utf-8").splitlines()
    return [word for line in lines if (word := line.partition("#")[0].strip())]


def is_known(code: str, typed: str) -> bool:
    words = lexicon(code)
    word = words.language.normalise(typed.replace("-", ""))
    verdict = look_up(words_of(code), word)
    if verdict is Verdict.TOO_SHORT:
        return word in words.accepted
    return verdict is Verdict.WORD or word in words.hyphenated or word in words.singulars


def typos(code: str) -> list[str]:
    """One random slip in each of the commonest longer words, unless it makes a listed word."""
    words, random = lexicon(code), Random(0)
    slips = []
    for word in [word for word in words.chain if len(word) > 6][:TYPOS]:
        at, letter = random.randrange(len(word) - 1), random.choice(words.language.alphabet)
        head, (one, other), tail = word[:at], word[at : at + 2], word[at + 2 :]
        middle = random.choice([other, other + one, letter + other, letter + one + other])
        slips.append(head + middle + tail)
    return [slip for slip in slips if slip not in words.accepted]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.everyday")
    parser.add_argument("--misses", action="store_true", help="also name the words judged wrongly")
    options = parser.parse_args()
    print(
        "| Language | Everyday words known | Non-words let in | Typos let in |\n|---|---|---|---|"
    )
    misses = []
    for code, language in LANGUAGES.items():
        if not (FOLDER / f"{code}.txt").exists():
            continue
        everyday, non_words = listed(f"{code}.txt"), listed(f"{code}.refused.txt")
        refused = [word for word in everyday if not is_known(code, word)]
        let_in = [word for word in non_words if is_known(code, word)]
        slips = typos(code)
        passed = [word for word in slips if is_known(code, word)]
        known = len(everyday) - len(refused)
        print(
            f"| {language.english_name} | {known} of {len(everyday)} "
            f"({known / len(everyday):.1%}) | {len(let_in)} of {len(non_words)} "
            f"| {len(passed)} of {len(slips):,} |"
        )
        misses += [f"{code} refused: {' '.join(refused)}", f"{code} let in: {' '.join(let_in)}"]
        misses.append(f"{code} typos let in: {' '.join(passed)}")
    if options.misses:
        print("", *misses, sep="\n")


if __name__ == "__main__":
    main()
