"""How many everyday words the dictionary knows, and how many non-words it lets in.

`python -m benchmarks.everyday [--misses]` reads `LANG.txt` and `LANG.refused.txt` from this folder.
"""

import argparse
from pathlib import Path

from engines.chain.judge import Verdict, look_up
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

FOLDER = Path(__file__).parent


def listed(name: str) -> list[str]:
    lines = (FOLDER / name).read_text("utf-8").splitlines()
    return [word for line in lines if (word := line.partition("#")[0].strip())]


def is_known(code: str, typed: str) -> bool:
    words = lexicon(code)
    word = words.language.normalise(typed.replace("-", ""))
    verdict = look_up(code, word)
    if verdict is Verdict.TOO_SHORT:
        return word in words.accepted
    return verdict is Verdict.WORD or word in words.hyphenated or word in words.singulars


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.everyday")
    parser.add_argument("--misses", action="store_true", help="also name the words judged wrongly")
    options = parser.parse_args()
    print("| Language | Everyday words known | Non-words let in |\n|---|---|---|")
    misses = []
    for code, language in LANGUAGES.items():
        if not (FOLDER / f"{code}.txt").exists():
            continue
        everyday, non_words = listed(f"{code}.txt"), listed(f"{code}.refused.txt")
        refused = [word for word in everyday if not is_known(code, word)]
        let_in = [word for word in non_words if is_known(code, word)]
        known = len(everyday) - len(refused)
        print(
            f"| {language.english_name} | {known} of {len(everyday)} "
            f"({known / len(everyday):.1%}) | {len(let_in)} of {len(non_words)} |"
        )
        misses += [f"{code} refused: {' '.join(refused)}", f"{code} let in: {' '.join(let_in)}"]
    if options.misses:
        print("", *misses, sep="\n")


if __name__ == "__main__":
    main()
